#include "experiments/cli/cli.h"
#include "experiments/setup/file_kind.h"

/* Takes the one workload out of an experiment. */
static mosched_status take_workload(cli_call *call, ms_experiment *experiment,
                                    ms_workload *workload, mosched_error *error) {
    const ms_experiment_request request = {.without_schedulers = true,
                                           .only_markets = true,
                                           .only_workload = cli_value(call, "--workload")};
    MS_TRY(cli_load_experiment(call, request, experiment, error));
    if (experiment->workloads.count != 1) {
        return MS_BAD(
            error, ((ms_place){call->operands[0], 0}),
            "it has %zu workloads, with their sweeps; choose one with --workload and --set",
            experiment->workloads.count);
    }
    ms_workload_choice *only = experiment->workloads.items;
    *workload = (ms_workload){.graph = only->graph, .log = only->log};
    only->graph = NULL;
    only->log = NULL;
    return MOSCHED_OK;
}

static mosched_status read_input(cli_call *call, ms_workload *workload, mosched_error *error) {
    const char *format = cli_value(call, "--input-format");
    bool is_experiment = false;
    MS_TRY(format ? MOSCHED_OK : ms_is_experiment(call->operands[0], &is_experiment, error));
    if (!is_experiment) {
        return cli_value(call, "--set") || cli_value(call, "--workload")
                   ? MS_BAD(error, MS_NOWHERE, "--set and --workload are for an experiment")
                   : cli_read_workload(call, format, false, workload, error);
    }
    ms_experiment experiment = {0};
    const mosched_status status = take_workload(call, &experiment, workload, error);
    ms_experiment_free(&experiment);
    return status;
}

static mosched_status run(cli_call *call, mosched_error *error) {
    ms_workload workload;
    MS_TRY(read_input(call, &workload, error));
    return cli_write_workload(call, &workload, error);
}

static const cli_flag FLAGS[] = {
    {"--input-format", "NAME", "the input's format, from 'mosched list'; detected by default",
     NULL},
    {"--workload", "LABEL", "which workload, where an experiment has several", NULL},
    {"--set", "KEY=VALUE", "any key of an experiment, such as workloads.seed=2", ""},
    {0},
};

const cli_command cli_convert = {
    .name = "convert",
    .operands = {"WORKLOAD"},
    .summary = "write a workload in another format",
    .details =
        "Reads a graph in any known format, and writes it as native, WfFormat 1.5 or DOT.\n"
        "A job log is written as SWF, as it would be replayed: --from and --to take a part of it.\n"
        "WORKLOAD may be an experiment, whose workload is then written, with its workflows.\n"
        "Without --out, it goes to standard output.",
    .flags = {FLAGS, cli_writing_flags, cli_reading_flags},
    .run = run,
};
