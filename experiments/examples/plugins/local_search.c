/* A search as a plugin: Pareto local search. It starts from HEFT's schedule, and again and again
 * moves one task of a schedule in its archive to another node and level.
 *
 *     cc -shared -fPIC -O2 local_search.c $(pkg-config --cflags --libs mosched) -o local_search.so
 *     mosched run workflow.json --plugin local_search.so --scheduler local-search,nsga2
 */
#include <string.h>

#include <mosched/mosched.h>

static mosched_placement earliest_finish(mosched_builder *builder, size_t task, void *context) {
    (void)context;
    return mosched_builder_earliest_finish(builder, task, MOSCHED_INSERT);
}

static mosched_status start_from_heft(mosched_run *run, size_t tasks, mosched_step *plan,
                                      mosched_error *error) {
    const mosched_problem *problem = mosched_run_problem(run);
    double *ranks = mosched_run_alloc(run, tasks, sizeof *ranks);
    size_t *order = mosched_run_alloc(run, tasks, sizeof *order);
    if (!ranks || !order) {
        return MOSCHED_NO_MEMORY;
    }
    mosched_upward_ranks(problem, ranks);
    const mosched_status status = mosched_order_by_priority(problem, ranks, order, error);
    if (status == MOSCHED_OK) {
        mosched_builder_fill(mosched_run_builder(run), order, earliest_finish, NULL);
        memcpy(plan, mosched_builder_plan(mosched_run_builder(run)), tasks * sizeof *plan);
    }
    return status;
}

static size_t below(mosched_random *random, size_t bound) {
    return mosched_random_below(random, (uint32_t)bound);
}

static void move(const mosched_problem *problem, mosched_step *step, mosched_random *random) {
    const mosched_platform *platform = mosched_problem_platform(problem);
    const size_t node = below(random, mosched_platform_node_count(platform));
    if (mosched_problem_can_run(problem, step->task, node)) {
        step->node = (uint16_t)node;
    }
    step->level = (uint16_t)below(random, mosched_platform_level_count(platform, step->node));
}

static mosched_status search(mosched_run *run, mosched_archive *archive, mosched_error *error) {
    const mosched_problem *problem = mosched_run_problem(run);
    const size_t tasks = mosched_graph_task_count(mosched_problem_graph(problem));
    mosched_random random = mosched_random_seeded(mosched_run_seed(run), 0);
    mosched_step *plan = mosched_run_alloc(run, tasks, sizeof *plan);
    mosched_status status = plan ? start_from_heft(run, tasks, plan, error) : MOSCHED_NO_MEMORY;
    while (status == MOSCHED_OK) {
        const mosched_metrics *metrics = mosched_evaluate_plan(mosched_run_evaluator(run), plan);
        status = mosched_archive_offer(archive, plan, metrics, error);
        mosched_effort_spend(mosched_run_effort(run), 1);
        mosched_run_trace(run, archive);
        if (status != MOSCHED_OK || !mosched_effort_left(mosched_run_effort(run))) {
            break;
        }
        const size_t member = below(&random, mosched_archive_count(archive));
        memcpy(plan, mosched_archive_plan(archive, member), tasks * sizeof *plan);
        move(problem, &plan[below(&random, tasks)], &random);
    }
    return status == MOSCHED_OK ? mosched_run_propose_archive(run, archive, error) : status;
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    mosched_archive *archive = NULL;
    mosched_status status =
        mosched_archive_create(mosched_run_problem(run), mosched_run_points(run), &archive, error);
    if (status == MOSCHED_OK) {
        status = search(run, archive, error);
    }
    mosched_archive_free(archive);
    return status;
}

/* MOSCHED_FEATURE_SEARCH gives it the options `evaluations`, `seconds` and `points`. */
static const mosched_scheduler local_search = {
    .descriptor = {MOSCHED_SCHEDULER("local-search",
                                     MOSCHED_FEATURE_GRAPHS | MOSCHED_FEATURE_SEARCH),
                   .summary = "moves one task at a time, from HEFT's schedule on"},
    .schedule = schedule,
};

MOSCHED_PLUGIN(&local_search.descriptor);
