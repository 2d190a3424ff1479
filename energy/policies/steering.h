/* Keeping an adaptive policy within the limits on the mean wait and the mean bounded slowdown. */
#ifndef MS_POLICIES_STEERING_H
#define MS_POLICIES_STEERING_H

#include <math.h>

#include "core/batch/policies.h"

typedef struct ms_helm {
    /* By how much the policy is to stretch the time that it keeps nodes awake: at least 1, and
     * infinite if none may sleep. */
    double caution;
    double delay;    /* what one wake-up may cost a job */
    double reviewed; /* the jobs started plus the jobs ended, when the caution was set */
    bool has_margin;
} ms_helm;

/* `hold` is how long the policy may keep a job waiting before its nodes start to wake. */
ms_helm ms_helm_create(const mosched_batch *batch, const mosched_options *options, double hold);
/* To be called first at each decision. If no node may sleep, it wakes them all and returns false.
 */
bool ms_steer(ms_helm *helm, mosched_batch *batch);

static inline size_t ms_type_count(const mosched_batch *batch) {
    return mosched_platform_type_count(mosched_batch_platform(batch));
}

/* False for a type that is not managed, or that draws no less asleep than idle. */
static inline bool ms_sleep_pays(const mosched_batch *batch, size_t type) {
    return mosched_batch_manages(batch, type) && isfinite(mosched_batch_break_even(batch, type));
}

/* Changes whenever a job arrives, starts, ends or is requeued. */
static inline double ms_job_events(const mosched_batch *batch) {
    return mosched_batch_tally(batch, MOSCHED_ARRIVED_JOBS) +
           mosched_batch_tally(batch, MOSCHED_STARTED_JOBS) +
           mosched_batch_tally(batch, MOSCHED_ENDED_JOBS) +
           mosched_batch_tally(batch, MOSCHED_REQUEUED_JOBS);
}

/* Does nothing for a time that has come, as one does when a short step is lost to rounding. */
static inline void ms_remind_if_ahead(mosched_batch *batch, double time) {
    if (time > mosched_batch_now(batch)) {
        mosched_batch_remind(batch, time);
    }
}

#endif
