/* The best few schedules by violation, then by the first objective. With one objective, or while
 * none is within the limits, the elite has only one near the best, and a single parent soon sticks.
 */
#ifndef MS_FUSION_RUNNERS_UP_H
#define MS_FUSION_RUNNERS_UP_H

#include "schedulers/search/elite.h"

enum { MS_RUNNERS_UP = 64 };

/* Start with {.elite}. No two members have the same value. */
typedef struct ms_runners_up {
    const ms_elite *elite;
    ms_individual members[MS_RUNNERS_UP];
    size_t count, worst;
} ms_runners_up;

bool ms_runners_up_want(const ms_runners_up *runners, const ms_score *score);
/* Copies the child if it is still wanted. False if memory ran out. */
bool ms_runners_up_add(ms_runners_up *runners, const ms_individual *child);
/* The better of two; there must be one. */
const ms_individual *ms_runners_up_pick(const ms_runners_up *runners, mosched_random *random);

#endif
