/* A list scheduler as a plugin. Tasks go in HEFT's order, but each will wait a little for a node
 * and level that take less energy. To build it and compare it with HEFT:
 *
 *     cc -shared -fPIC -O2 example.c $(pkg-config --cflags --libs mosched) -o example.so
 *     mosched run workflow.json --plugin example.so --scheduler example,heft
 */
#include <mosched/mosched.h>

static const mosched_option OPTIONS[] = {
    {"patience", "the seconds that a task will end later in order to save a kilojoule",
     MOSCHED_OPTION_REAL, "2", .low = 0, .high = 1e6},
};

static double price(const mosched_builder *builder, mosched_placement placement,
                    const void *patience) {
    const double joules = mosched_builder_marginal(builder, placement, MOSCHED_ENERGY);
    return placement.finish + *(const double *)patience * joules / 1000;
}

/* The placement rule. */
static mosched_placement place(mosched_builder *builder, size_t task, void *patience) {
    return mosched_builder_cheapest(builder, task, MOSCHED_INSERT, MOSCHED_ALL_LEVELS, price,
                                    patience);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    const mosched_problem *problem = mosched_run_problem(run);
    const size_t tasks = mosched_graph_task_count(mosched_problem_graph(problem));
    double patience = mosched_options_number(mosched_run_options(run), "patience", 0);
    double *priorities = mosched_run_alloc(run, tasks, sizeof *priorities);
    if (!priorities) {
        return MOSCHED_NO_MEMORY;
    }
    mosched_upward_ranks(problem, priorities); /* the priority rule */
    return mosched_run_list(run, priorities, place, &patience, error);
}

static const mosched_scheduler example = {
    .descriptor = {MOSCHED_SCHEDULER("example", MOSCHED_FEATURE_GRAPHS),
                   .summary = "like HEFT, but waits a little to save energy",
                   MOSCHED_OPTIONS(OPTIONS)},
    .schedule = schedule,
};

MOSCHED_PLUGIN(&example.descriptor);
