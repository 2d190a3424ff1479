/* The posted prices of the task game, and the ways in which they are swept. */
#ifndef MS_OPTIMIZERS_TARIFF_H
#define MS_OPTIMIZERS_TARIFF_H

#include "schedulers/search/setting.h"

typedef struct ms_tariff {
    double target;               /* the makespan that is free of charge */
    double time;                 /* of each second that a task adds to the makespan past that */
    double congestion;           /* of a second on a node, for each second of its other work */
    double waking;               /* of being a node's only task */
    double terms[MS_TERMS];      /* of each unit */
    double overheating, hottest; /* as in ms_rates */
    double tolls[];              /* by node: of each second on it */
} ms_tariff;

static inline size_t ms_tariff_size(const mosched_problem *problem) {
    return sizeof(ms_tariff) + problem->platform->node_count * sizeof(double);
}

/* The price at which all of an amount costs 1; 0 for an amount of about nothing. */
static inline double ms_unit_price(double amount) {
    return fabs(amount) > 1e-100 ? 1 / fabs(amount) : 0;
}

/* Each price is drawn over orders of magnitude, such that all the bills come to about 1. */
void ms_tariff_draw(const ms_setting *setting, mosched_random *random, ms_tariff *tariff);
/* Moves the prices under which a schedule had these metrics a little. */
void ms_tariff_nudge(const ms_setting *setting, const mosched_metrics *metrics,
                     mosched_random *random, ms_tariff *tariff);
/* Raises the price of whatever these metrics have too much of. */
void ms_tariff_tighten(const ms_setting *setting, const mosched_metrics *metrics,
                       mosched_random *random, ms_tariff *tariff);

#endif
