#include "game/market/omega.h"

#include "core/base/math.h"

/* w + log(w) is concave, so from below Newton's steps only rise, until rounding stops them. */
double ms_omega(double x) {
    if (x < -MS_FULLY_SETTLED) {
        return ms_exp(x); /* W(z) = z (1 - z + ...) */
    }
    double next = x > 1 ? x - ms_log(x) : 1 / (1 + ms_exp(-x));
    double w = 0;
    while (next > w) {
        w = next;
        next = w + (x - w - ms_log(w)) * (w / (1 + w));
    }
    return w;
}
