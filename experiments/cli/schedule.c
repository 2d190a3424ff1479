#include "core/model/schedule_csv.h"
#include "experiments/cli/cli.h"
#include "experiments/store/stored_point.h"

static mosched_status run(cli_call *call, mosched_error *error) {
    ms_stored_point point;
    const mosched_status status =
        ms_stored_point_load(call->registry, call->operands[0], call->operands[1], &point, error);
    if (status == MOSCHED_OK) {
        ms_schedule_write_csv(point.schedule, &call->out);
    }
    ms_stored_point_free(&point);
    return status;
}

const cli_command cli_schedule = {
    .name = "schedule",
    .operands = {"DIR", "ID"},
    .summary = "print one point's schedule as CSV",
    .details =
        "Prints task,node,frequency,start,finish for the point with this id in DIR/fronts.csv.\n"
        "It needs only the result folder.",
    .run = run,
};
