/* ETF, Earliest Task First: Hwang, Chow, Anger and Lee 1989, "Scheduling precedence graphs in
 * systems with interprocessor communication times". Of all ready tasks on all nodes it takes the
 * pair that can start first. Ties go to the higher static level, and nodes may differ, as in hlfet.
 *
 * It takes O(v (p + t log v) + e) for t node types; on shared nodes, p counts once for each width.
 */
#include "schedulers/builtins.h"
#include "schedulers/list/start_queues.h"
#include "schedulers/toolkit/list_run.h"
#include "schedulers/toolkit/pace.h"

static mosched_status place_all(mosched_run *run, ms_start_queues *queues, mosched_error *error) {
    mosched_builder *builder = mosched_run_builder(run);
    ms_pace pace = {run, "it keeps a queue for each node and each number of cores that tasks need",
                    .advice = "use heft"};
    const size_t *ready = NULL;
    size_t last_node = MS_NONE;
    size_t queued = 0; /* the tasks that turn ready join the end of the builder's list */
    for (size_t done = 0, count = 0; (count = mosched_builder_ready(builder, &ready)); done++) {
        for (; queued < count; queued++) {
            MS_TRY(ms_start_queues_add(queues, ready[queued]) ? MOSCHED_OK : MS_NO_MEMORY(error));
        }
        const mosched_placement first = mosched_builder_earliest_start(
            builder, ms_start_queues_first(queues, last_node), MOSCHED_APPEND);
        mosched_builder_place(builder, first);
        last_node = first.step.node;
        queued--;
        pace.work = queues->work;
        MS_TRY(ms_run_goes_on(run, done) ? ms_pace_keep(&pace, done, error) : MOSCHED_CANCELLED);
    }
    return mosched_run_propose_built(run, builder, error);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    double *levels = MS_RUN_NEW(run, double, ms_task_count(mosched_run_problem(run)));
    if (!levels) {
        return MS_NO_MEMORY(error);
    }
    mosched_static_levels(mosched_run_problem(run), NULL, levels);
    ms_arena arena = {0};
    ms_start_queues queues = ms_start_queues_create(mosched_run_builder(run), levels, &arena);
    const mosched_status status =
        arena.failed ? MS_NO_MEMORY(error) : place_all(run, &queues, error);
    ms_start_queues_free(&queues);
    ms_arena_free(&arena);
    return status;
}

const mosched_scheduler ms_etf = {
    .descriptor = {MOSCHED_SCHEDULER("etf", MOSCHED_FEATURE_GRAPHS),
                   .summary = "the ready task and node that can start first",
                   .options = &MS_PATIENT, .option_count = 1},
    .schedule = schedule,
};
