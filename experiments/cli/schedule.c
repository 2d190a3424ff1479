#include "core/model/schedule_csv.h"
#include "experiments/cli/cli.h"
#include "experiments/store/stored_point.h"

/* In pieces, since a long log's schedule is large. */
static mosched_status print_chunks(ms_input *input, mosched_error *error) {
    ms_span chunk;
    do {
        MS_TRY(ms_input_next(input, &chunk, error));
        MS_TRY(cli_print(chunk, error));
    } while (chunk.length);
    return MOSCHED_OK;
}

static mosched_status print_file(const char *path, mosched_error *error) {
    ms_input *input = NULL;
    MS_TRY(ms_input_open(path, UINT64_MAX, false, &input, error));
    const mosched_status status = print_chunks(input, error);
    ms_input_close(input);
    return status;
}

static mosched_status print_point(cli_call *call, ms_replay_file file, ms_stored_point *point,
                                  mosched_error *error) {
    MS_TRY(
        ms_stored_point_load(call->registry, call->operands[0], call->operands[1], point, error));
    if (point->files[file]) {
        return print_file(point->files[file], error);
    }
    if (file == MS_JOBS_FILE) {
        ms_schedule_write_csv(point->schedule, &call->out);
        return MOSCHED_OK;
    }
    return MS_BAD(error, ((ms_place){call->operands[0], 0}), "%s",
                  point->schedule
                      ? "--series and --nodes are for job logs, and this is a task graph"
                      : "this point has no series and no accounts by node; run it "
                        "with an interval, such as --set schedulers.series=1h");
}

static mosched_status run(cli_call *call, mosched_error *error) {
    const bool series = cli_value(call, "--series") != NULL;
    const bool nodes = cli_value(call, "--nodes") != NULL;
    if (series && nodes) {
        return MS_BAD(error, MS_NOWHERE, "give either --series or --nodes");
    }
    const ms_replay_file other = nodes ? MS_NODES_FILE : MS_JOBS_FILE;
    ms_stored_point point;
    const mosched_status status = print_point(call, series ? MS_SERIES_FILE : other, &point, error);
    ms_stored_point_free(&point);
    return status;
}

static const cli_flag FLAGS[] = {
    {"--series", NULL, "for a log: power, queue length and nodes awake over time", NULL},
    {"--nodes", NULL, "for a log: each node's energy, hazard, cost and time in each state", NULL},
    {0},
};

const cli_command cli_schedule = {
    .name = "schedule",
    .operands = {"DIR", "ID"},
    .summary = "print one point's schedule as CSV",
    .details =
        "Prints task,node,frequency,start,finish for the point with this id in DIR/fronts.csv.\n"
        "For a log it prints job,submit,start,finish,width,nodes,cores,frequency. It needs only "
        "the\n"
        "result folder. --series and --nodes need a run with the scheduler's option 'series'.",
    .flags = {FLAGS},
    .run = run,
};
