/* Holding a schedule under construction. placing.c finds placements, and marginal.c values them. */
#include "schedulers/toolkit/builder.h"

mosched_status mosched_builder_create(const mosched_problem *problem, mosched_builder **builder,
                                      mosched_error *error) {
    *builder = NULL;
    MS_TRY(ms_expect_graph(problem, error));
    const size_t tasks = problem->graph->tasks.count;
    const mosched_platform *platform = problem->platform;
    ms_arena arena = {0};
    mosched_builder made = {
        .problem = problem,
        .bookings = ms_bookings_create(problem, &arena),
        .paid_until =
            ms_bills_by_period(platform) ? MS_NEW(&arena, double, platform->node_count) : NULL,
        .by_group =
            ms_groups_matter(problem) ? MS_NEW(&arena, ms_arrival, platform->group_count) : NULL,
        .placed = MS_NEW(&arena, mosched_placement, tasks),
        .is_placed = MS_NEW(&arena, bool, tasks),
        .sequence = MS_ROOM(&arena, uint32_t, tasks),
        .ready = {.tasks = MS_ROOM(&arena, size_t, tasks),
                  .position = MS_ROOM(&arena, uint32_t, tasks),
                  .waiting = MS_ROOM(&arena, uint32_t, tasks)},
        .plan = MS_ROOM(&arena, mosched_step, tasks),
        .keys = MS_ROOM(&arena, ms_keyed, 2 * tasks)};
    mosched_builder *home = MS_NEW(&arena, mosched_builder, 1);
    if (arena.failed) {
        ms_arena_free(&arena);
        return MS_NO_MEMORY(error);
    }
    made.arena = arena;
    *home = made;
    mosched_builder_clear(home);
    *builder = home;
    return MOSCHED_OK;
}

void mosched_builder_free(mosched_builder *builder) {
    if (builder) {
        ms_arena_free(&builder->arena);
    }
}

void ms_builder_restart(mosched_builder *builder, mosched_fit fit) {
    const mosched_problem *problem = builder->problem;
    ms_bookings_clear(&builder->bookings, fit);
    if (builder->paid_until) {
        memset(builder->paid_until, 0, problem->platform->node_count * sizeof *builder->paid_until);
    }
    memset(builder->is_placed, 0, problem->graph->tasks.count * sizeof *builder->is_placed);
    builder->count = 0;
    builder->inserted = builder->stuck = false;
    builder->makespan = builder->hottest = 0;
    builder->arrival.task = builder->ready.seen = MS_NONE;
}

void mosched_builder_clear(mosched_builder *builder) {
    ms_builder_restart(builder, MOSCHED_INSERT);
}

void mosched_builder_copy(mosched_builder *builder, const mosched_builder *source) {
    const size_t tasks = source->problem->graph->tasks.count;
    if (builder == source) {
        return;
    }
    ms_bookings_copy(&builder->bookings, &source->bookings);
    if (builder->paid_until) {
        memcpy(builder->paid_until, source->paid_until,
               source->problem->platform->node_count * sizeof *source->paid_until);
    }
    memcpy(builder->placed, source->placed, tasks * sizeof *source->placed);
    memcpy(builder->is_placed, source->is_placed, tasks * sizeof *source->is_placed);
    memcpy(builder->sequence, source->sequence, source->count * sizeof *source->sequence);
    builder->count = source->count;
    builder->inserted = source->inserted;
    builder->makespan = source->makespan;
    builder->hottest = source->hottest;
    builder->stuck = source->stuck;
    builder->refused = source->refused;
    builder->arrival.task = builder->ready.seen = MS_NONE;
}

const mosched_problem *mosched_builder_problem(const mosched_builder *builder) {
    return builder->problem;
}

static bool can_take(const mosched_builder *builder, mosched_placement placement) {
    return !builder->stuck && ms_step_exists(builder->problem, placement.step) &&
           !builder->is_placed[placement.step.task] && placement.start >= 0 &&
           placement.start <= placement.finish && placement.finish < INFINITY;
}

static void pay_for(const mosched_builder *builder, mosched_placement placement) {
    const double period =
        ms_type_of(builder->problem->platform, placement.step.node)->billing_period;
    double *paid_until = &builder->paid_until[placement.step.node];
    if (period > 0 && placement.finish > placement.start) {
        *paid_until = ms_max(*paid_until, placement.start) +
                      period * ms_builder_periods(builder, placement, period);
    }
}

void mosched_builder_place(mosched_builder *builder, mosched_placement placement) {
    const mosched_step step = placement.step;
    if (!can_take(builder, placement)) {
        builder->refused = builder->stuck ? builder->refused : placement;
        builder->stuck = true;
        return;
    }
    if (builder->paid_until) {
        pay_for(builder, placement);
    }
    builder->hottest = ms_max(builder->hottest, ms_builder_steady(builder, placement));
    builder->inserted =
        builder->inserted || placement.start < mosched_builder_free_at(builder, step.node);
    ms_bookings_take(&builder->bookings, step, placement.start, placement.finish);
    builder->placed[step.task] = placement;
    builder->is_placed[step.task] = true;
    builder->sequence[builder->count++] = step.task;
    builder->makespan = ms_max(builder->makespan, placement.finish);
}

/* A large graph's tasks come in an order that the caches cannot foresee. Each stage fetches what
 * the next one reads. */
static void look_ahead(const mosched_builder *builder, const size_t *next, size_t left) {
    enum { FAR = 6, MIDDLE = 4, NEAR = 2 };
    const mosched_graph *graph = builder->problem->graph;
    const ms_tables *tables = &builder->problem->tables;
    if (left <= FAR) {
        return;
    }
    __builtin_prefetch(&graph->first_parent[next[FAR]]);
    __builtin_prefetch(&graph->tasks.items[next[FAR]]);
    __builtin_prefetch(&tables->top_times[next[FAR] * tables->type_count]);
    __builtin_prefetch(&builder->placed[next[FAR]]);
    const size_t first = graph->first_parent[next[MIDDLE]];
    if (first < graph->edges.count) {
        __builtin_prefetch(&graph->edges.items[first]);
        __builtin_prefetch(&tables->delays[first]);
    }
    for (size_t i = graph->first_parent[next[NEAR]]; i < graph->first_parent[next[NEAR] + 1]; i++) {
        __builtin_prefetch(&builder->placed[graph->edges.items[i].from]);
    }
}

void mosched_builder_fill(mosched_builder *builder, const size_t *order,
                          mosched_placement_rule rule, void *context) {
    enum { CACHED_TASKS = 20000 };
    const size_t tasks = builder->problem->graph->tasks.count;
    mosched_builder_clear(builder);
    for (size_t i = 0; i < tasks && !builder->stuck; i++) {
        if (tasks > CACHED_TASKS) {
            look_ahead(builder, order + i, tasks - i);
        }
        mosched_placement placement = rule(builder, order[i], context);
        if (isinf(placement.finish)) { /* so that the message names the task */
            placement.step.task = (uint32_t)order[i];
        }
        mosched_builder_place(builder, placement);
    }
}

mosched_placement mosched_builder_placement(const mosched_builder *builder, size_t task) {
    return builder->is_placed[task] ? builder->placed[task] : ms_no_placement(task);
}

double mosched_builder_free_at(const mosched_builder *builder, size_t node) {
    return builder->bookings.nodes[node].free_at;
}

double mosched_builder_free_for(const mosched_builder *builder, size_t task, size_t node) {
    return ms_bookings_start(&builder->bookings, task, node, 0, 0, MOSCHED_APPEND);
}

double mosched_builder_makespan(const mosched_builder *builder) {
    return builder->makespan;
}

/* Sorts the keys by start. Tasks of no length come before one that starts with them, and the order
 * of placing, which has parents first, settles the other ties. */
static void sort_by_time(mosched_builder *builder) {
    ms_keyed *key = builder->keys;
    for (int lengthy = 0; lengthy <= 1; lengthy++) {
        for (size_t i = 0; i < builder->count; i++) {
            const mosched_placement *placed = &builder->placed[builder->sequence[i]];
            if ((placed->finish > placed->start) == lengthy) {
                *key++ = (ms_keyed){placed->start, placed->step.task};
            }
        }
    }
    ms_sort_keyed(builder->keys, key, builder->count);
}

const mosched_step *mosched_builder_plan(mosched_builder *builder) {
    if (builder->count < builder->problem->graph->tasks.count) {
        return NULL;
    }
    if (builder->inserted) { /* else the order of placing is a plan already */
        sort_by_time(builder);
    }
    for (size_t i = 0; i < builder->count; i++) {
        builder->plan[i] =
            builder->placed[builder->inserted ? builder->keys[i].index : builder->sequence[i]].step;
    }
    return builder->plan;
}

static mosched_status explain_refusal(const mosched_builder *builder, mosched_schedule *schedule,
                                      mosched_error *error) {
    const mosched_placement refused = builder->refused;
    if (!isinf(refused.start) || refused.step.task >= builder->problem->graph->tasks.count) {
        MS_TRY(mosched_schedule_add(schedule, refused.step, refused.start, error));
    }
    const char *task = mosched_graph_task_name(builder->problem->graph, refused.step.task);
    return isinf(refused.finish)
               ? MS_INVALID(error, MS_NOWHERE, "no placement was chosen for task '%.300s'", task)
               : MS_INVALID(error, MS_NOWHERE, "task '%.300s' cannot start at %s and finish at %s",
                            task, ms_exact(refused.start).text, ms_exact(refused.finish).text);
}

mosched_status mosched_builder_schedule(const mosched_builder *builder, mosched_schedule *schedule,
                                        mosched_error *error) {
    if (schedule->problem != builder->problem) {
        return MS_INVALID(error, MS_NOWHERE, "the builder is for another problem");
    }
    mosched_schedule_clear(schedule);
    for (size_t i = 0; i < builder->count; i++) {
        const mosched_placement *placed = &builder->placed[builder->sequence[i]];
        MS_TRY(mosched_schedule_add(schedule, placed->step, placed->start, error));
    }
    return builder->stuck ? explain_refusal(builder, schedule, error) : MOSCHED_OK;
}
