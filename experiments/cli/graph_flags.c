/* What the commands that read or write a single workload share. */
#include "core/text/fields.h"
#include "experiments/cli/cli.h"
#include "experiments/setup/file_kind.h"
#include "experiments/store/graph_file.h"

const cli_flag cli_reading_flags[] = {
    {"--flop-rate", "R", "the flops a second at speed 1, for work in flops; such as 2Gflop/s",
     "workloads.flop_rate"},
    {"--edges", "FILE", "a CSV matrix or list of edges, for a CSV of tasks", "workloads.edges"},
    {"--columns", "MAP",
     "a CSV's own names, such as '{task: Step, work: Secs}'; or sacct's --format",
     "workloads.columns"},
    {"--machines", "N", "the width of an ETC matrix that has no header", "workloads.machines"},
    {"--from", "T", "a log's jobs submitted from then on, such as 30d, +30d or 2021-07-02",
     "workloads.from"},
    {"--to", "T", "and before then; +7d is a week after the start", "workloads.to"},
    {"--load", "X", "multiplies a log's load, by moving its submit times", "workloads.load"},
    {"--processors", "N", "the size of a log's machine, whatever the log says",
     "workloads.processors"},
    {"--overruns", "WHAT", "cut (the default) or keep the jobs that outrun their estimates",
     "workloads.overruns"},
    {"--dependencies", "HOW", "wait (the default), feedback or ignore, for a log's preceding jobs",
     "workloads.dependencies"},
    {0},
};

const cli_flag cli_writing_flags[] = {
    {"--out", "FILE",
     "where to write it: .json (WfFormat), .dot, .yaml (native) or .swf; .gz works", NULL},
    {"--format", "NAME", "native, wfformat, dot or swf, whatever the extension", NULL},
    {0},
};

mosched_status cli_read_workload(cli_call *call, const char *format, bool keep_flops,
                                 ms_workload *workload, mosched_error *error) {
    ms_value settings = ms_value_map(MS_NOWHERE);
    if (format) {
        settings =
            ms_value_with(&call->arena, &settings, "format", ms_value_string(format, MS_NOWHERE));
    }
    for (size_t i = 0; i < call->given_count; i++) {
        ms_override override;
        ms_value value;
        if (call->given[i].flag->sets) {
            MS_TRY(cli_override_of(call, &call->given[i], &override, error));
            MS_TRY(ms_override_value(&override, &call->arena, &value, error));
            settings = ms_value_with(&call->arena, &settings, strchr(override.key, '.') + 1, value);
        }
    }
    const ms_read_request request = {
        .path = call->operands[0], .settings = &settings, .keep_flops = keep_flops};
    MS_TRY(call->arena.failed ? MS_NO_MEMORY(error) : MOSCHED_OK);
    return ms_blame_experiment(
        request.path, ms_workload_read(call->registry, &request, call->notes, workload, error),
        error);
}

mosched_status cli_write_workload(cli_call *call, ms_workload *workload, mosched_error *error) {
    const char *path = cli_value(call, "--out");
    const ms_workload_format *format = NULL;
    mosched_status status = ms_workload_format_for(workload, cli_value(call, "--format"),
                                                   path ? path : "", &format, error);
    if (status == MOSCHED_OK && path) {
        status = ms_workload_save(workload, format, path, error);
    } else if (status == MOSCHED_OK) {
        ms_workload_write(workload, format, &call->out);
    }
    ms_workload_free(workload);
    return status;
}
