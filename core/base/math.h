/* Elementary functions with the same bits on every machine.
 *
 * The C library picks its exp and log by CPU, and a last-digit difference changes the course of a
 * search. These use only IEEE addition, multiplication and division, in a fixed order; the build
 * forbids fused multiply-add. They are accurate to a few units in the last place. */
#ifndef MS_BASE_MATH_H
#define MS_BASE_MATH_H

#include <stdint.h>
#include <string.h>

double ms_exp(double x);
double ms_log(double x);
/* For base > 0. */
double ms_pow(double base, double exponent);
/* cos(pi * x), for x in [0, 1]. */
double ms_cos_pi(double x);

/* Unlike fmax and fmin these compile to one instruction; they are not for NaN. */
static inline double ms_max(double a, double b) {
    return a > b ? a : b;
}

static inline double ms_min(double a, double b) {
    return a < b ? a : b;
}

static inline size_t ms_min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The rest is shared with the vector kernels, which must do the same operations. */

#define MS_INVERSE_LN2 0x1.71547652b82fep0
#define MS_LN2_HIGH 0x1.62e42feep-1 /* short, so that a multiple of it is exact */
#define MS_LN2_LOW 0x1.a39ef35793c76p-33
#define MS_ROUNDER 0x1.8p52   /* adding it leaves the nearest integer in the low bits */
#define MS_FULLY_SETTLED 40.0 /* exp(-40) is below the precision of 1 */

/* exp(r) - 1 for |r| <= ln(2)/2: Taylor's series to r^13, grouped to shorten the dependency chain.
 * r2 and r4 are r's powers. A macro, so that it serves doubles and vectors alike. */
/* clang-format off */
#define MS_EXPM1_SERIES(r, r2, r4)                                                                 \
    ((r) + (r2) * (((1.0 / 2 + (r) * (1.0 / 6)) + (r2) * (1.0 / 24 + (r) * (1.0 / 120))) +         \
           (r4) * (((1.0 / 720 + (r) * (1.0 / 5040)) +                                             \
                    (r2) * (1.0 / 40320 + (r) * (1.0 / 362880))) +                                 \
           (r4) * ((1.0 / 3628800 + (r) * (1.0 / 39916800)) +                                      \
                    (r2) * (1.0 / 479001600 + (r) * (1.0 / 6227020800))))))
/* clang-format on */

/* 1 - exp(-x) for x >= 0: the share of the way to its steady state that a first-order system
 * covers in x time constants. It keeps its digits when x is tiny. */
static inline double ms_settled(double x) {
    x = ms_min(x, MS_FULLY_SETTLED);
    const double shifted = x * MS_INVERSE_LN2 + MS_ROUNDER;
    const double k = shifted - MS_ROUNDER;
    const double r = (k * MS_LN2_HIGH - x) + k * MS_LN2_LOW;
    const double r2 = r * r;
    const double r4 = r2 * r2;
    uint64_t bits = 0;
    memcpy(&bits, &shifted, sizeof bits);
    bits = (1023 - bits) << 52U;
    double power = 0; /* 2^-k */
    memcpy(&power, &bits, sizeof power);
    return (1.0 - power) - power * MS_EXPM1_SERIES(r, r2, r4);
}

#endif
