/* One job's reservation, and the jobs that can start before it without delaying it. */
#include "core/batch/releases.h"

/* Of a job that the backlog finds in vain, in jobs that a pass looks at. */
#define SEARCH_COST 64.0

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

static bool is_capped(const mosched_batch *b) {
    return b->caps.draws || b->caps.allowed_cores != SIZE_MAX;
}

static double allowed_now(const mosched_batch *b) {
    const size_t allowed = b->caps.allowed_cores;
    return allowed == SIZE_MAX ? INFINITY : (double)allowed - (double)b->machine.managed_held;
}

static double watts_now(const mosched_batch *b) {
    return b->caps.draws ? ms_caps_spare_watts(b) : INFINITY;
}

static bool suffices(const ms_reservation *r) {
    return r->spare_units >= 0 && r->spare_cores >= 0 && r->spare_watts >= 0;
}

static void count_on_release(mosched_batch *b, const ms_releases *release) {
    ms_reservation *r = &b->reservation;
    const mosched_block *blocks = NULL;
    const size_t count = ms_released_blocks(b, release, &blocks);
    r->spare_units += r->counts_cores ? release->cores : units_of(b, blocks, count, 1, true);
    if (release->job == MS_NONE) {
        return;
    }
    if (isfinite(r->spare_cores)) {
        r->spare_cores += (double)ms_caps_managed_cores(b, blocks, count);
    }
    r->spare_watts += b->caps.draws ? b->caps.draws[release->job].watts : 0;
}

/* The job's share of a cap is only guessed, and the budgets are left out. So it may not fit though
 * all seems free. Then nothing is spare, until the next time that something changes. */
static void allow_for_caps(mosched_batch *b) {
    ms_reservation *r = &b->reservation;
    if (r->time > b->now || ms_offer_make(b, r->job, NULL)) {
        return;
    }
    r->spare_units = r->spare_cores = r->spare_watts = -1;
    if (b->running.count) {
        r->time =
            ms_min(b->running.jobs[b->running.count - 1].end, b->deciders[MS_SCHEDULER].reminder);
    }
}

/* The usual case, which needs only the jobs' cores. */
static void reserve_cores(mosched_batch *b) {
    const mosched_running_job *next = b->running.jobs + b->running.count;
    double time = b->now;
    double spare = b->reservation.spare_units;
    while (next > b->running.jobs && (spare < 0) | (next[-1].end <= time)) {
        time = (--next)->end;
        spare += next->cores;
    }
    b->reservation.time = time;
    b->reservation.spare_units = spare;
}

/* Out of line, so that the usual case needs no room for it. */
__attribute__((noinline)) static void reserve_in_full(mosched_batch *b) {
    ms_reservation *r = &b->reservation;
    for (ms_releases release = ms_releases_of(b); ms_releases_next(b, &release);) {
        /* A repair does nothing for a job that only a cap holds back. */
        const bool is_in_vain = release.job == MS_NONE && !release.jobs_left && r->spare_units >= 0;
        if (release.time > r->time && (suffices(r) || is_in_vain)) {
            break;
        }
        r->time = release.time;
        count_on_release(b, &release);
    }
    if (is_capped(b)) {
        allow_for_caps(b);
    }
}

static void reserve(mosched_batch *b, size_t number) {
    const ms_batch_job *job = &b->jobs[number];
    ms_reservation *r = &b->reservation;
    r->job = number;
    r->time = b->now;
    /* A plain machine's one type is in every pool, and may have no nodes yet to count units on. */
    r->counts_cores = b->is_plain || (job->pool == 0 && job->nodes == 0 && !job->whole_nodes);
    r->spare_units = (r->counts_cores ? (double)b->machine.free_cores : free_units(b)) -
                     (double)ms_units_of(job);
    r->spare_cores = allowed_now(b) - job->width;
    r->spare_watts = watts_now(b) - (b->caps.draws ? ms_caps_needed_watts(b, number) : 0);
    if (r->counts_cores && !is_capped(b) && !b->machine.down_cores) {
        reserve_cores(b);
    } else {
        reserve_in_full(b);
    }
}

double mosched_batch_earliest(mosched_batch *b, size_t job) {
    if (!ms_batch_expect_waiting(b, job, __func__)) {
        return NAN;
    }
    reserve(b, job);
    return b->reservation.time;
}

/* Takes what the offer needs from what is spare, if that is enough. */
static bool takes_only_spare(mosched_batch *b) {
    const mosched_block *blocks = ms_offered_blocks(b);
    const size_t count = b->offer.block_count;
    ms_reservation *r = &b->reservation;
    const double units =
        r->counts_cores ? (double)b->offer.cores : -units_of(b, blocks, count, -1, false);
    const double cores =
        isfinite(r->spare_cores) ? (double)ms_caps_managed_cores(b, blocks, count) : 0;
    const double watts = b->caps.draws ? ms_caps_offered_watts(b) : 0;
    if (units > r->spare_units || cores > r->spare_cores || watts > r->spare_watts) {
        return false;
    }
    if (!r->counts_cores) {
        units_of(b, blocks, count, -1, true);
    }
    r->spare_units -= units;
    r->spare_cores -= cores;
    r->spare_watts -= watts;
    return true;
}

static ms_sieve sieve_for(const mosched_batch *b) {
    const ms_reservation *r = &b->reservation;
    const double seconds = (r->time - b->now) + 1e-12 * r->time;
    double free = (double)b->machine.free_cores;
    double spare = r->counts_cores ? ms_max(r->spare_units, 0) : free;
    if (is_capped(b)) {
        free = ms_min(free, ms_caps_widest(b, allowed_now(b), watts_now(b)));
        spare = ms_min(spare, ms_caps_widest(b, r->spare_cores, r->spare_watts));
    }
    return (ms_sieve){(uint32_t)free, (uint32_t)ms_min(spare, free),
                      seconds * b->problem->batch.most_speedup};
}

static const mosched_waiting_job *next_through(ms_sieve s, const mosched_waiting_job *next,
                                               const mosched_waiting_job *end) {
    const uint32_t widest[] = {s.spare, s.free};
    while (next < end && next->width > widest[next->estimate <= s.longest]) {
        next++;
    }
    return next;
}

/* The sieve only gets finer as jobs start, unless there is a cap. */
size_t ms_backfill_candidates(mosched_batch *b, size_t job, const mosched_waiting_job *others,
                              size_t count, mosched_waiting_job *kept) {
    const uint32_t free = (uint32_t)b->machine.free_cores;
    const mosched_waiting_job *end = others + count;
    ms_sieve s = {free, free, INFINITY};
    size_t found = 0;
    others = free ? next_through(s, others, end) : end;
    if (others < end && !is_capped(b)) {
        if (b->reservation.job != job || !b->is_plain) {
            reserve(b, job);
        }
        s = sieve_for(b);
    }
    for (; (others = next_through(s, others, end)) < end; others++) {
        kept[found++] = *others;
    }
    return found;
}

static bool try_backfill(mosched_batch *b, size_t job) {
    ms_batch_toil(b, (size_t)SEARCH_COST);
    const bool starts =
        job != b->reservation.job && ms_batch_expect_waiting(b, job, "mosched_batch_backfill") &&
        (!b->budgets.apply || ms_budgets_might_allow(b, job)) && ms_offer_make(b, job, NULL) &&
        (b->offer.end <= b->reservation.time || takes_only_spare(b));
    if (starts) {
        ms_batch_launch(b);
    }
    return starts;
}

size_t mosched_batch_backfill(mosched_batch *b, size_t job, const mosched_waiting_job *others,
                              size_t count) {
    const mosched_waiting_job *end = others + count;
    size_t started = 0;
    if (!ms_batch_expect_waiting(b, job, __func__) || b->machine.free_cores == 0) {
        return 0;
    }
    while (others < end && others->width > b->machine.free_cores) {
        others++;
    }
    if (others == end) {
        return 0;
    }
    if (b->reservation.job != job || !b->is_plain) {
        reserve(b, job);
    }
    for (ms_sieve s = sieve_for(b); s.free && (others = next_through(s, others, end)) < end;
         others++) {
        if (try_backfill(b, others->job)) {
            started++;
            s = sieve_for(b);
        }
    }
    return started;
}

/* The jobs that were started in this call are still in the backlog. */
void ms_backfill_backlog(mosched_batch *b, size_t job) {
    ms_backlog *backlog = b->queue.backlog;
    b->queue.search_credit += (double)b->queue.count;
    if (backlog->lanes->width > b->machine.free_cores) {
        return;
    }
    if (b->reservation.job != job || !b->is_plain) {
        reserve(b, job);
    }
    ms_sieve s = sieve_for(b);
    for (ms_backlog_search(backlog, s, (ms_keyed){-INFINITY, 0}); backlog->next.count;) {
        const ms_keyed next = ms_heap_pop(&backlog->next);
        const bool waits = b->stages[next.index] == MS_JOB_WAITING;
        if (waits && try_backfill(b, next.index)) {
            s = sieve_for(b);
            ms_backlog_search(backlog, s, next);
        } else {
            ms_backlog_search_on(backlog, s, next, b->jobs[next.index].width);
            b->queue.search_credit -= waits * SEARCH_COST;
        }
    }
}
