#include "schedulers/batch/planner.h"

#include "core/batch/placing.h"
#include "core/batch/releases.h"

ms_planner ms_planner_create(mosched_batch *b) {
    const size_t jobs = b->problem->batch.job_count;
    const size_t types = b->problem->platform->type_count;
    return (ms_planner){.batch = b,
                        .free = {.batch = b, .types = types},
                        .slots = mosched_batch_alloc(b, jobs, sizeof(ms_slot)),
                        .cores = mosched_batch_alloc(b, jobs, types * sizeof(uint32_t)),
                        .levels = mosched_batch_alloc(b, jobs, types * sizeof(uint16_t)),
                        .orders = mosched_batch_alloc(b, jobs, types * sizeof(uint16_t)),
                        .turns = mosched_batch_alloc(b, 2 * jobs, sizeof(ms_keyed)),
                        .least = mosched_batch_alloc(b, types, sizeof(int64_t))};
}

static void book(ms_planner *p, size_t job, int sign) {
    if (isfinite(p->slots[job].start)) {
        ms_availability_add(&p->free, p->slots[job].start, p->slots[job].end,
                            ms_booking_of(p, job).cores, sign);
    }
}

static void count_release(const ms_planner *p, const ms_releases *release, int64_t *free) {
    const mosched_block *blocks = NULL;
    const ms_batch_tables *tables = &p->batch->problem->batch;
    if (tables->used_types == 1) {
        free[tables->by_speed[0]] += release->cores;
        return;
    }
    for (size_t i = ms_released_blocks(p->batch, release, &blocks); i-- > 0;) {
        free[p->batch->problem->platform->type_of[blocks[i].first_node]] +=
            (int64_t)blocks[i].node_count * blocks[i].cores;
    }
}

void ms_planner_rebuild(ms_planner *p, size_t planned) {
    const mosched_batch *b = p->batch;
    p->free.count = 0;
    int64_t *free = ms_availability_append(&p->free, b->now);
    for (size_t type = 0; free && type < p->free.types; type++) {
        free[type] = (int64_t)b->machine.fleets[type].free_cores;
    }
    if (free && b->turns) {
        free[b->problem->batch.by_speed[0]] = (int64_t)b->machine.free_cores;
    }
    ms_releases release = ms_releases_of(b);
    while (free && ms_releases_next(b, &release) && isfinite(release.time)) {
        free = ms_availability_append(&p->free, release.time);
        if (free) {
            count_release(p, &release, free);
        }
    }
    for (size_t i = 0; free && i < b->queue.count; i++) {
        if (b->queue.jobs[i].job < planned) {
            book(p, b->queue.jobs[i].job, -1);
        }
    }
}

/* A job, on so many of the types that it prefers. */
typedef struct search {
    const ms_planner *p;
    const ms_batch_job *job;
    const uint16_t *order;
    size_t types;
    double seconds; /* on the slowest of them, with the longest wait for a node to wake */
} search;

static ms_demand demand_on(const search *s, size_t type) {
    const mosched_problem *problem = s->p->batch->problem;
    ms_demand demand = ms_demand_of(s->job, &problem->platform->types[type]);
    demand.worth *= ms_may_use(&problem->batch, problem->platform, s->job, type);
    return demand;
}

/* At best: the cores may lie on too many nodes, or too few. */
static size_t units_in(const search *s, size_t type, int64_t cores) {
    const ms_demand demand = demand_on(s, type);
    const size_t nodes = s->p->batch->problem->platform->types[type].count;
    const size_t usable = cores > 0 ? (size_t)cores : 0;
    if (demand.each == 0) {
        return usable * demand.worth;
    }
    return (usable / demand.each < nodes ? usable / demand.each : nodes) * demand.worth;
}

static bool suffices(const search *s, const int64_t *free) {
    size_t units = 0;
    for (size_t i = 0; i < s->types; i++) {
        const size_t type = s->order[i];
        units += units_in(s, type, free[type]);
    }
    return units >= ms_units_of(s->job);
}

/* Leaves in `least` what stays free from a step's start for the job's time. Returns that step if it
 * is enough, and else the next one that might be. */
static size_t try_step(const search *s, size_t first) {
    const ms_availability *a = &s->p->free;
    const double end = a->times[first] + s->seconds;
    int64_t *least = s->p->least;
    memcpy(least, ms_free_at(a, first), a->types * sizeof *least);
    for (size_t step = first; step == first || (step < a->count && a->times[step] < end); step++) {
        const int64_t *free = ms_free_at(a, step);
        for (size_t type = 0; type < a->types; type++) {
            least[type] = free[type] < least[type] ? free[type] : least[type];
        }
        if (!suffices(s, least)) {
            return suffices(s, free) ? first + 1 : step + 1;
        }
    }
    return first;
}

static bool counts_cores_alone(const search *s) {
    return s->p->free.types == 1 && !s->job->nodes && !s->job->whole_nodes;
}

/* The count of steps if there is none. */
static size_t first_step(const search *s) {
    if (counts_cores_alone(s)) {
        return ms_availability_first_fit(&s->p->free, s->job->width, s->seconds);
    }
    size_t step = 0;
    for (size_t next = 0; step < s->p->free.count && (next = try_step(s, step)) != step;) {
        step = next;
    }
    return step;
}

/* From `least`: the first type that has room for all of the job, or else all in turn. */
static void divide(const search *s, uint32_t *cores) {
    size_t left = ms_units_of(s->job);
    size_t first = 0;
    while (first < s->types && units_in(s, s->order[first], s->p->least[s->order[first]]) < left) {
        first++;
    }
    memset(cores, 0, s->p->free.types * sizeof *cores);
    for (size_t i = first < s->types ? first : 0; i < s->types && left; i++) {
        const ms_demand demand = demand_on(s, s->order[i]);
        const size_t there = units_in(s, s->order[i], s->p->least[s->order[i]]);
        const size_t units = there < left ? there : left;
        if (units) {
            cores[s->order[i]] =
                (uint32_t)(demand.each ? ((units - 1) / demand.worth + 1) * demand.each : units);
        }
        left -= units;
    }
}

static double seconds_on(const ms_planner *p, size_t job, size_t type) {
    const mosched_batch *b = p->batch;
    return b->jobs[job].estimate * ms_stretch(&b->problem->batch, b->problem->platform,
                                              &b->jobs[job], type,
                                              ms_booking_of(p, job).levels[type]);
}

/* A further type is used only if it lets the job start sooner. */
static void find_slot(ms_planner *p, size_t job) {
    const mosched_batch *b = p->batch;
    ms_batch_toil(p->batch, p->free.count * p->free.types);
    search s = {.p = p, .job = &b->jobs[job], .order = p->orders + job * p->free.types};
    search best = s;
    size_t best_step = p->free.count;
    double running = 0;
    double waking = 0;
    double interval = INFINITY;
    while (s.types < b->problem->batch.used_types && best_step > 0) {
        const size_t type = s.order[s.types++];
        const ms_fleet *fleet = &b->machine.fleets[type];
        if (demand_on(&s, type).worth == 0) {
            continue;
        }
        running = ms_max(running, seconds_on(p, job, type));
        waking =
            ms_max(waking, fleet->managed * (fleet->type->enter_time + fleet->type->wake_time));
        s.seconds = running + waking;
        if (b->recovery.progress) {
            const size_t level = ms_booking_of(p, job).levels[type];
            interval = ms_min(interval, ms_checkpoint_interval(b, job, type, level));
            s.seconds = ms_run_length(b, job, running, interval) + waking;
        }
        const size_t step = first_step(&s);
        best = step < best_step ? s : best;
        best_step = step < best_step ? step : best_step;
    }
    if (best_step == p->free.count) { /* it needs a node that is never repaired */
        p->slots[job] = (ms_slot){INFINITY, INFINITY};
        return;
    }
    p->slots[job] = (ms_slot){p->free.times[best_step], p->free.times[best_step] + best.seconds};
    if (counts_cores_alone(&s)) {
        p->cores[job] = s.job->width;
    } else {
        try_step(&best, best_step);
        divide(&best, p->cores + job * p->free.types);
    }
    book(p, job, -1);
}

/* These are fixed while the job waits, or its slot could move back. */
static void choose_types_and_levels(ms_planner *p, size_t job) {
    const ms_keyed *ranked = ms_rank_types(p->batch, job);
    for (size_t i = 0; i < p->batch->problem->batch.used_types; i++) {
        const size_t type = ranked[i].index;
        p->orders[job * p->free.types + i] = (uint16_t)type;
        p->levels[job * p->free.types + type] = (uint16_t)ms_level_for(p->batch, job, type);
    }
}

void ms_planner_add(ms_planner *p, size_t job) {
    choose_types_and_levels(p, job);
    find_slot(p, job);
}

void ms_planner_readmit(ms_planner *p, size_t job) {
    choose_types_and_levels(p, job);
    p->slots[job] = (ms_slot){-INFINITY, -INFINITY};
}

static bool is_overbooked(const ms_availability *a) {
    for (size_t i = 0; i < a->count * a->types; i++) {
        if (a->free[i] < 0) {
            return true;
        }
    }
    return false;
}

void ms_planner_mend(ms_planner *p, size_t planned) {
    const mosched_batch *b = p->batch;
    size_t count = 0;
    bool is_overdue = false;
    for (size_t i = 0; i < b->queue.count; i++) {
        const size_t job = b->queue.jobs[i].job;
        if (job < planned) {
            p->turns[count++] = (ms_keyed){p->slots[job].start, job};
            is_overdue |= p->slots[job].start < b->now;
        }
    }
    if (is_overdue || is_overbooked(&p->free)) {
        ms_sort_keyed(p->turns, p->turns + count, count);
        ms_planner_rebuild(p, 0);
        for (size_t i = 0; i < count && !b->fault.status; i++) {
            find_slot(p, p->turns[i].index);
        }
    }
}

void ms_planner_move_up(ms_planner *p, size_t job) {
    book(p, job, 1);
    find_slot(p, job);
}
