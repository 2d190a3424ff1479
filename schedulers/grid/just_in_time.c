/* After the summary of "Maximizing weighted number of just-in-time jobs on unrelated parallel
 * machines". A task that ends exactly when due has one possible run on each node, so this is to
 * choose the heaviest set of intervals that fit. That is strongly NP-hard. The paper's algorithm is
 * polynomial for a fixed number of machines; this uses branch and bound, for any number.
 *
 * The other tasks still run: HEFT inserts them around the chosen ones. */
#include "core/base/quantity.h"
#include "core/engine/timing.h"
#include "core/pareto/effort.h"
#include "core/text/fields.h"
#include "schedulers/builtins.h"
#include "schedulers/grid/heaviest.h"
#include "schedulers/toolkit/list_run.h"
#include "schedulers/toolkit/pace.h"
#include "schedulers/toolkit/run.h"

enum { EXACT, HEAVIEST_FIRST, EARLIEST_DUE };
enum { USUAL_NODES = 20000, USUAL_WORK = 5000000 };

#define CUBE_WORK 0.012 /* of the default effort, as pace.h counts it */
/* In multiples of the time to find the slots and pack them greedily. */
#define SETUP_TIME 3.0
#define CLOSING_TIME 2.0

/* Whether a child can end on time depends on where and when its ancestors run. */
static mosched_status check_tasks(mosched_run *run, bool *any_counts, mosched_error *error) {
    const mosched_graph *graph = mosched_run_problem(run)->graph;
    for (size_t task = 0; task < graph->terms.count; task++) {
        if (ms_is_worth_timing(graph, task) && mosched_graph_parent_count(graph, task)) {
            return MS_BAD(error, ms_task_place(graph, task),
                          "just-in-time cannot take task '%.300s', which has both a due time and "
                          "a parent; remove one of them, or give it weight 0",
                          mosched_graph_task_name(graph, task));
        }
        *any_counts = *any_counts || ms_is_worth_timing(graph, task);
    }
    if (!*any_counts) {
        mosched_run_warn(run, "no task has a 'due' time and a weight, so this is HEFT's schedule");
    }
    return MOSCHED_OK;
}

/* Some node of the pool is free in time, but for rounding. False if that cost it its due time. */
static bool place_in_slot(mosched_builder *builder, const ms_slot *slot) {
    const mosched_problem *problem = mosched_builder_problem(builder);
    const double due = ms_terms_of(problem->graph, slot->task).due;
    const double start = due - ms_top_duration(problem, slot->task, slot->nodes.first);
    mosched_placement best = {.start = INFINITY};
    for (size_t node = slot->nodes.first; node < slot->nodes.end && best.start > start; node++) {
        const mosched_placement tried = mosched_builder_try_from(
            builder, slot->task, node, ms_top_level(problem, node), MOSCHED_APPEND, start);
        best = tried.start < best.start ? tried : best;
    }
    mosched_builder_place(builder, best);
    return ms_is_just_in_time(best.finish, due);
}

/* In the order of time. False if one misses its due time. */
static bool place_chosen(mosched_builder *builder, const ms_packing *packing) {
    const ms_slot *slots = packing->slots->list.items;
    size_t count = 0;
    bool on_time = true;
    for (int lengthy = 0; lengthy <= 1; lengthy++) {
        for (size_t task = 0; task < packing->slots->task_count; task++) {
            const size_t slot = packing->slot_of[task];
            if (slot != MS_NONE && (slots[slot].from < slots[slot].to) == lengthy) {
                packing->order[count++] = (ms_keyed){slots[slot].from, slot};
            }
        }
    }
    ms_sort_keyed(packing->order, packing->order + count, count);
    for (size_t i = 0; i < count; i++) {
        on_time = place_in_slot(builder, &slots[packing->order[i].index]) && on_time;
    }
    return on_time;
}

typedef struct planner {
    mosched_run *run;
    const size_t *order; /* HEFT's */
    ms_packing packing;
    double ceiling;       /* of the weight; NaN unless the method is exact */
    double placed_weight; /* of the packing that the builder holds; negative if there is none */
    bool on_time;         /* all of that packing's tasks are */
} planner;

/* A packing only gives way to a heavier one, so its weight tells if it is placed already. */
static void place_all(planner *p) {
    mosched_builder *builder = mosched_run_builder(p->run);
    if (p->placed_weight == p->packing.weight) {
        return;
    }
    p->placed_weight = p->packing.weight;
    mosched_builder_clear(builder);
    p->on_time = place_chosen(builder, &p->packing);
    for (size_t i = 0; i < p->packing.slots->task_count; i++) {
        if (p->packing.slot_of[p->order[i]] == MS_NONE) {
            mosched_builder_place(
                builder, mosched_builder_earliest_finish(builder, p->order[i], MOSCHED_INSERT));
        }
    }
}

/* A node takes time in proportion to the slots, and the first about to their cube. */
static mosched_status fit_effort(mosched_run *run, size_t slots, mosched_error *error) {
    if (!ms_run_has_default_effort(run)) {
        return MOSCHED_OK;
    }
    if (slots * USUAL_NODES > USUAL_WORK) {
        mosched_run_effort(run)->allowed = USUAL_WORK / slots;
    }
    const ms_pace pace = {run, "its linear programs have a column for each place to end on time",
                          .advice = "set 'seconds' or 'method: heaviest-first'", .is_vague = true};
    const double count = (double)slots;
    return ms_pace_afford(&pace, CUBE_WORK * count * count * count, error);
}

/* Holds back the time to finish, which it learns by placing the greedy packing. The solver cannot
 * be stopped while it is set up, so it does not begin unless there is time for that too. Both
 * grow with the slots, as the time so far has. */
static void fit_time(planner *p) {
    mosched_effort *effort = mosched_run_effort(p->run);
    if (isinf(effort->seconds)) {
        return;
    }
    const double packing = ms_effort_elapsed(effort);
    place_all(p);
    const double so_far = ms_effort_elapsed(effort);
    effort->reserve = so_far - packing + CLOSING_TIME * packing;
    if (so_far + SETUP_TIME * packing + effort->reserve > effort->seconds) {
        effort->reserve = effort->seconds;
    }
}

static mosched_status choose(planner *p, ms_arena *arena, mosched_error *error) {
    const int method = (int)mosched_options_number(mosched_run_options(p->run), "method", EXACT);
    ms_packing_fill(&p->packing, method == EARLIEST_DUE ? ms_earliest_due_first : ms_heaviest_first,
                    NULL);
    if (method != EXACT) {
        return MOSCHED_OK;
    }
    ms_packing spare = ms_packing_create(p->packing.slots, arena);
    MS_TRY(arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK);
    ms_packing_fill(&spare, ms_earliest_due_first, NULL);
    ms_packing_keep_better(&p->packing, &spare);
    if (!ms_packing_is_complete(&p->packing)) { /* else the search ends before it begins */
        MS_TRY(fit_effort(p->run, p->packing.slots->list.count, error));
        fit_time(p);
    }
    return ms_pack_heaviest(&p->packing, spare, mosched_run_effort(p->run), &p->ceiling, error);
}

/* `is_heaviest` tells if the weight is proven. */
static mosched_status build(mosched_run *run, const ms_slots *slots, ms_arena *arena,
                            bool *is_heaviest, mosched_error *error) {
    planner p = {.run = run,
                 .packing = ms_packing_create(slots, arena),
                 .ceiling = NAN,
                 .placed_weight = -1};
    MS_TRY(arena->failed ? MS_NO_MEMORY(error) : ms_run_order(run, NULL, &p.order, error));
    MS_TRY(choose(&p, arena, error));
    if (p.ceiling > p.packing.weight) {
        mosched_run_warn(run,
                         "it stopped at its cap on branch-and-bound nodes or on time, with a "
                         "weight of %s where up to %s may be possible; raise 'evaluations' or "
                         "'seconds'",
                         ms_rounded(p.packing.weight, 9).text, ms_rounded(p.ceiling, 9).text);
    }
    place_all(&p);
    if (!p.on_time) {
        mosched_run_warn(run, "many runs in a row overlap by a hair, which made one miss its due "
                              "time; give the times with all their digits");
    }
    *is_heaviest = p.on_time && p.ceiling == p.packing.weight;
    return MOSCHED_OK;
}

/* A proof is of the whole front. For a schedule that breaks a limit, it would say that all do. */
static mosched_status propose(mosched_run *run, bool is_heaviest, mosched_error *error) {
    const mosched_problem *problem = mosched_run_problem(run);
    MS_TRY(mosched_run_propose_built(run, mosched_run_builder(run), error));
    if (!is_heaviest || !ms_run_meets_limits(run)) {
        return MOSCHED_OK;
    }
    if (problem->objective_count == 1 && problem->objectives[0] == MOSCHED_JUST_IN_TIME_WEIGHT) {
        mosched_run_prove(run);
    } else {
        mosched_run_warn(run, "no schedule has more just_in_time_weight, but the status is "
                              "'optimal' only where that is the one objective");
    }
    return MOSCHED_OK;
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    bool any_counts = false;
    bool is_heaviest = false;
    MS_TRY(check_tasks(run, &any_counts, error));
    ms_arena arena = {0};
    ms_slots slots;
    mosched_status status = ms_slots_find(mosched_run_problem(run), &slots, error);
    if (status == MOSCHED_OK) {
        status = build(run, &slots, &arena, &is_heaviest, error);
    }
    ms_slots_free(&slots);
    ms_arena_free(&arena);
    return status == MOSCHED_OK ? propose(run, any_counts && is_heaviest, error) : status;
}

static const mosched_option OPTIONS[] = {
    {"method", "how to choose the tasks that end on time; the last two are greedy",
     MOSCHED_OPTION_CHOICE, "exact", .choices = MS_KEYS("exact", "heaviest-first", "earliest-due")},
    {"evaluations", "the most branch-and-bound nodes; up to 20,000 unless seconds is given",
     MOSCHED_OPTION_INTEGER, .low = 1, .high = MS_LARGEST_WHOLE},
    {"seconds", "the most wall time to take; results then vary from run to run",
     MOSCHED_OPTION_DURATION, .low = 1e-6, .high = 1e9},
    MS_PATIENT_WITHOUT_PRESET,
};

const mosched_scheduler ms_just_in_time = {
    .descriptor = {MOSCHED_SCHEDULER("just-in-time", MOSCHED_FEATURE_GRAPHS),
                   .summary = "the most weight of tasks that end exactly when due, with a proof",
                   MOSCHED_OPTIONS(OPTIONS)},
    .schedule = schedule,
    .evaluations = USUAL_NODES,
};
