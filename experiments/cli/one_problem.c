/* For the commands that take a single problem of an experiment. */
#include "experiments/cli/cli.h"

mosched_status cli_check_one_machine(const cli_call *call, const ms_experiment *experiment,
                                     mosched_error *error) {
    const ms_place place = {call->operands[0], 0};
    const ms_case *first = &experiment->cases.items[0];
    const ms_case *last = &experiment->cases.items[experiment->cases.count - 1];
    if (first->workload->choice.label != last->workload->choice.label) {
        return MS_BAD(error, place,
                      "there are several workloads; choose one with --workload, such as '%.300s'",
                      first->workload->choice.label);
    }
    if (first->platform->choice.label != last->platform->choice.label) {
        return MS_BAD(error, place, "there are several platforms; choose one with --platform");
    }
    if (first->workload != last->workload || first->platform != last->platform) {
        const ms_swept *swept = (first->workload != last->workload ? &first->workload->choice
                                                                   : &first->platform->choice)
                                    ->swept;
        return MS_BAD(error, place,
                      "%.300s is swept; choose its value with --set, such as %.300s=%.300s",
                      swept->column, swept->column, swept->text);
    }
    return MOSCHED_OK;
}

bool cli_limits_are_swept(const ms_experiment *experiment) {
    const ms_case *cases = experiment->cases.items;
    for (size_t i = 1; i < experiment->cases.count; i++) {
        for (size_t j = 0; j < MS_LIMIT_COUNT; j++) {
            if (cases[i].limits[j] != cases->limits[j] &&
                !(isnan(cases[i].limits[j]) && isnan(cases->limits[j]))) {
                return true;
            }
        }
    }
    return false;
}
