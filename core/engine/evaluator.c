/* Turns a schedule into each node's stays, and the ledger's totals into metrics. */
#include "core/engine/evaluator.h"

#include "core/base/math.h"
#include "core/model/schedule.h"

typedef struct node_track {
    ms_account account;
    double free_at;
    double number; /* the node's own, to compare with a task_end's */
    ms_node_row row;
    /* The stay that it is in, not yet queued. Tasks that follow each other at one level make a
     * single stay, which spares most of the physics in a good schedule. NULL while the node is
     * unused. */
    const ms_state *state;
    double seconds;
} node_track;

/* The node is a double so that the comparison with it yields a mask for the delay. */
typedef struct task_end {
    double finish, node;
} task_end;

struct mosched_evaluator {
    ms_arena arena;
    const mosched_problem *problem;
    node_track *nodes;
    task_end *ends; /* by task, and one more for the parent that pads a row */
    mosched_metrics metrics;
    ms_ledger ledger;
};

mosched_status mosched_evaluator_create(const mosched_problem *problem,
                                        mosched_evaluator **evaluator, mosched_error *error) {
    *evaluator = NULL;
    MS_TRY(ms_expect_graph(problem, error));
    ms_arena arena = {0};
    mosched_evaluator *made = MS_NEW(&arena, mosched_evaluator, 1);
    node_track *nodes = MS_NEW(&arena, node_track, problem->platform->node_count);
    task_end *ends = MS_NEW(&arena, task_end, problem->graph->tasks.count + 1);
    if (arena.failed) {
        ms_arena_free(&arena);
        return MS_NO_MEMORY(error);
    }
    const ms_tables *tables = &problem->tables;
    *made = (mosched_evaluator){.arena = arena,
                                .problem = problem,
                                .nodes = nodes,
                                .ends = ends,
                                .ledger = {.kernels = ms_best_kernels(),
                                           .wear_terms = tables->wear_terms,
                                           .has_heat = tables->has_heat,
                                           .has_steep_law = tables->has_steep_law}};
    for (size_t i = MS_GRAPH_METRIC_COUNT; i < MS_METRIC_COUNT; i++) {
        made->metrics.value[i] = NAN;
    }
    *evaluator = made;
    return MOSCHED_OK;
}

void mosched_evaluator_free(mosched_evaluator *evaluator) {
    if (evaluator) {
        ms_arena_free(&evaluator->arena);
    }
}

void ms_evaluator_use(mosched_evaluator *evaluator, const ms_kernels *kernels) {
    evaluator->ledger.kernels = kernels;
}

static void reset_nodes(mosched_evaluator *evaluator) {
    for (size_t node = 0; node < evaluator->problem->platform->node_count; node++) {
        const ms_node_row row = evaluator->problem->tables.nodes[node];
        const double idle = row.states[MS_IDLE].steady;
        evaluator->nodes[node] = (node_track){
            .account = {.temperature = idle, .peak = idle}, .number = (double)node, .row = row};
    }
}

/* Queues the node's stay, if it is in one, and begins the next. */
static inline void begin_stay(ms_ledger *ledger, node_track *track, const ms_state *state,
                              double seconds) {
    if (track->state) {
        ms_ledger_add(ledger, &track->account, track->state, track->seconds);
    }
    track->state = state;
    track->seconds = seconds;
}

static void rest_until(mosched_evaluator *evaluator, node_track *track, double time) {
    const ms_node_type *type = &evaluator->problem->platform->types[track->row.type];
    const ms_state *states = track->row.states;
    const double gap = time - track->free_at;
    ms_ledger *ledger = &evaluator->ledger;
    if (gap <= type->longest_idle) {
        begin_stay(ledger, track, &states[MS_IDLE], gap);
    } else {
        begin_stay(ledger, track, &states[MS_ENTERING], type->enter_time);
        begin_stay(ledger, track, &states[MS_ASLEEP], gap - type->enter_time - type->wake_time);
        begin_stay(ledger, track, &states[MS_WAKING], type->wake_time);
    }
}

static inline void run_task(mosched_evaluator *evaluator, const ms_tables *tables,
                            node_track *track, mosched_step step, double start) {
    const ms_state *state = &track->row.states[MS_REST_STATES + step.level];
    const double seconds = ms_duration_in(tables, step.task, track->row.type, state);
    track->free_at = start + seconds;
    evaluator->ends[step.task] = (task_end){start + seconds, track->number};
    if (state == track->state) {
        track->seconds += seconds;
    } else if (seconds > 0 || !track->state) { /* the order of empty tasks must not split stays */
        begin_stay(&evaluator->ledger, track, state, seconds);
    }
}

/* Lets every node with a task rest until the makespan, which it returns. */
static double close_ledger(mosched_evaluator *evaluator) {
    const size_t node_count = evaluator->problem->platform->node_count;
    double makespan = 0;
    for (size_t node = 0; node < node_count; node++) {
        makespan = ms_max(makespan, evaluator->nodes[node].free_at);
    }
    for (node_track *track = evaluator->nodes; track < evaluator->nodes + node_count; track++) {
        if (track->state) {
            if (makespan > track->free_at) {
                rest_until(evaluator, track, makespan);
            }
            ms_ledger_add(&evaluator->ledger, &track->account, track->state, track->seconds);
        }
    }
    ms_ledger_book(&evaluator->ledger);
    return makespan;
}

typedef struct traffic {
    double bytes, seconds;
} traffic;

static traffic count_traffic(const mosched_evaluator *evaluator) {
    const mosched_graph *graph = evaluator->problem->graph;
    traffic sum = {0, 0};
    for (size_t i = 0; i < graph->edges.count; i++) {
        const ms_edge *edge = &graph->edges.items[i];
        const double crosses = evaluator->ends[edge->from].node != evaluator->ends[edge->to].node;
        sum.bytes += crosses * edge->bytes;
        sum.seconds += crosses * evaluator->problem->tables.delays[i];
    }
    return sum;
}

static const mosched_metrics *sum_up(mosched_evaluator *evaluator, bool with_bytes) {
    const mosched_platform *platform = evaluator->problem->platform;
    const double makespan = close_ledger(evaluator);
    double totals[MS_TOTALS] = {0};
    double peak = -INFINITY;
    for (size_t node = 0; node < platform->node_count; node++) {
        const node_track *track = &evaluator->nodes[node];
        if (track->state) {
            for (size_t i = 0; i < MS_TOTALS; i++) {
                totals[i] += track->account.totals[i];
            }
            totals[MS_FAULTS] += track->account.steep_wear;
            peak = ms_max(peak, track->account.peak + track->row.states->center);
        } else {
            totals[MS_JOULES_USED] += ms_type_of(platform, node)->unused_watts * makespan;
        }
    }
    const traffic sent =
        with_bytes || platform->link_fault_rate > 0 ? count_traffic(evaluator) : (traffic){0, 0};
    double *value = evaluator->metrics.value;
    value[MOSCHED_MAKESPAN] = makespan;
    value[MOSCHED_ENERGY] = totals[MS_JOULES_USED] * platform->cooling_factor;
    value[MOSCHED_HAZARD] = totals[MS_FAULTS] + platform->link_fault_rate * sent.seconds;
    value[MOSCHED_RELIABILITY] = ms_exp(-value[MOSCHED_HAZARD]);
    value[MOSCHED_PEAK_TEMPERATURE] = peak;
    value[MOSCHED_BUSY_ENERGY] = totals[MS_BUSY_JOULES];
    value[MOSCHED_RENT] = totals[MS_RENT_DUE];
    value[MOSCHED_ENERGY_COST] =
        value[MOSCHED_ENERGY] * platform->price_per_joule + 0.0; /* no -0 */
    value[MOSCHED_COST] = value[MOSCHED_RENT] + value[MOSCHED_ENERGY_COST];
    value[MOSCHED_TRANSFERRED_BYTES] = with_bytes ? sent.bytes : NAN;
    return &evaluator->metrics;
}

typedef double pair __attribute__((vector_size(2 * sizeof(double))));
typedef int64_t pair_mask __attribute__((vector_size(2 * sizeof(double))));

/* When the later of two inputs is on this node. It masks the delays instead of choosing, because
 * whether a parent shares the node cannot be predicted. */
static inline double arrival(const task_end *ends, const ms_input_pair *inputs, double node) {
    const task_end *one = &ends[inputs->parent[0]];
    const task_end *other = &ends[inputs->parent[1]];
    const pair nodes = {one->node, other->node};
    const pair finishes = {one->finish, other->finish};
    const pair delays = {inputs->delay[0], inputs->delay[1]};
    const pair times = finishes + (pair)((pair_mask)delays & (nodes != node));
    return ms_max(times[0], times[1]);
}

const mosched_metrics *mosched_evaluate_plan(mosched_evaluator *evaluator,
                                             const mosched_step *plan) {
    const ms_tables tables =
        evaluator->problem->tables; /* a copy, which no store below can alias */
    const mosched_step *end = plan + evaluator->problem->graph->tasks.count;
    const task_end *ends = evaluator->ends;
    node_track *nodes = evaluator->nodes;
    reset_nodes(evaluator);
    for (; plan < end; plan++) {
        const ms_task_row *row = &tables.tasks[plan->task];
        node_track *track = &nodes[plan->node];
        double ready = ms_max(row->release, arrival(ends, &row->inputs, track->number));
        for (size_t i = row->more; i < row->end; i++) {
            ready = ms_max(ready, arrival(ends, &tables.more_inputs[i], track->number));
        }
        /* Good schedules have few gaps, so this branch is cheap, and it takes the inputs off the
         * chain of dependent instructions. */
        double start = track->free_at;
        if (ready > start) {
            rest_until(evaluator, track, ready);
            start = ready;
        }
        run_task(evaluator, &tables, track, *plan, start);
    }
    return sum_up(evaluator, ms_problem_needs(evaluator->problem, MOSCHED_TRANSFERRED_BYTES));
}

mosched_status mosched_evaluate(mosched_evaluator *evaluator, mosched_schedule *schedule,
                                const mosched_metrics **metrics, mosched_error *error) {
    if (schedule->problem != evaluator->problem) {
        return MS_FAIL(error, MOSCHED_INVALID_SCHEDULE, MS_NOWHERE,
                       "the schedule is for another problem");
    }
    MS_TRY(mosched_schedule_complete(schedule, error));
    reset_nodes(evaluator);
    for (size_t at = 0; at < schedule->count; at++) {
        const ms_entry *entry = &schedule->entries[at];
        node_track *track = &evaluator->nodes[entry->step.node];
        if (entry->start > track->free_at) {
            rest_until(evaluator, track, entry->start);
        }
        run_task(evaluator, &evaluator->problem->tables, track, entry->step, entry->start);
    }
    *metrics = sum_up(evaluator, true);
    return MOSCHED_OK;
}
