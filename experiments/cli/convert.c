#include "experiments/cli/cli.h"

static mosched_status run(cli_call *call, mosched_error *error) {
    ms_workload workload;
    MS_TRY(cli_read_workload(call, cli_value(call, "--input-format"), false, &workload, error));
    return cli_write_workload(call, &workload, error);
}

static const cli_flag FLAGS[] = {
    {"--input-format", "NAME", "the input's format, from 'mosched list'; detected by default",
     NULL},
    {0},
};

const cli_command cli_convert = {
    .name = "convert",
    .operands = {"WORKLOAD"},
    .summary = "write a workload in another format",
    .details =
        "Reads a graph in any known format, and writes it as native, WfFormat 1.5 or DOT.\n"
        "A job log is written as SWF, as it would be replayed: --from and --to take a part of it.\n"
        "Without --out, it goes to standard output.",
    .flags = {FLAGS, cli_writing_flags, cli_reading_flags},
    .run = run,
};
