#include "core/pareto/score.h"

#include "core/base/math.h"
#include "core/model/problem.h"

/* Many simulations of a log do the same work, and differ in its sums only by their order. Such a
 * last digit must not keep a worse point on the front, so 32 bits count. */
static double without_noise(double value) {
    int exponent = 0;
    const double fraction = frexp(value, &exponent);
    return ldexp(round(ldexp(fraction, 32)), exponent - 32);
}

ms_score ms_score_of(const mosched_problem *problem, const mosched_metrics *metrics) {
    ms_score score = {.violation = mosched_problem_violation(problem, metrics)};
    for (size_t i = 0; i < problem->objective_count; i++) {
        const double value = ms_objective_value(metrics, problem->objectives[i]);
        score.objective[i] = problem->log ? without_noise(value) : value;
    }
    return score;
}

bool mosched_problem_dominates(const mosched_problem *problem, const mosched_metrics *a,
                               const mosched_metrics *b) {
    const ms_score one = ms_score_of(problem, a);
    const ms_score other = ms_score_of(problem, b);
    return ms_covers(&one, &other) && !ms_covers(&other, &one);
}

int ms_score_compare(const ms_score *a, const ms_score *b) {
    int order = MS_ORDER(a->violation, b->violation);
    for (size_t i = 0; order == 0 && i < MOSCHED_MAX_OBJECTIVES; i++) {
        order = MS_ORDER(a->objective[i], b->objective[i]);
    }
    return order;
}

ms_spread ms_spread_of(double lowest, double highest) {
    if (lowest > 0) {
        return (ms_spread){true, ms_log(lowest), ms_log(highest) - ms_log(lowest)};
    }
    return (ms_spread){false, lowest, highest - lowest};
}

double ms_spread_at(ms_spread spread, double value) {
    return spread.width > 0
               ? ((spread.logarithmic ? ms_log(value) : value) - spread.low) / spread.width
               : 0;
}
