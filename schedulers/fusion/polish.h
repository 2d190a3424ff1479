/* Polishing: one sweep through a plan, which moves tasks to cheaper nodes and levels.
 *
 * A task may go wherever it keeps the latest starts of its children and of the node's next task.
 * With a target above the makespan, that turns slack
 * into lower levels. With one below it, the critical tasks move. Gaps have their price, so they
 * close. */
#ifndef MS_FUSION_POLISH_H
#define MS_FUSION_POLISH_H

#include "schedulers/search/leeway.h"
#include "schedulers/search/price_list.h"
#include "schedulers/toolkit/marginal.h"

typedef struct ms_polish {
    double target;           /* the makespan */
    double prices[MS_TERMS]; /* of each unit */
    double spare[MS_TERMS];  /* how much each may grow before it breaks a limit */
    double time_price;       /* of each second that a task holds a node */
    double lateness;         /* of each second that it would add to the target */
    double hottest;          /* no task moves to a level whose steady temperature is higher */
    double share;            /* of the tasks that may move; of late ones, more may */
    size_t emptied;          /* a node that all its tasks should leave, or MS_NONE */
} ms_polish;

/* For a plan with these metrics. The recipe's weights drift a little first. */
ms_polish ms_polish_draw(const ms_setting *setting, const mosched_metrics *now,
                         const mosched_step *plan, double *genes, mosched_random *random);

/* One thread's working memory. */
typedef struct ms_polisher {
    const ms_setting *setting;
    ms_leeway leeway;
    ms_price_list prices;
    ms_gap_law *gap_laws; /* by node */
} ms_polisher;

/* The arena has failed if memory ran out. */
ms_polisher ms_polisher_create(const ms_setting *setting, ms_arena *arena);
void ms_polish_plan(const ms_polisher *polisher, ms_polish how, mosched_random *random,
                    mosched_step *plan);

#endif
