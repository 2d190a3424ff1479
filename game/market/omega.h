/* Wright's omega function. */
#ifndef MS_MARKET_OMEGA_H
#define MS_MARKET_OMEGA_H

/* Lambert's W of exp(x): the w with w + log(w) = x. GSL's W will not do, since exp(x) overflows
 * from x = 710 on, and since it calls the C library's exp and log, whose bits vary with the CPU. */
double ms_omega(double x);

#endif
