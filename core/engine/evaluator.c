/* Times a plan, and takes it or a schedule through the books. */
#include "core/engine/evaluator.h"

#include "core/engine/cores.h"
#include "core/engine/sharing.h"
#include "core/engine/timing.h"
#include "core/model/schedule.h"

struct mosched_evaluator {
    ms_arena arena;
    const mosched_problem *problem;
    double room_temperature; /* for plans */
    /* What is being scored: a plan that is timed on the way, or steps with their starts. */
    const mosched_step *plan;
    const ms_entry *entries;
    bool is_plain; /* no tasks share a node, and no groups matter */
    /* The fast path needs none of these four. */
    double *starts; /* by task */
    ms_entry *timed;
    ms_cores cores;
    ms_sharing sharing;
    ms_books books;
};

mosched_status mosched_evaluator_create(const mosched_problem *problem,
                                        mosched_evaluator **evaluator, mosched_error *error) {
    *evaluator = NULL;
    MS_TRY(ms_expect_graph(problem, error));
    ms_arena arena = {0};
    mosched_evaluator *made = MS_NEW(&arena, mosched_evaluator, 1);
    if (made) {
        ms_books_init(&made->books, problem, &arena);
        made->is_plain = !problem->tables.shares_nodes && !ms_groups_matter(problem);
        made->starts = MS_ROOM(&arena, double, problem->graph->tasks.count);
        made->timed = MS_ROOM(&arena, ms_entry, problem->graph->tasks.count);
        made->cores = ms_cores_create(problem, &arena);
    }
    if (made && problem->tables.shares_nodes) {
        made->sharing = ms_sharing_create(problem, &arena);
    }
    if (!made || arena.failed) {
        ms_arena_free(&arena);
        return MS_NO_MEMORY(error);
    }
    made->arena = arena;
    made->problem = problem;
    made->room_temperature = problem->platform->room.temperature;
    *evaluator = made;
    return MOSCHED_OK;
}

void mosched_evaluator_free(mosched_evaluator *evaluator) {
    if (evaluator) {
        ms_arena_free(&evaluator->arena);
    }
}

void ms_evaluator_use(mosched_evaluator *evaluator, const ms_kernels *kernels) {
    evaluator->books.ledger.kernels = kernels;
}

mosched_status mosched_evaluator_set_room_temperature(mosched_evaluator *evaluator, double celsius,
                                                      mosched_error *error) {
    MS_TRY(ms_room_check(&evaluator->problem->platform->room, celsius, error));
    evaluator->room_temperature = celsius;
    return MOSCHED_OK;
}

const mosched_metrics *ms_evaluate_plan_at(mosched_evaluator *evaluator, const mosched_step *plan,
                                           double room_gene) {
    const double before = evaluator->room_temperature;
    evaluator->room_temperature = ms_room_pick(&evaluator->problem->platform->room, room_gene);
    const mosched_metrics *metrics = mosched_evaluate_plan(evaluator, plan);
    evaluator->room_temperature = before;
    return metrics;
}

typedef double pair __attribute__((vector_size(2 * sizeof(double))));
typedef int64_t pair_mask __attribute__((vector_size(2 * sizeof(double))));

/* When the later of two inputs is on this node. It masks the delays instead of choosing, because
 * whether a parent shares the node cannot be predicted. */
static inline double arrival(const ms_task_end *ends, const ms_input_pair *inputs, double node) {
    const ms_task_end *one = &ends[inputs->parent[0]];
    const ms_task_end *other = &ends[inputs->parent[1]];
    const pair nodes = {one->node, other->node};
    const pair finishes = {one->finish, other->finish};
    const pair delays = {inputs->delay[0], inputs->delay[1]};
    const pair times = finishes + (pair)((pair_mask)delays & (nodes != node));
    return ms_max(times[0], times[1]);
}

/* Where all links are alike. */
static inline double ready_time(const ms_tables *tables, const ms_task_end *ends, size_t task,
                                double node) {
    const ms_task_row *row = &tables->tasks[task];
    double ready = ms_max(row->release, arrival(ends, &row->inputs, node));
    for (size_t i = row->more; i < row->end; i++) {
        ready = ms_max(ready, arrival(ends, &tables->more_inputs[i], node));
    }
    return ready;
}

static inline double ready_over_links(const mosched_problem *problem, const ms_task_end *ends,
                                      mosched_step step) {
    const mosched_graph *graph = problem->graph;
    double ready = problem->tables.tasks[step.task].release;
    for (size_t i = graph->first_parent[step.task]; i < graph->first_parent[step.task + 1]; i++) {
        const ms_task_end *parent = &ends[graph->edges.items[i].from];
        ready =
            ms_max(ready, parent->finish + ms_delay(problem, i, (size_t)parent->node, step.node));
    }
    return ready;
}

/* The fast path: each task has a node to itself, and all links are alike. It has the registers to
 * itself too. */
__attribute__((noinline)) static void time_and_book(ms_books *books, const mosched_step *plan) {
    const ms_tables tables = books->problem->tables; /* a copy, which no store below can alias */
    const mosched_step *end = plan + books->problem->graph->tasks.count;
    const ms_task_end *ends = books->ends;
    ms_track *nodes = books->nodes;
    for (; plan < end; plan++) {
        ms_track *track = &nodes[plan->node];
        const double ready = ready_time(&tables, ends, plan->task, track->number);
        /* Good schedules have few gaps, so this branch is cheap, and it takes the inputs off the
         * chain of dependent instructions. */
        double start = track->free_at;
        if (ready > start) {
            ms_books_rest(books, track, ready);
            start = ready;
        }
        ms_books_run(books, &tables, track, *plan, start);
    }
}

/* It is compiled twice, so that graphs without inputs at sites pay nothing for them. */
__attribute__((always_inline)) static inline void time_plan(mosched_evaluator *evaluator,
                                                            const mosched_step *plan, bool stages) {
    const mosched_problem *problem = evaluator->problem;
    ms_task_end *ends = evaluator->books.ends;
    ms_cores_clear(&evaluator->cores);
    for (size_t at = 0; at < problem->graph->tasks.count; at++) {
        const mosched_step step = plan[at];
        const double arrived = problem->platform->links
                                   ? ready_over_links(problem, ends, step)
                                   : ready_time(&problem->tables, ends, step.task, step.node);
        const double ready =
            stages ? ms_max(arrived, ms_release_on(&problem->tables, step.task, step.node))
                   : arrived;
        const double start = ms_cores_start(&evaluator->cores, step, ready);
        const double finish = start + ms_duration(&problem->tables, step);
        ms_cores_take(&evaluator->cores, step, start, finish);
        ends[step.task] = (ms_task_end){finish, step.node};
        evaluator->timed[at] = (ms_entry){step, start};
    }
}

/* Each node's entries are in order. */
static void book_entries(ms_books *books, const ms_entry *entries) {
    for (size_t at = 0; at < books->problem->graph->tasks.count; at++) {
        ms_track *track = &books->nodes[entries[at].step.node];
        if (entries[at].start > track->free_at) {
            ms_books_rest(books, track, entries[at].start);
        }
        ms_books_run(books, &books->problem->tables, track, entries[at].step, entries[at].start);
    }
}

static void set_entries(mosched_evaluator *evaluator, const ms_entry *entries) {
    const ms_tables *tables = &evaluator->problem->tables;
    const size_t tasks = evaluator->problem->graph->tasks.count;
    evaluator->plan = NULL;
    evaluator->entries = entries;
    for (size_t at = 0; ms_problem_times_tasks(evaluator->problem) && at < tasks; at++) {
        evaluator->starts[entries[at].step.task] = entries[at].start;
    }
    if (!tables->shares_nodes) {
        return;
    }
    for (const ms_entry *entry = entries; entry < entries + tasks; entry++) {
        const double finish = entry->start + ms_duration(tables, entry->step);
        ms_sharing_note(&evaluator->sharing, entry->step, entry->start, finish);
        evaluator->books.ends[entry->step.task] = (ms_task_end){finish, entry->step.node};
    }
    ms_sharing_sort(&evaluator->sharing, tasks);
}

/* Returns the mean power. */
static double keep_books(void *context) {
    mosched_evaluator *evaluator = context;
    ms_books *books = &evaluator->books;
    ms_books_open(books);
    if (evaluator->plan) {
        time_and_book(books, evaluator->plan);
    } else if (evaluator->problem->tables.shares_nodes) {
        ms_sharing_book(&evaluator->sharing, books);
    } else {
        book_entries(books, evaluator->entries);
    }
    ms_books_close(books);
    return books->makespan > 0 ? books->joules / books->makespan : 0;
}

static const mosched_metrics *score(mosched_evaluator *evaluator, double room_temperature,
                                    bool with_bytes) {
    ms_air_settle(&evaluator->books.air, room_temperature, keep_books, evaluator);
    keep_books(evaluator);
    ms_timing_measure(&evaluator->books, evaluator->starts);
    return ms_books_metrics(&evaluator->books, room_temperature, with_bytes);
}

const mosched_metrics *mosched_evaluate_plan(mosched_evaluator *evaluator,
                                             const mosched_step *plan) {
    evaluator->plan = plan;
    if (!evaluator->is_plain || ms_problem_times_tasks(evaluator->problem)) {
        if (evaluator->problem->tables.staged) {
            time_plan(evaluator, plan, true);
        } else {
            time_plan(evaluator, plan, false);
        }
        set_entries(evaluator, evaluator->timed);
    }
    return score(evaluator, evaluator->room_temperature,
                 ms_problem_needs(evaluator->problem, MOSCHED_TRANSFERRED_BYTES));
}

mosched_status mosched_evaluate(mosched_evaluator *evaluator, mosched_schedule *schedule,
                                const mosched_metrics **metrics, mosched_error *error) {
    if (schedule->problem != evaluator->problem) {
        return MS_INVALID(error, MS_NOWHERE, "the schedule is for another problem");
    }
    MS_TRY(mosched_schedule_complete(schedule, error));
    set_entries(evaluator, schedule->entries);
    *metrics = score(evaluator, mosched_schedule_room_temperature(schedule), true);
    return MOSCHED_OK;
}

const ms_books *ms_evaluate_aloud(mosched_evaluator *evaluator, const mosched_schedule *schedule,
                                  ms_listener listener) {
    ms_books *books = &evaluator->books;
    const double room_temperature = mosched_schedule_room_temperature(schedule);
    set_entries(evaluator, schedule->entries);
    ms_air_settle(&books->air, room_temperature, keep_books, evaluator);
    books->ledger.listener = listener;
    keep_books(evaluator);
    books->ledger.listener = (ms_listener){0};
    ms_timing_measure(books, evaluator->starts);
    ms_books_metrics(books, room_temperature, true);
    return books;
}
