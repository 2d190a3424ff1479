/* One job's reservation, and the jobs that can start before it without delaying it. */
#include "core/batch/simulation.h"

static ms_demand demand_on(const mosched_batch *b, size_t node) {
    const mosched_platform *platform = b->problem->platform;
    const ms_batch_job *job = &b->jobs[b->reservation.job];
    const bool usable = ms_may_use(&b->problem->batch, platform, job, platform->type_of[node]);
    return usable ? ms_demand_of(job, ms_type_of(platform, node)) : (ms_demand){0, 1, 0};
}

/* The units that the reserved job gains, or with `sign` -1 loses, by these cores. With `keep`, the
 * nodes' free cores then change too. */
static double units_of(const mosched_batch *b, const mosched_block *blocks, size_t count, int sign,
                       bool keep) {
    double units = 0;
    for (const mosched_block *block = blocks; block < blocks + count; block++) {
        const ms_demand demand = demand_on(b, block->first_node);
        if (demand.each == 0) {
            units += sign * (double)block->node_count * block->cores;
        }
        for (size_t i = 0; demand.each && demand.worth && i < block->node_count; i++) {
            uint32_t *free = &b->reservation.free_then[block->first_node + i];
            const uint32_t after = sign > 0 ? *free + block->cores : *free - block->cores;
            units += (double)ms_units_from(demand, after) - (double)ms_units_from(demand, *free);
            *free = keep ? after : *free;
        }
    }
    return units;
}

static double free_units(const mosched_batch *b) {
    const ms_batch_tables *tables = &b->problem->batch;
    size_t units = 0;
    for (size_t i = 0; i < tables->used_types; i++) {
        const ms_fleet *fleet = &b->machine.fleets[tables->by_speed[i]];
        const size_t first = tables->types[tables->by_speed[i]].first_node;
        const ms_demand demand = demand_on(b, first);
        units += demand.each ? 0 : fleet->free_cores;
        for (size_t node = first; demand.each && demand.worth && node < first + fleet->type->count;
             node++) {
            b->reservation.free_then[node] = (uint32_t)ms_machine_free_cores(&b->machine, node);
            units += ms_units_from(demand, b->reservation.free_then[node]);
        }
    }
    return (double)units;
}

static bool suffices(const ms_reservation *r) {
    return r->spare_units >= 0 && r->spare_cores >= 0 && r->spare_watts >= 0;
}

static void count_on_end(mosched_batch *b, const mosched_running_job *ending) {
    ms_reservation *r = &b->reservation;
    const ms_job_record *record = &b->replay->jobs[ending->job];
    const mosched_block *blocks = b->replay->blocks.items + record->first_block;
    r->spare_units +=
        r->counts_cores ? ending->cores : units_of(b, blocks, record->block_count, 1, true);
    if (isfinite(r->spare_cores)) {
        r->spare_cores += (double)ms_caps_managed_cores(b, blocks, record->block_count);
    }
    r->spare_watts += b->caps.draws ? b->caps.draws[ending->job].watts : 0;
}

/* The job's share of a cap is only guessed, and the budgets are left out. So it may not fit though
 * all seems free. Then nothing is spare, until the next time that something changes. */
static void allow_for_caps(mosched_batch *b) {
    ms_reservation *r = &b->reservation;
    const double reminder = b->deciders[MS_SCHEDULER].reminder;
    if (r->time > b->now || ms_offer_make(b, r->job, NULL)) {
        return;
    }
    r->spare_units = r->spare_cores = r->spare_watts = -1;
    if (b->running.count) {
        r->time = ms_min(b->running.jobs[b->running.count - 1].end, reminder);
    }
}

double mosched_batch_reserve(mosched_batch *b, size_t number) {
    if (!ms_batch_expect_waiting(b, number, __func__)) {
        return NAN;
    }
    const ms_batch_job *job = &b->jobs[number];
    const size_t allowed = b->caps.allowed_cores;
    ms_reservation *r = &b->reservation;
    r->job = number;
    r->time = b->now;
    r->counts_cores = job->pool == 0 && job->nodes == 0 && !job->whole_nodes;
    r->spare_units = (r->counts_cores ? (double)b->machine.free_cores : free_units(b)) -
                     (job->nodes ? job->nodes : job->width);
    r->spare_cores = allowed == SIZE_MAX
                         ? INFINITY
                         : (double)allowed - (double)b->machine.managed_held - job->width;
    r->spare_watts =
        b->caps.draws ? ms_caps_spare_watts(b) - ms_caps_needed_watts(b, number) : INFINITY;
    for (size_t at = b->running.count; at-- > 0;) {
        if (b->running.jobs[at].end > r->time && suffices(r)) {
            break;
        }
        r->time = b->running.jobs[at].end;
        count_on_end(b, &b->running.jobs[at]);
    }
    if (b->caps.draws || allowed != SIZE_MAX) {
        allow_for_caps(b);
    }
    return r->time;
}

/* Takes what the offer needs from what is spare, if that is enough. */
static bool takes_only_spare(mosched_batch *b) {
    const mosched_block *blocks = ms_offered_blocks(b);
    const size_t count = b->offer.block_count;
    ms_reservation after = b->reservation;
    after.spare_units +=
        after.counts_cores ? -(double)b->offer.cores : units_of(b, blocks, count, -1, false);
    if (isfinite(after.spare_cores)) {
        after.spare_cores -= (double)ms_caps_managed_cores(b, blocks, count);
    }
    after.spare_watts -= b->caps.draws ? ms_caps_offered_watts(b) : 0;
    if (suffices(&after) && !after.counts_cores) {
        units_of(b, blocks, count, -1, true);
    }
    b->reservation = suffices(&after) ? after : b->reservation;
    return suffices(&after);
}

/* Most jobs fail this test, which needs no nodes chosen. */
static bool is_hopeless(const mosched_batch *b, const ms_batch_job *job) {
    const ms_batch_tables *tables = &b->problem->batch;
    const ms_reservation *r = &b->reservation;
    const double least_stretch = tables->speeds[job->origin] / tables->speeds[tables->by_speed[0]];
    return r->counts_cores && job->width > r->spare_units &&
           b->now + job->estimate * least_stretch > r->time;
}

bool mosched_batch_backfill(mosched_batch *b, size_t job) {
    if (!ms_batch_expect_waiting(b, job, __func__)) {
        return false;
    }
    if (b->reservation.job == MS_NONE || b->reservation.job == job) {
        ms_batch_fault(b, "called %s with no reservation for another job", __func__);
        return false;
    }
    if (is_hopeless(b, &b->jobs[job]) || !ms_offer_make(b, job, NULL) ||
        !(b->offer.end <= b->reservation.time || takes_only_spare(b))) {
        return false;
    }
    ms_batch_launch(b);
    return true;
}
