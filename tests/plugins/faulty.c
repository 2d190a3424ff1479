/* Schedulers for the tests of plugins: one that overlaps tasks, and one that shows its options. */
#include <mosched/mosched.h>

static mosched_status overlap(mosched_run *run, mosched_error *error) {
    const mosched_problem *problem = mosched_run_problem(run);
    mosched_schedule *schedule = NULL;
    mosched_status status = mosched_schedule_create(problem, &schedule, error);
    for (uint32_t task = 0;
         status == MOSCHED_OK && task < mosched_graph_task_count(mosched_problem_graph(problem));
         task++) {
        status = mosched_schedule_add(schedule, (mosched_step){task, 0, 0}, 0, error);
    }
    if (status == MOSCHED_OK) {
        status = mosched_run_propose(run, schedule, error);
    }
    mosched_schedule_free(schedule);
    return status;
}

static mosched_status echo(mosched_run *run, mosched_error *error) {
    const mosched_options *options = mosched_run_options(run);
    const size_t *chosen = NULL;
    const size_t count = mosched_options_choices(options, "colours", &chosen);
    mosched_run_warn(run, "%zu colours from number %zu, offset %g, table %s", count, chosen[0],
                     mosched_options_number(options, "offset", 0),
                     mosched_options_text(options, "table"));
    return mosched_run_list(run, NULL, NULL, NULL, error);
}

static const char *const COLOURS[] = {"red", "green", "blue", NULL};

static const mosched_option OPTIONS[] = {
    {"colours", "some colours", MOSCHED_OPTION_CHOICES, "red", .choices = COLOURS},
    {"offset", "any number", MOSCHED_OPTION_REAL, .low = -10},
    {"table", "a file", MOSCHED_OPTION_PATH, .required = true},
};

static const mosched_scheduler overlapper = {
    .descriptor = {MOSCHED_SCHEDULER("overlapper", MOSCHED_FEATURE_GRAPHS), .summary = ""},
    .schedule = overlap};

static const mosched_scheduler echoer = {
    .descriptor = {MOSCHED_SCHEDULER("echo", MOSCHED_FEATURE_GRAPHS), .summary = "",
                   MOSCHED_OPTIONS(OPTIONS)},
    .schedule = echo};

MOSCHED_PLUGIN(&overlapper.descriptor, &echoer.descriptor);
