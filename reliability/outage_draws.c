#include "reliability/outage_draws.h"

#include <math.h>

#include "core/base/math.h"

#define HALF_LOG_2PI 0.91893853320467274

/* Never 0 or 1. */
static double draw_inner_unit(mosched_random *random) {
    return ms_max(mosched_random_unit(random), 0x1p-54);
}

double ms_draw_exponential(mosched_random *random) {
    return -ms_log(draw_inner_unit(random));
}

/* Stirling's series, to 1e-13. The C library's function and ms_log_gamma vary with the CPU. */
static double gamma_function(double x) {
    enum { SHIFT = 12 };
    double product = 1;
    for (int i = 0; i < SHIFT; i++) {
        product *= x + i;
    }
    x += SHIFT;
    const double y = 1 / (x * x);
    const double series = (1.0 / 12 - y * (1.0 / 360 - y * (1.0 / 1260 - y / 1680))) / x;
    return ms_exp((x - 0.5) * ms_log(x) - x + HALF_LOG_2PI + series) / product;
}

ms_time_law ms_time_law_of(double mean, double shape) {
    return (ms_time_law){isinf(shape) ? mean : mean / gamma_function(1 + 1 / shape), shape};
}

double ms_time_law_draw(ms_time_law law, mosched_random *random) {
    return isinf(law.shape) ? law.scale
                            : law.scale * ms_pow(ms_draw_exponential(random), 1 / law.shape);
}

/* Cheng's rejection from a log-logistic law, for a shape of at least 1. */
static double draw_gamma(double shape, mosched_random *random) {
    const double root = sqrt(2 * shape - 1);
    for (;;) {
        const double u = draw_inner_unit(random);
        const double v = ms_log(u / (1 - u)) / root;
        const double x = shape * ms_exp(v);
        if (shape + (shape + root) * v - x >= ms_log(4 * u * u * draw_inner_unit(random))) {
            return x;
        }
    }
}

/* The moment falls into a time in proportion to its length, and anywhere in that. */
double ms_time_law_draw_rest(ms_time_law law, mosched_random *random) {
    const double whole = law.scale * ms_pow(draw_gamma(1 + 1 / law.shape, random), 1 / law.shape);
    return whole * draw_inner_unit(random);
}
