/* Power, the queue and the nodes over time. */
#include "core/batch/simulation.h"

enum { MOST_SAMPLES = 10000000 };

/* The integrals up to a time before the next event. */
static ms_sample sums_at(mosched_batch *b, double time) {
    const ms_accounts *accounts = &b->machine.accounts;
    const mosched_platform *platform = b->problem->platform;
    ms_sample sums = {.time = time,
                      .waiting_jobs = b->queued_seconds + (double)b->queue.count * (time - b->now),
                      .held_cores = b->tallies[MOSCHED_HELD_CORE_SECONDS] +
                                    (double)ms_held_cores(b) * (time - b->now),
                      .top_temperature = -INFINITY};
    ms_accounts_catch_up(accounts, time);
    for (size_t node = 0; node < platform->node_count; node++) {
        const ms_node_account *n = &accounts->nodes[node];
        sums.power += n->account.totals[MS_JOULES_USED] * platform->cooling_factor;
        sums.awake_nodes += n->seconds[MOSCHED_STATE_RUNNING] + n->seconds[MOSCHED_STATE_IDLE];
        sums.top_temperature =
            ms_max(sums.top_temperature, ms_accounts_temperature(accounts, node, time));
    }
    return sums;
}

static void add_sample(mosched_batch *b, double end) {
    const ms_sample before = b->series.sums;
    const ms_sample after = sums_at(b, end);
    const double seconds = end - before.time;
    const ms_sample sample = {.time = before.time,
                              .power = (after.power - before.power) / seconds,
                              .waiting_jobs = (after.waiting_jobs - before.waiting_jobs) / seconds,
                              .held_cores = (after.held_cores - before.held_cores) / seconds,
                              .awake_nodes = (after.awake_nodes - before.awake_nodes) / seconds,
                              .top_temperature = after.top_temperature};
    b->series.sums = after;
    if (seconds > 0 && !MS_PUSH(b->replay->samples, sample)) {
        (void)MS_NO_MEMORY(&b->fault);
    }
}

void ms_series_record(mosched_batch *b, double time) {
    ms_time_series *series = &b->series;
    const double opened = b->machine.accounts.opened;
    if ((time - opened) / series->interval > MOST_SAMPLES) {
        (void)MS_BAD(&b->fault, MS_NOWHERE,
                     "the series would have over %d intervals; lengthen them", MOST_SAMPLES);
    }
    while (series->next <= time && !b->fault.status) {
        add_sample(b, series->next);
        series->next = opened + (double)(++series->ended + 1) * series->interval;
    }
}

/* A rest that is only rounding would have no digits left for its means. */
void ms_series_close(mosched_batch *b) {
    if (isfinite(b->series.interval) && b->now - b->series.sums.time > 1e-11 * b->now) {
        add_sample(b, b->now);
    }
}
