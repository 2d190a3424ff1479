/* Completing a schedule: the missing starts, the order in time, and the model's rules. The rules
 * share no code with the evaluator, so every proposed schedule cross-checks that. */
#include "core/base/math.h"
#include "core/base/sort.h"
#include "core/engine/cores.h"
#include "core/model/schedule.h"

#define TOLERANCE 1e-9 /* of the makespan, or of one second if that is more */

typedef struct timed_step {
    mosched_step step;
    double start, finish;
    uint32_t precedence; /* lower for parents */
} timed_step;

typedef struct scratch {
    uint32_t *last_on_node;    /* a position, or MS_UNSCHEDULED */
    uint32_t *previous, *next; /* by position: the neighbours on the same node */
    uint32_t *waiting;         /* by position: how many starts must be known first */
    uint32_t *queue;
    ms_keyed *keys; /* two for each position */
    timed_step *timed;
    ms_cores cores; /* these two only if tasks share nodes */
    size_t *busy;   /* by node: its cores that run */
} scratch;

#define BLAME(schedule, task, error, ...)                                                          \
    ((schedule)->culprit = (task), MS_INVALID(error, MS_NOWHERE, __VA_ARGS__))

static const char *name_of(const mosched_schedule *schedule, size_t task) {
    return mosched_graph_task_name(schedule->problem->graph, task);
}

static double arrival(const mosched_schedule *schedule, const ms_edge *edge, size_t node) {
    const ms_entry *parent = ms_entry_of(schedule, edge->from);
    return ms_entry_finish(schedule, parent) +
           mosched_problem_transfer_time(schedule->problem, edge->bytes, parent->step.node, node);
}

double ms_schedule_ready_time(const mosched_schedule *schedule, mosched_step step) {
    const mosched_graph *graph = schedule->problem->graph;
    const ms_tables *tables = &schedule->problem->tables;
    double ready = tables->staged ? ms_release_on(tables, step.task, step.node)
                                  : graph->tasks.items[step.task].release;
    for (size_t i = graph->first_parent[step.task]; i < graph->first_parent[step.task + 1]; i++) {
        ready = ms_max(ready, arrival(schedule, &graph->edges.items[i], step.node));
    }
    return ready;
}

bool ms_schedule_has_parents_first(const mosched_schedule *schedule) {
    const mosched_graph *graph = schedule->problem->graph;
    for (size_t i = 0; i < graph->edges.count; i++) {
        const ms_edge *edge = &graph->edges.items[i];
        if (schedule->position_of[edge->from] > schedule->position_of[edge->to]) {
            return false;
        }
    }
    return true;
}

static mosched_status check_all_present(mosched_schedule *schedule, mosched_error *error) {
    const size_t missing = schedule->problem->graph->tasks.count - schedule->count;
    if (missing == 0) {
        return MOSCHED_OK;
    }
    size_t task = 0;
    while (schedule->position_of[task] != MS_UNSCHEDULED) {
        task++;
    }
    return missing == 1
               ? BLAME(schedule, task, error, "task '%.300s' is missing", name_of(schedule, task))
               : BLAME(schedule, task, error, "task '%.300s' and %zu more are missing",
                       name_of(schedule, task), missing - 1);
}

static void link_nodes(const mosched_schedule *schedule, const scratch *s) {
    memset(s->last_on_node, 0xFF,
           schedule->problem->platform->node_count * sizeof *s->last_on_node);
    for (uint32_t at = 0; at < schedule->count; at++) {
        uint32_t *last = &s->last_on_node[schedule->entries[at].step.node];
        s->previous[at] = *last;
        s->next[at] = MS_UNSCHEDULED;
        if (*last != MS_UNSCHEDULED) {
            s->next[*last] = at;
        }
        *last = at;
    }
}

/* The first stuck step has nothing stuck before it on its node, so it waits for a parent. */
static mosched_status fail_on_deadlock(mosched_schedule *schedule, const scratch *s,
                                       mosched_error *error) {
    const mosched_graph *graph = schedule->problem->graph;
    size_t at = 0;
    while (!s->waiting[at]) {
        at++;
    }
    const size_t task = schedule->entries[at].step.task;
    const ms_edge *edge = &graph->edges.items[graph->first_parent[task]];
    while (!s->waiting[schedule->position_of[edge->from]]) {
        edge++;
    }
    return BLAME(schedule, task, error,
                 "task '%.300s' comes before its parent '%.300s', and no start times "
                 "fit that order; list parents first, or give the starts",
                 name_of(schedule, task), name_of(schedule, edge->from));
}

static size_t release_step(const scratch *s, uint32_t at, size_t queued) {
    if (at != MS_UNSCHEDULED && s->waiting[at] && --s->waiting[at] == 0) {
        s->queue[queued++] = at;
    }
    return queued;
}

/* A shared node implies the two arrays, but the static analyzer cannot see that. */
static bool is_on_shared_node(const mosched_schedule *schedule, const scratch *s,
                              mosched_step step) {
    return s->busy && s->cores.nodes && schedule->problem->tables.nodes[step.node].is_shared;
}

static void fill_start(mosched_schedule *schedule, const scratch *s, size_t at) {
    ms_entry *entry = &schedule->entries[at];
    const bool is_shared = is_on_shared_node(schedule, s, entry->step);
    if (entry->start == MOSCHED_EARLIEST) {
        const double free_at = is_shared ? ms_cores_start(&s->cores, entry->step, 0)
                               : s->previous[at] == MS_UNSCHEDULED
                                   ? 0
                                   : ms_entry_finish(schedule, &schedule->entries[s->previous[at]]);
        entry->start = ms_max(free_at, ms_schedule_ready_time(schedule, entry->step));
    }
    if (is_shared) {
        ms_cores_take(&s->cores, entry->step, entry->start, ms_entry_finish(schedule, entry));
    }
}

/* Only the order on each node matters, so steps may be listed node by node. */
static mosched_status fill_starts(mosched_schedule *schedule, const scratch *s,
                                  mosched_error *error) {
    const mosched_graph *graph = schedule->problem->graph;
    size_t queued = 0;
    link_nodes(schedule, s);
    if (ms_schedule_has_parents_first(schedule)) {
        for (size_t at = 0; at < schedule->count; at++) {
            fill_start(schedule, s, at);
        }
        return MOSCHED_OK;
    }
    for (uint32_t at = 0; at < schedule->count; at++) {
        const ms_entry *entry = &schedule->entries[at];
        if (entry->start == MOSCHED_EARLIEST) {
            s->waiting[at] = (uint32_t)mosched_graph_parent_count(graph, entry->step.task) +
                             (s->previous[at] != MS_UNSCHEDULED);
        } else if (schedule->problem->tables.nodes[entry->step.node].is_shared) {
            s->waiting[at] = s->previous[at] != MS_UNSCHEDULED; /* cores are taken in order */
        }
        if (!s->waiting[at]) {
            s->queue[queued++] = at;
        }
    }
    for (size_t done = 0; done < queued; done++) {
        const uint32_t at = s->queue[done];
        const ms_entry *entry = &schedule->entries[at];
        fill_start(schedule, s, at);
        queued = release_step(s, s->next[at], queued);
        for (size_t i = 0; i < mosched_graph_child_count(graph, entry->step.task); i++) {
            const size_t child = mosched_graph_child(graph, entry->step.task, i).task;
            const uint32_t place = schedule->position_of[child];
            if (schedule->entries[place].start == MOSCHED_EARLIEST) {
                queued = release_step(s, place, queued);
            }
        }
    }
    return queued == schedule->count ? MOSCHED_OK : fail_on_deadlock(schedule, s, error);
}

static int by_finish_then_precedence(const void *left, const void *right) {
    const timed_step *a = left;
    const timed_step *b = right;
    return a->finish != b->finish ? MS_ORDER(a->finish, b->finish)
                                  : MS_ORDER(a->precedence, b->precedence);
}

/* By start, then finish, then parents first, which is each node's order. Returns the makespan. */
static double sort_by_time(mosched_schedule *schedule, const scratch *s) {
    const size_t count = schedule->count;
    timed_step *timed = s->timed;
    double makespan = 0;
    for (size_t at = 0; at < count; at++) {
        s->keys[at] = (ms_keyed){schedule->entries[at].start, at};
    }
    ms_sort_keyed(s->keys, s->keys + count, count);
    for (size_t at = 0, first = 0; at < count; at++) {
        const ms_entry *entry = &schedule->entries[s->keys[at].index];
        timed[at] = (timed_step){entry->step, entry->start, ms_entry_finish(schedule, entry),
                                 schedule->problem->graph->sorted_rank[entry->step.task]};
        makespan = ms_max(makespan, timed[at].finish);
        if (at + 1 == count || s->keys[at + 1].key != entry->start) {
            ms_sort(timed + first, at + 1 - first, sizeof *timed, by_finish_then_precedence);
            first = at + 1;
        }
    }
    for (uint32_t at = 0; at < count; at++) {
        schedule->entries[at] = (ms_entry){timed[at].step, timed[at].start};
        schedule->position_of[timed[at].step.task] = at;
    }
    return makespan;
}

static mosched_status check_ready(mosched_schedule *schedule, const timed_step *timed, double slack,
                                  mosched_error *error) {
    const mosched_graph *graph = schedule->problem->graph;
    const size_t task = timed->step.task;
    if (timed->start < graph->tasks.items[task].release - slack) {
        schedule->too_early_by = graph->tasks.items[task].release - timed->start;
        return BLAME(schedule, task, error, "task '%.300s' starts at %s, before its release at %s",
                     name_of(schedule, task), ms_exact(timed->start).text,
                     ms_exact(graph->tasks.items[task].release).text);
    }
    for (size_t i = graph->first_parent[task]; i < graph->first_parent[task + 1]; i++) {
        const double arrives = arrival(schedule, &graph->edges.items[i], timed->step.node);
        if (timed->start < arrives - slack) {
            schedule->too_early_by = arrives - timed->start;
            return BLAME(schedule, task, error,
                         "task '%.300s' starts at %s, before its input from '%.300s' arrives at %s",
                         name_of(schedule, task), ms_exact(timed->start).text,
                         name_of(schedule, graph->edges.items[i].from), ms_exact(arrives).text);
        }
    }
    return MOSCHED_OK;
}

static mosched_status check_staging(mosched_schedule *schedule, double slack,
                                    mosched_error *error) {
    const mosched_problem *problem = schedule->problem;
    for (const ms_entry *entry = schedule->entries; entry < schedule->entries + schedule->count;
         entry++) {
        const size_t task = entry->step.task;
        const double staged = ms_release_on(&problem->tables, task, entry->step.node);
        if (entry->start < staged - slack && staged > problem->tables.tasks[task].release) {
            schedule->too_early_by = staged - entry->start;
            return BLAME(
                schedule, task, error,
                "task '%.300s' starts at %s, before its input from the site '%.300s' arrives at %s",
                name_of(schedule, task), ms_exact(entry->start).text,
                mosched_graph_task_site(problem->graph, task), ms_exact(staged).text);
        }
    }
    return MOSCHED_OK;
}

/* `running` holds the positions of the earlier tasks on shared nodes, by their finish. */
static mosched_status check_cores(mosched_schedule *schedule, const scratch *s, ms_heap *running,
                                  size_t at, double slack, mosched_error *error) {
    const ms_tables *tables = &schedule->problem->tables;
    const timed_step *now = &s->timed[at];
    const size_t node = now->step.node;
    while (running->count && running->items->key - slack <= now->start) {
        const mosched_step ended = s->timed[ms_heap_pop(running).index].step;
        s->busy[ended.node] -= ms_width(tables, ended);
    }
    const size_t spare = tables->nodes[node].cores - s->busy[node];
    const size_t width = ms_width(tables, now->step);
    if (width <= spare) {
        s->busy[node] += width;
        ms_heap_push(running, (ms_keyed){now->finish, at});
        return MOSCHED_OK;
    }
    while (s->timed[running->items->index].step.node != node) {
        ms_heap_pop(running);
    }
    schedule->too_early_by = running->items->key - now->start;
    return BLAME(schedule, now->step.task, error,
                 "task '%.300s' needs %zu core%s of %s at %s, but only %zu of its %u are free "
                 "until '%.300s' ends at %s",
                 name_of(schedule, now->step.task), width, ms_plural(width),
                 mosched_platform_node_name(schedule->problem->platform, node),
                 ms_exact(now->start).text, spare, tables->nodes[node].cores,
                 name_of(schedule, s->timed[running->items->index].step.task),
                 ms_exact(running->items->key).text);
}

static mosched_status check_rules(mosched_schedule *schedule, const scratch *s, double slack,
                                  mosched_error *error) {
    ms_heap running = {.items = s->keys};
    MS_TRY(schedule->problem->tables.staged ? check_staging(schedule, slack, error) : MOSCHED_OK);
    link_nodes(schedule, s);
    for (size_t at = 0; at < schedule->count; at++) {
        const timed_step *now = &s->timed[at];
        const timed_step *before =
            s->previous[at] == MS_UNSCHEDULED ? NULL : &s->timed[s->previous[at]];
        MS_TRY(check_ready(schedule, now, slack, error));
        if (is_on_shared_node(schedule, s, now->step)) {
            MS_TRY(check_cores(schedule, s, &running, at, slack, error));
        } else if (before && now->start < before->finish - slack) {
            schedule->too_early_by = before->finish - now->start;
            return BLAME(
                schedule, now->step.task, error,
                "task '%.300s' overlaps '%.300s' on %s: it starts at %s, and that one ends at %s",
                name_of(schedule, now->step.task), name_of(schedule, before->step.task),
                mosched_platform_node_name(schedule->problem->platform, now->step.node),
                ms_exact(now->start).text, ms_exact(before->finish).text);
        }
    }
    return MOSCHED_OK;
}

mosched_status mosched_schedule_complete(mosched_schedule *schedule, mosched_error *error) {
    if (schedule->complete) {
        return MOSCHED_OK;
    }
    MS_TRY(check_all_present(schedule, error));
    ms_arena arena = {0};
    const size_t count = schedule->count;
    scratch s = {.last_on_node = MS_NEW(&arena, uint32_t, schedule->problem->platform->node_count),
                 .previous = MS_ROOM(&arena, uint32_t, count),
                 .next = MS_ROOM(&arena, uint32_t, count),
                 .waiting = MS_NEW(&arena, uint32_t, count),
                 .queue = MS_ROOM(&arena, uint32_t, count),
                 .keys = MS_ROOM(&arena, ms_keyed, 2 * count),
                 .timed = MS_ROOM(&arena, timed_step, count)};
    if (schedule->problem->tables.shares_nodes) {
        s.cores = ms_cores_create(schedule->problem, &arena);
        s.busy = MS_NEW(&arena, size_t, schedule->problem->platform->node_count);
    }
    mosched_status status = arena.failed ? MS_NO_MEMORY(error) : fill_starts(schedule, &s, error);
    if (status == MOSCHED_OK) {
        const double makespan = sort_by_time(schedule, &s);
        status = check_rules(schedule, &s, TOLERANCE * ms_max(makespan, 1), error);
    }
    ms_arena_free(&arena);
    schedule->complete = status == MOSCHED_OK;
    return status;
}
