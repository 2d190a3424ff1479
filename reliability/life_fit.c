/* Each law is one for z = (ln life - location - slope * coldness) / deviation. With all three
 * divided by the deviation, z is linear in them and the log-likelihood is concave, so it has
 * one maximum. The intervals are those of the profile likelihood. */
#include "reliability/life_fit.h"

#include <float.h>
#include <stdlib.h>

#include "core/base/distributions.h"
#include "core/base/math.h"
#include "core/base/quantity.h"
#include "core/base/solvers.h"
#include "reliability/arrhenius.h"

#define LOG_ROOT_TWO_PI 0.9189385332046728
#define STEEPEST 1e6 /* an inverse deviation past this is on its way to infinity */
#define FLAT 1e-10   /* the slope of the log-likelihood at its top, for each failure */

enum { MOST_DOUBLINGS = 8 };
enum { DEVIATION, LOCATION, SLOPE, PARAMETERS };

const char *const ms_life_law_names[] = {"weibull", "lognormal", "exponential", NULL};

typedef struct unit {
    double log_time, coldness, weight;
    bool failed;
} unit;

typedef struct problem {
    ms_life_law law;
    const unit *units;
    size_t count;
    double failures;
    bool is_free[PARAMETERS];
    ms_solvers *solvers;
} problem;

/* The logarithm of the deviation, the location and the slope. */
typedef struct point {
    double at[PARAMETERS];
} point;

/* A unit's log-likelihood in z, its slope, and minus its curvature. */
typedef struct term {
    double value, slope, bend;
} term;

static double coldness_of(double celsius, double reference) {
    return (1 / (celsius + MS_ZERO_CELSIUS) - 1 / (reference + MS_ZERO_CELSIUS)) / MS_BOLTZMANN;
}

static term term_at(ms_life_law law, double z, bool failed) {
    if (law != MS_LIFE_LOGNORMAL) {
        const double hazard = ms_exp(z);
        return (term){(failed ? z : 0) - hazard, failed - hazard, hazard};
    }
    const double density = -z * z / 2 - LOG_ROOT_TWO_PI;
    if (failed) {
        return (term){density, -z, 1};
    }
    const double tail = ms_normal_log_tail(z);
    const double hazard = ms_exp(density - tail);
    return (term){tail, -hazard, hazard * (hazard - z)};
}

static double z_of(const unit *u, point x, double steepness) {
    return steepness * (u->log_time - x.at[LOCATION] - x.at[SLOPE] * u->coldness);
}

static double likelihood(const problem *p, point x) {
    const double steepness = ms_exp(-x.at[DEVIATION]);
    double sum = -p->failures * x.at[DEVIATION];
    for (const unit *u = p->units; u < p->units + p->count; u++) {
        sum += u->weight * (term_at(p->law, z_of(u, x, steepness), u->failed).value -
                            (u->failed ? u->log_time : 0));
    }
    return sum;
}

static size_t free_count(const problem *p) {
    return (size_t)p->is_free[DEVIATION] + p->is_free[LOCATION] + p->is_free[SLOPE];
}

/* Leaves out what belongs to a parameter that is held. */
static ms_terms free_parts(const problem *p, point all) {
    ms_terms parts = {{0}};
    for (size_t i = 0, used = 0; i < PARAMETERS; i++) {
        if (p->is_free[i]) {
            parts.at[used++] = all.at[i];
        }
    }
    return parts;
}

/* The likelihood is concave in a step from a point: one that multiplies z by one plus its first
 * part, and takes the other parts from that. These are z's slopes by the step. */
static ms_terms slopes_of_z(const problem *p, const unit *u, double z) {
    return free_parts(p, (point){{z, -1, -u->coldness}});
}

static point stepped(const problem *p, point x, ms_terms step) {
    size_t used = 0;
    if (p->is_free[DEVIATION]) {
        x.at[DEVIATION] -= ms_log(1 + step.at[used++]);
    }
    for (size_t i = LOCATION; i < PARAMETERS; i++) {
        x.at[i] += p->is_free[i] ? step.at[used++] * ms_exp(x.at[DEVIATION]) : 0;
    }
    return x;
}

typedef struct ascent {
    const problem *problem;
    point from;
} ascent;

static ms_slopes slopes_after(const void *context, ms_terms step) {
    const ascent *a = context;
    const problem *p = a->problem;
    const size_t count = free_count(p);
    const double steepness = ms_exp(-a->from.at[DEVIATION]);
    ms_slopes sum = {0};
    if (p->is_free[DEVIATION]) {
        const double growth = 1 + step.at[0];
        sum.slope.at[0] = growth > 0 ? p->failures / growth : NAN;
        sum.bend[0][0] = sum.slope.at[0] / growth;
    }
    for (const unit *u = p->units; u < p->units + p->count; u++) {
        const double z = z_of(u, a->from, steepness);
        const ms_terms by = slopes_of_z(p, u, z);
        const term t = term_at(p->law, z + ms_terms_dot(by, step), u->failed);
        for (size_t i = 0; i < count; i++) {
            sum.slope.at[i] += u->weight * t.slope * by.at[i];
            for (size_t j = 0; j < count; j++) {
                sum.bend[i][j] += u->weight * t.bend * by.at[i] * by.at[j];
            }
        }
    }
    return sum;
}

/* Returns the greatest log-likelihood, or NaN if there is none. */
static double maximize(const problem *p, point *x) {
    const ascent a = {p, *x};
    const ms_hill hill = {slopes_after, &a, free_count(p)};
    ms_terms step = {{0}};
    if (hill.dimensions && !ms_hill_top(p->solvers, hill, FLAT * p->failures, &step)) {
        return NAN;
    }
    *x = stepped(p, *x, step);
    return x->at[DEVIATION] > -ms_log(STEEPEST) ? likelihood(p, *x) : NAN;
}

/* Minus the likelihood's second derivatives by a step from here, as the X'WX of a regression. */
static ms_regression curvature_at(const problem *p, point x) {
    const double steepness = ms_exp(-x.at[DEVIATION]);
    ms_squares squares = {.terms = free_count(p)};
    if (p->is_free[DEVIATION]) {
        ms_squares_add(&squares, (ms_terms){{1}}, 0, p->failures);
    }
    for (const unit *u = p->units; u < p->units + p->count; u++) {
        const double z = z_of(u, x, steepness);
        ms_squares_add(&squares, slopes_of_z(p, u, z), 0,
                       u->weight * ms_max(term_at(p->law, z, u->failed).bend, 0));
    }
    return ms_squares_solve(&squares);
}

typedef struct summit {
    problem problem;
    point at;
    double likelihood;
    ms_regression curvature;
    double degrees, level;
} summit;

/* Of a combination of the parameters, by the curvature at the maximum. */
static double variance_of(const summit *s, point combination) {
    for (size_t i = 0; i < PARAMETERS; i++) {
        combination.at[i] *= i == DEVIATION ? -1 : ms_exp(s->at.at[DEVIATION]);
    }
    const ms_terms by_step = free_parts(&s->problem, combination);
    return ms_terms_dot(by_step, ms_regression_divide(&s->curvature, by_step));
}

typedef struct section {
    const summit *summit;
    size_t held;
} section;

/* The root of twice the likelihood that is lost by holding one parameter here: nearly a line. */
static double loss_at(const void *context, double value) {
    const section *cut = context;
    problem p = cut->summit->problem;
    point x = cut->summit->at;
    p.is_free[cut->held] = false;
    x.at[cut->held] = value;
    const double found = maximize(&p, &x);
    return isnan(found) ? INFINITY : sqrt(ms_max(0, 2 * (cut->summit->likelihood - found)));
}

/* The loss that is allowed is the one that would be exact for a normal linear model with a row for
 * each failure. It tends to the usual chi-squared bound, which is too tight for a few failures. */
static ms_estimate profile(const summit *s, size_t held) {
    point only = {{0}};
    only.at[held] = 1;
    const double value = s->at.at[held];
    const double reach = ms_student_reach(s->level, s->degrees);
    const double allowed = isinf(s->degrees)
                               ? reach
                               : sqrt(s->problem.failures * ms_log(1 + reach * reach / s->degrees));
    const section cut = {s, held};
    double ends[2];
    for (int side = 0; side < 2; side++) {
        double far = (side ? 1.5 : -1.5) * allowed * sqrt(variance_of(s, only));
        ends[side] = side ? INFINITY : -INFINITY;
        for (int i = 0; i < MOST_DOUBLINGS && isinf(ends[side]); i++) {
            const double end = ms_curve_crossing(s->problem.solvers, (ms_curve){loss_at, &cut},
                                                 allowed, value, value + far);
            ends[side] = end == value + far ? ends[side] : end;
            far *= 2;
        }
    }
    return (ms_estimate){value, ends[0], ends[1], NULL};
}

static double log_mean_over_scale(ms_life_law law, double log_deviation) {
    const double deviation = ms_exp(log_deviation);
    return law == MS_LIFE_LOGNORMAL ? deviation * deviation / 2 : ms_log_gamma(1 + deviation);
}

static ms_estimate negated(ms_estimate e) {
    return (ms_estimate){-e.value, -e.high, -e.low, e.doubt};
}

static ms_estimate rate_of(const summit *s) {
    const ms_life_law law = s->problem.law;
    const double at = s->at.at[DEVIATION];
    const double slope =
        (log_mean_over_scale(law, at + 1e-4) - log_mean_over_scale(law, at - 1e-4)) / 2e-4;
    const double widening = isinf(s->degrees) ? 1 : s->problem.failures / s->degrees;
    return ms_estimate_exp(ms_estimate_around(-s->at.at[LOCATION] - log_mean_over_scale(law, at),
                                              widening * variance_of(s, (point){{slope, 1}}),
                                              s->degrees, s->level));
}

static void give_up(ms_life_fit *fit, const char *why, bool has_temperatures) {
    fit->scale = fit->rate = MS_UNIDENTIFIED(why);
    fit->spread = MS_UNIDENTIFIED(fit->law == MS_LIFE_EXPONENTIAL ? NULL : why);
    fit->activation_energy = MS_UNIDENTIFIED(has_temperatures ? why : NULL);
}

/* A start from which no unit's hazard overflows: the exponential law at one temperature. */
static point start_of(const problem *p) {
    double exposure = 0;
    for (size_t i = 0; i < p->count; i++) {
        exposure += p->units[i].weight * ms_exp(p->units[i].log_time);
    }
    return (point){{[LOCATION] = ms_log(exposure / p->failures)}};
}

static void fit_problem(const problem *p, bool has_temperatures, double level, ms_life_fit *fit) {
    const double parameters = (double)free_count(p);
    if (p->failures < (p->is_free[DEVIATION] ? parameters + 1 : 1)) {
        give_up(fit, p->failures > 0 ? "too few failures" : "nothing failed", has_temperatures);
        return;
    }
    summit s = {.problem = *p,
                .at = start_of(p),
                .level = level,
                .degrees = p->is_free[DEVIATION] ? p->failures - parameters + 1 : INFINITY};
    s.likelihood = maximize(p, &s.at);
    if (isnan(s.likelihood)) {
        give_up(fit, "the times of failure show no spread", has_temperatures);
        return;
    }
    s.curvature = curvature_at(p, s.at);
    fit->log_likelihood = s.likelihood;
    fit->aic = 2 * (parameters - s.likelihood);
    fit->location = s.at.at[LOCATION];
    fit->slope = s.at.at[SLOPE];
    fit->deviation = ms_exp(s.at.at[DEVIATION]);
    fit->scale = ms_estimate_exp(profile(&s, LOCATION));
    fit->rate = rate_of(&s);
    if (p->is_free[DEVIATION]) {
        const ms_estimate deviation = profile(&s, DEVIATION);
        fit->spread = ms_estimate_exp(p->law == MS_LIFE_WEIBULL ? negated(deviation) : deviation);
    }
    if (p->is_free[SLOPE]) {
        fit->activation_energy = profile(&s, SLOPE);
    }
}

/* NaN if there are failures at several temperatures, or at none. */
static double only_failing_temperature(const ms_life_data *data) {
    double found = NAN;
    for (size_t i = 0; data->temperature && i < data->count; i++) {
        if (ms_life_failures(data, i) > 0) {
            if (!isnan(found) && data->temperature[i] != found) {
                return NAN;
            }
            found = data->temperature[i];
        }
    }
    return found;
}

mosched_status ms_fit_life(const ms_life_data *data, ms_life_law law, double level,
                           ms_life_fit *fit, mosched_error *error) {
    const double only = only_failing_temperature(data);
    const bool is_heated = data->temperature && isnan(only);
    unit *units = calloc(data->count + 1, sizeof *units);
    ms_solvers *solvers = units ? ms_solvers_new() : NULL;
    if (!solvers) {
        free(units);
        return MS_NO_MEMORY(error);
    }
    problem p = {law, units, .is_free = {law != MS_LIFE_EXPONENTIAL, true, is_heated},
                 .solvers = solvers};
    for (size_t i = 0; i < data->count; i++) {
        if (ms_life_units(data, i) > 0 &&
            (!data->temperature || is_heated || data->temperature[i] == only)) {
            units[p.count++] =
                (unit){ms_log(data->time[i]),
                       is_heated ? coldness_of(data->temperature[i], data->reference) : 0,
                       ms_life_units(data, i), ms_life_failures(data, i) > 0};
            p.failures += ms_life_failures(data, i);
        }
    }
    *fit = (ms_life_fit){law, .log_likelihood = NAN, .aic = NAN, .reference = data->reference,
                         .only_temperature = only};
    give_up(fit, NULL, false);
    fit_problem(&p, data->temperature, level, fit);
    ms_solvers_free(solvers);
    free(units);
    if (!isnan(only)) {
        fit->activation_energy = MS_UNIDENTIFIED("all failures are at one temperature");
        if (only != data->reference) {
            fit->scale = fit->rate =
                MS_UNIDENTIFIED("all failures are at one temperature, which is not the reference");
        }
    }
    return MOSCHED_OK;
}

double ms_life_failed_share(const ms_life_fit *fit, double time, double celsius) {
    const double z =
        (ms_log(time) - fit->location - fit->slope * coldness_of(celsius, fit->reference)) /
        fit->deviation;
    return ms_settled(-term_at(fit->law, z, false).value);
}

/* How far the logarithm of the rate falls if one of this row's units is left out. It is linear in
 * the failures, since there may be just one. */
static double influence_of(const ms_life_data *data, size_t row, double failures, double exposure) {
    return (ms_life_failures(data, row) > 0) / failures +
           ms_log(ms_max(1 - data->time[row] / exposure, DBL_EPSILON));
}

/* The variance is the greater of a Poisson count's and the jackknife's. If a few long lives make up
 * most of that, it is itself poorly known, and gets Satterthwaite's fewer degrees of freedom. */
ms_estimate ms_observed_failure_rate(const ms_life_data *data, double level) {
    double failures = 0;
    double exposure = 0;
    double units = 0;
    for (size_t i = 0; i < data->count; i++) {
        failures += ms_life_failures(data, i);
        exposure += ms_life_units(data, i) * data->time[i];
        units += ms_life_units(data, i);
    }
    if (failures == 0) {
        return MS_UNIDENTIFIED("nothing failed");
    }
    double mean = 0;
    for (size_t i = 0; i < data->count; i++) {
        mean += ms_life_units(data, i) / units * influence_of(data, i, failures, exposure);
    }
    double squares = 0;
    double fourths = 0;
    for (size_t i = 0; i < data->count; i++) {
        const double square = ms_pow(fabs(influence_of(data, i, failures, exposure) - mean), 2);
        squares += ms_life_units(data, i) * square;
        fourths += ms_life_units(data, i) * square * square;
    }
    const double unevenness = squares > 0 ? fourths / (squares * squares) - 1 / units : 0;
    const double degrees = unevenness > 0 ? ms_min(2 / unevenness, units - 1) : units - 1;
    const double variance = ms_max(squares * (units - 1) / units, 1 / failures);
    return ms_estimate_exp(
        ms_estimate_around(ms_log(failures / exposure), variance, degrees, level));
}

ms_estimate ms_allow_for_long_lives(ms_estimate rate, const ms_life_data *data, double shape,
                                    double level) {
    double units = 0;
    double failures = 0;
    for (size_t i = 0; i < data->count; i++) {
        units += ms_life_units(data, i);
        failures += ms_life_failures(data, i);
    }
    if (failures < units || !(shape < 1 && rate.low > 0)) {
        return rate;
    }
    /* A life's variance, over the square of its mean. */
    const double variance =
        ms_exp(ms_log_gamma(1 + 2 / shape) - 2 * ms_log_gamma(1 + 1 / shape)) - 1;
    const ms_estimate by_law =
        ms_estimate_exp(ms_estimate_around(ms_log(rate.value), variance / units, units - 1, level));
    return by_law.low < rate.low ? (ms_estimate){rate.value, by_law.low, by_law.high, rate.doubt}
                                 : rate;
}
