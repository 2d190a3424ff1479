/* Fitting lifetimes, some of them cut short, by maximum likelihood. With temperatures, the scale of
 * life follows Arrhenius's law. */
#ifndef MS_RELIABILITY_LIFE_FIT_H
#define MS_RELIABILITY_LIFE_FIT_H

#include "core/base/error.h"
#include "core/base/estimate.h"

typedef enum ms_life_law {
    MS_LIFE_WEIBULL,
    MS_LIFE_LOGNORMAL,
    MS_LIFE_EXPONENTIAL,
    MS_LIFE_LAWS
} ms_life_law;

/* By ms_life_law; NULL ends them. */
extern const char *const ms_life_law_names[];

typedef struct ms_life_data {
    size_t count;
    const double *time;        /* above 0 */
    const double *failed;      /* 1, or 0 for a unit that was still working; NULL if all failed */
    const double *units;       /* how many a row stands for; NULL if one each */
    const double *temperature; /* °C; may be NULL */
    double reference;          /* the temperature at which the scale and the rate are stated */
} ms_life_data;

typedef struct ms_life_fit {
    ms_life_law law;
    ms_estimate scale;  /* the mean of an exponential, Weibull's scale, or a lognormal's median */
    ms_estimate spread; /* Weibull's shape, or the deviation of a lognormal's logarithm */
    ms_estimate activation_energy;
    ms_estimate rate;      /* one over the mean life */
    double log_likelihood; /* NaN if nothing was fitted */
    double aic;            /* Akaike's criterion: lower is better */
    /* ln(life) = location + slope * coldness + deviation * noise, where coldness is 1/kT from the
     * reference's. It holds only at `only_temperature`, unless that is NaN. */
    double location, slope, deviation, reference, only_temperature;
} ms_life_fit;

/* `level` is the intervals' coverage, such as 0.95. It fails only if memory runs out. */
mosched_status ms_fit_life(const ms_life_data *data, ms_life_law law, double level,
                           ms_life_fit *fit, mosched_error *error);
/* The fitted share of units that have failed by this time. */
double ms_life_failed_share(const ms_life_fit *fit, double time, double celsius);
/* Failures over the time in service, with an interval that assumes no law. */
ms_estimate ms_observed_failure_rate(const ms_life_data *data, double level);

/* Widens that interval where it is narrower than Weibull's law of this shape would make it. Under a
 * low shape, the mean rests on lives so long that a few dozen may include none. Lives that are cut
 * short have no such tail, so with any of those, or with a shape of NaN, it changes nothing. */
ms_estimate ms_allow_for_long_lives(ms_estimate rate, const ms_life_data *data, double shape,
                                    double level);

static inline double ms_life_units(const ms_life_data *data, size_t row) {
    return data->units ? data->units[row] : 1;
}

static inline double ms_life_failures(const ms_life_data *data, size_t row) {
    return !data->failed || data->failed[row] != 0 ? ms_life_units(data, row) : 0;
}

#endif
