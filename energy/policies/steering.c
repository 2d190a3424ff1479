/* A limit grants an allowance of extra wait or slowdown, which grows as jobs end. The more of it
 * has been spent, the more cautious the policy gets; once nearly all has, no node sleeps until
 * there is some again. The sums run from the start, as the limit's mean does, so a loss is made up
 * for.
 *
 * The cost is read in two ways. The time that jobs have spent on waking nodes is exact, but leaves
 * out what they did to others. The difference from always-on has that, but also chance: any delay
 * reshuffles a backfilled queue. So the second is given room for its noise, which shows in the jobs
 * that fare better than on always-on. */
#include "energy/policies/steering.h"

#include "core/base/math.h"

#define CAREFREE 0.6       /* the share of the allowance that is spent with no caution */
#define AIM 0.95           /* the share at which no node may sleep; some cost is yet to show */
#define MOST_CAUTION 256.0 /* just before that */
#define RESERVE 2.0        /* wake-ups, which may come before the next review */
#define ADVANCE 16.0       /* wake-ups, since a margin grants nothing until some job has queued */
#define NOISE 200.0        /* times the gains over the root of the jobs; fitted to real logs */
#define MOST_NOISE 4.0     /* times the allowance that is to spare */
#define JOBS_PER_EVENT 8.0 /* that a review may look at, on average */

ms_helm ms_helm_create(const mosched_batch *batch, const mosched_options *options, double hold) {
    ms_helm helm = {.caution = INFINITY,
                    .has_margin = mosched_options_number(options, "margin", 0) > 0};
    for (size_t type = 0; type < ms_type_count(batch); type++) {
        if (ms_sleep_pays(batch, type)) {
            helm.delay = ms_max(helm.delay, hold + mosched_batch_wake_time(batch, type));
        }
    }
    return helm;
}

/* At most 0 while no caution is needed, and at least 1 where no node may sleep. */
static double alarm_at(double cost, double allowance, double noise) {
    if (isinf(allowance)) {
        return 0;
    }
    if (allowance <= 0) {
        return cost > allowance ? 1 : 0; /* sleep that costs nothing needs no allowance */
    }
    return (cost - CAREFREE * allowance) / ((AIM - CAREFREE) * allowance + noise);
}

/* `wake_up` is the most that one adds to a job's metric. Noise gets room only from the part of the
 * allowance that would be left if every job met one, so a tight limit is steered strictly. */
static double alarm_by(mosched_comparison c, double wake_up) {
    const double noise = NOISE * c.gained / sqrt(c.jobs + 1);
    const double room = MOST_NOISE * ms_max(c.allowance - c.jobs * wake_up, 0);
    return alarm_at(c.sum - c.always_on + RESERVE * wake_up, c.allowance, ms_min(noise, room));
}

static double caution_now(const ms_helm *helm, mosched_batch *batch) {
    mosched_comparison waits = mosched_batch_compare(batch, MOSCHED_MEAN_WAIT);
    const mosched_comparison slowdowns =
        mosched_batch_compare(batch, MOSCHED_MEAN_BOUNDED_SLOWDOWN);
    const double reserve = RESERVE * helm->delay;
    const double waking = mosched_batch_tally(batch, MOSCHED_WAKING_SECONDS);
    if (isnan(waits.limit) && helm->has_margin) {
        waits.allowance = ms_max(waits.allowance, ADVANCE * helm->delay);
    }
    const double alarm =
        ms_max(ms_max(alarm_at(waking + reserve, waits.allowance, 0), alarm_by(waits, helm->delay)),
               alarm_by(slowdowns, helm->delay / MS_SLOWDOWN_FLOOR));
    return alarm < 1 ? ms_pow(MOST_CAUTION, ms_max(alarm, 0)) : INFINITY;
}

static void wake_all(mosched_batch *batch, size_t type) {
    size_t node = 0;
    do {
        node = mosched_batch_first_node(batch, type, MOSCHED_NODE_ASLEEP);
    } while (node != MOSCHED_NO_NODE && mosched_batch_wake(batch, node));
}

bool ms_steer(ms_helm *helm, mosched_batch *batch) {
    const double ended = mosched_batch_tally(batch, MOSCHED_ENDED_JOBS);
    const double events = mosched_batch_tally(batch, MOSCHED_STARTED_JOBS) + ended;
    const double present = mosched_batch_tally(batch, MOSCHED_ARRIVED_JOBS) - ended;
    if (events > helm->reviewed + present / JOBS_PER_EVENT) {
        helm->caution = caution_now(helm, batch);
        helm->reviewed = events;
    }
    for (size_t type = 0; isinf(helm->caution) && type < ms_type_count(batch); type++) {
        wake_all(batch, type);
    }
    return isfinite(helm->caution);
}
