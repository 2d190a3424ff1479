/* Drawing the terms of one sweep. Each is drawn over a wide range, so that none needs tuning. */
#include "schedulers/fusion/polish.h"
#include "schedulers/fusion/recipe.h"

#define DRIFT 0.07           /* of a weight's gene, so that those that work are inherited */
#define SAME_MAKESPAN 0.4    /* the chance to keep it */
#define EMPTYING 0.05        /* the chance to empty a node */
#define FEWEST_MOVES 10.0    /* tasks that may move */
#define OVER_LIMIT_FACTOR 10 /* on the price of a metric that breaks its limit */

static double hottest_for(const ms_setting *s, const mosched_metrics *now, mosched_random *random) {
    const double degrees = ms_log_between(random, 0.1, 30);
    const double peak =
        fmin(now->value[MOSCHED_PEAK_TEMPERATURE], s->problem->limits[MOSCHED_PEAK_TEMPERATURE]);
    return s->minds_heat ? peak + degrees * ms_bell(random) : INFINITY;
}

ms_polish ms_polish_draw(const ms_setting *s, const mosched_metrics *now, const mosched_step *plan,
                         double *genes, mosched_random *random) {
    const double makespan = now->value[MOSCHED_MAKESPAN];
    for (size_t i = MS_GENE_TIME; i < MS_COMMON_GENES; i++) {
        genes[i] = ms_min(ms_max(genes[i] + DRIFT * ms_bell(random), 0), 1);
    }
    const double step = ms_chance(random, SAME_MAKESPAN) ? 0 : ms_log_between(random, 5e-4, 0.08);
    ms_polish how = {.time_price = ms_recipe_time_price(s, genes, makespan)};
    how.target =
        fmin(makespan * (1 + step * ms_bell(random)), s->problem->limits[MOSCHED_MAKESPAN]);
    how.hottest = hottest_for(s, now, random);
    how.share =
        ms_min(1, ms_log_between(random, FEWEST_MOVES / (FEWEST_MOVES * 4 + (double)s->tasks), 2));
    how.emptied = ms_chance(random, EMPTYING) ? plan[ms_below(random, s->tasks)].node : MS_NONE;
    ms_recipe_prices(s, genes, now, how.prices);
    double worth = how.time_price * makespan * (double)s->nodes;
    for (size_t term = 0; term < MS_TERMS; term++) {
        const double amount = s->matters[term] ? now->value[s->metric_of[term]] : 0;
        how.spare[term] = ms_term_limit(s, (ms_term)term) - amount;
        how.prices[term] *= how.spare[term] < 0 ? OVER_LIMIT_FACTOR : 1;
        worth += how.prices[term] * fabs(amount);
    }
    how.lateness = makespan > 1e-200 ? worth / makespan * ms_log_between(random, 1, 200) : 1;
    return how;
}
