/* Budgets of energy and money for each period. They count power as caps.h does. */
#ifndef MS_BATCH_BUDGETS_H
#define MS_BATCH_BUDGETS_H

#include "mosched/batch.h"

#define MS_CAP_ROUNDING (1 + 1e-9)

/* Per second; or over some time, and then in joules. */
typedef struct ms_draw {
    double watts; /* with cooling */
    double rent;
} ms_draw;

static inline void ms_draw_add(ms_draw *sum, ms_draw draw, double seconds) {
    sum->watts += draw.watts * seconds;
    sum->rent += draw.rent * seconds;
}

typedef struct ms_budgets {
    bool apply;
    double energy, money; /* infinite where there is none */
    double period, start;
    ms_draw spent; /* since then */
    /* What this period and the next will take if no job starts. No later one can take more. */
    ms_draw present, next;
    bool is_planned; /* clear it when the jobs or the nodes change */
} ms_budgets;

/* From a batch scheduler's options. */
ms_budgets ms_budgets_of(const mosched_options *options, double now);

static inline double ms_budgets_turn(const ms_budgets *budgets) {
    return budgets->start + budgets->period;
}

/* True if they hold with more resting watts from now on, and with a draw until `end`. */
bool ms_budgets_allow(mosched_batch *batch, double roused, ms_draw draw, double end);
/* False if a waiting job would break them on any nodes. */
bool ms_budgets_might_allow(mosched_batch *batch, size_t job);
/* Time passes. */
void ms_budgets_spend(mosched_batch *batch, double until);

#endif
