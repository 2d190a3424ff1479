/* The number of nodes that may be allocated follows the jobs' mean slowdown, and the others are off
 * (Dong Jing 2009, a thesis on adaptive power management). Only that idea is the source's; the rule
 * is ours. The slowdown is that of the waiting jobs, by their estimates, if they started now. Above
 * `target` the cap makes room for them all, so a short job gets nodes soon and a long one may wait
 * for another's. That room stays off until they start. Nodes that are not held leave the cap at a
 * steady pace. Steering slows that pace, and draws the target towards 1.
 *
 * A decision takes time for each waiting job only while they are held back. */
#include "core/batch/simulation.h"
#include "energy/policies/builtins.h"
#include "energy/policies/pools.h"
#include "energy/policies/steering.h"

static const mosched_option OPTIONS[] = {
    {"target", "the mean slowdown of the waiting jobs at which the cap rises", MOSCHED_OPTION_REAL,
     "1.002", .low = 1, .high = 1e6},
    {"step", "the share of a type's nodes by which the cap falls", MOSCHED_OPTION_REAL, "5%",
     .low = 1e-3, .high = 1},
    {"period", "the time between two such steps", MOSCHED_OPTION_DURATION, "1 min", .low = 1,
     .high = 1e9},
};

#define TYPICAL_ESTIMATE 3600.0 /* s, to tell steering how long a job is held back */

typedef struct policy {
    ms_helm helm;
    double target, step, period;
    double *sizes;  /* by type, in nodes */
    double stepped; /* when the pools last shrank, or had no need to */
    bool has_surplus;
    bool is_relieving; /* the slowdown has reached the target, and some jobs have been waiting ever
                          since */
} policy;

static void open_up(mosched_batch *batch, policy *p) {
    ms_pools_open(batch, p->sizes);
    p->has_surplus = false;
}

static mosched_status begin(mosched_batch *batch, const mosched_options *options, void **state,
                            mosched_error *error) {
    const double target = mosched_options_number(options, "target", 1);
    policy *p = *state = mosched_batch_alloc(batch, 1, sizeof *p);
    double *sizes = mosched_batch_alloc(batch, ms_type_count(batch), sizeof *sizes);
    MS_TRY(p && sizes ? MOSCHED_OK : MS_NO_MEMORY(error));
    *p = (policy){.helm = ms_helm_create(batch, options, (target - 1) * TYPICAL_ESTIMATE),
                  .target = target,
                  .step = mosched_options_number(options, "step", 1),
                  .period = mosched_options_number(options, "period", 1),
                  .sizes = sizes};
    open_up(batch, p);
    return MOSCHED_OK;
}

/* When the waiting jobs' mean slowdown reaches the target; it grows linearly. */
static double time_of_target(const mosched_batch *batch, const policy *p) {
    const mosched_waiting_job *jobs = NULL;
    const size_t count = mosched_batch_queue(batch, &jobs);
    const double now = mosched_batch_now(batch);
    double left = (double)count * (p->target - 1) / p->helm.caution;
    double pace = 0;
    for (size_t i = 0; i < count; i++) {
        const double weight = 1 / ms_max(jobs[i].estimate, MS_SLOWDOWN_FLOOR);
        left -= weight * (now - mosched_batch_job(batch, jobs[i].job, MOSCHED_JOB_SUBMIT));
        pace += weight;
    }
    return now + left / pace;
}

/* The cores that the waiting jobs get beside the pools. */
static double relief(mosched_batch *batch, policy *p) {
    if (batch->queue.count == 0) {
        p->is_relieving = false;
    } else if (!p->is_relieving) {
        const double due = time_of_target(batch, p);
        p->is_relieving = due <= mosched_batch_now(batch);
        ms_remind_if_ahead(batch, due);
    }
    return p->is_relieving ? ms_waiting_cores(batch) : 0;
}

static void follow_the_jobs(mosched_batch *batch, policy *p) {
    const double now = mosched_batch_now(batch);
    const double period = p->period * p->helm.caution;
    const bool steps = p->has_surplus && now >= p->stepped + period;
    p->stepped = steps || !p->has_surplus ? now : p->stepped;
    p->has_surplus = false;
    for (size_t type = 0; type < ms_type_count(batch); type++) {
        if (ms_sleep_pays(batch, type)) {
            const double held = ms_pool_held(batch, type);
            const double fall = steps ? p->step * ms_pool_nodes(batch, type) : 0;
            p->sizes[type] = ms_max(p->sizes[type] - fall, held);
            p->has_surplus |= p->sizes[type] > held;
        }
    }
    if (p->has_surplus) {
        ms_remind_if_ahead(batch, p->stepped + period);
    }
}

static void decide(mosched_batch *batch, void *state) {
    policy *p = state;
    if (!ms_steer(&p->helm, batch)) {
        open_up(batch, p);
        return;
    }
    follow_the_jobs(batch, p);
    ms_pools_resize(batch, p->sizes);
    ms_pools_allow(batch, p->sizes, relief(batch, p));
}

const mosched_power_policy ms_cap_slowdown = {
    .descriptor = {MOSCHED_POWER_POLICY("cap-slowdown", MOSCHED_FEATURE_STEERING),
                   .summary =
                       "the nodes that jobs may have follow their slowdown; the rest are off",
                   MOSCHED_OPTIONS(OPTIONS)},
    .calls = {begin, decide}};
