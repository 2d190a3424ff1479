/* The schedules just past the limits: for each objective, the best at each of several degrees of
 * violation. Where one is better than any schedule within the limits, it may be repaired into a new
 * end of the front, which small steps from inside would not reach. */
#ifndef MS_FUSION_FRINGE_H
#define MS_FUSION_FRINGE_H

#include "schedulers/search/elite.h"

enum { MS_FRINGE_DEGREES = 6 };

/* Start with {.elite}. */
typedef struct ms_fringe {
    const ms_elite *elite;
    ms_individual members[MOSCHED_MAX_OBJECTIVES][MS_FRINGE_DEGREES]; /* with no plan if empty */
} ms_fringe;

bool ms_fringe_wants(const ms_fringe *fringe, const ms_score *score);
/* Copies the child to wherever it is wanted. False if memory ran out. */
bool ms_fringe_add(ms_fringe *fringe, const ms_individual *child);
/* Draws a place; NULL if no member there is better than the elite. */
const ms_individual *ms_fringe_pick(const ms_fringe *fringe, mosched_random *random);

#endif
