#include "core/text/writer.h"
#include "experiments/cli/cli.h"
#include "experiments/report/gap.h"

static void write_front(ms_json *json, const ms_case *c, const mosched_bound *bound) {
    ms_json_open(json, "front", MS_JSON_LIST);
    for (size_t point = 0; point < mosched_bound_point_count(bound); point++) {
        ms_json_open(json, NULL, MS_JSON_ONE_LINE_MAP);
        for (size_t i = 0; i < c->goal->objective_count; i++) {
            ms_json_number(json, mosched_metric_name(c->objectives[i]),
                           mosched_bound_point(bound, point, i));
        }
        ms_json_close(json);
    }
    ms_json_close(json);
}

static void write_json(const ms_case *c, const mosched_bound *bound, ms_text *out) {
    ms_json json = {.out = out};
    ms_json_open(&json, NULL, MS_JSON_MAP);
    for (mosched_metric metric = 0; mosched_metric_name(metric); metric++) {
        if (!isnan(mosched_bound_get(bound, metric))) {
            ms_json_number(&json, mosched_metric_name(metric), mosched_bound_get(bound, metric));
        }
    }
    ms_json_flag(&json, "infeasible", mosched_bound_is_infeasible(bound));
    for (size_t i = 0; i < MS_LIMIT_COUNT; i++) {
        if (!isnan(c->limits[i])) {
            ms_json_number(&json, MS_LIMITS[i].key, c->limits[i]);
        }
    }
    write_front(&json, c, bound);
    ms_json_close(&json);
}

static bool same_objectives(const ms_case *a, const ms_case *b) {
    return a->goal->objective_count == b->goal->objective_count &&
           memcmp(a->objectives, b->objectives, sizeof a->objectives) == 0;
}

static mosched_status check_one_goal(const cli_call *call, const ms_experiment *experiment,
                                     mosched_error *error) {
    const char *swept = cli_limits_are_swept(experiment) ? "limits" : NULL;
    for (size_t i = 1; i < experiment->cases.count; i++) {
        swept = same_objectives(experiment->cases.items, &experiment->cases.items[i])
                    ? swept
                    : "objectives";
    }
    return swept ? MS_BAD(error, ((ms_place){call->operands[0], 0}),
                          "the %s are swept; choose them with --set", swept)
                 : MOSCHED_OK;
}

static mosched_status prove(cli_call *call, ms_experiment *experiment, mosched_bound **bound,
                            mosched_error *error) {
    const ms_experiment_request request = {.without_schedulers = true,
                                           .only_workload = cli_value(call, "--workload")};
    MS_TRY(cli_load_experiment(call, request, experiment, error));
    if (ms_is_on_logs(experiment)) {
        return MS_BAD(error, ((ms_place){call->operands[0], 0}),
                      "bounds are for task graphs, and '%.300s' is a job log; 'mosched run' "
                      "compares its results with " MS_LOG_REFERENCE,
                      experiment->workloads.items->choice.label);
    }
    MS_TRY(cli_check_one_machine(call, experiment, error));
    MS_TRY(check_one_goal(call, experiment, error));
    const ms_case *c = &experiment->cases.items[0];
    MS_TRY(ms_case_bound(c,
                         cli_value(call, "--quick") ? MOSCHED_BOUND_QUICK : MOSCHED_BOUND_THOROUGH,
                         bound, error));
    if (cli_value(call, "--json")) {
        write_json(c, *bound, &call->out);
    } else {
        ms_bound_write(c, *bound, &call->out);
    }
    return MOSCHED_OK;
}

static mosched_status run(cli_call *call, mosched_error *error) {
    ms_experiment experiment = {0};
    mosched_bound *bound = NULL;
    const mosched_status status = prove(call, &experiment, &bound, error);
    mosched_bound_free(bound);
    ms_experiment_free(&experiment);
    return status;
}

static const cli_flag FLAGS[] = {
    CLI_JSON_FLAG,
    {"--workload", "LABEL", "which workload, where the experiment has several", NULL},
    {"--objectives", "A,B,...", "1 to 5 metrics; makespan,energy,hazard by default", "objectives"},
    {"--quick", NULL, "the weaker bounds that 'run' reports, in milliseconds", NULL},
    {0},
};

const cli_command cli_bound = {
    .name = "bound",
    .operands = {"FILE"},
    .summary = "prove how good a schedule within the limits can be at best",
    .details =
        "FILE is an experiment or a workload. It prints a lower bound for each objective, and\n"
        "whether the limits are impossible. --json adds an outer bound on the whole front.",
    .flags = {FLAGS, cli_experiment_flags, cli_reading_flags},
    .run = run,
};
