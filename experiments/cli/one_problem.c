/* For the commands that take a single problem of an experiment. */
#include "experiments/cli/cli.h"
#include "experiments/setup/market.h"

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
    /* A market in which the user won nothing has no case. */
    const size_t markets = experiment->markets.count;
    const ms_choice *ends[] = {
        markets ? &experiment->markets.items[0]->choice : &first->platform->choice,
        markets ? &experiment->markets.items[markets - 1]->choice : &last->platform->choice};
    if (ends[0]->label != ends[1]->label) {
        return MS_BAD(error, place, "there are several platforms; choose one with --platform");
    }
    if (first->workload != last->workload) {
        return cli_refuse_sweep(call, first->workload->choice.swept, error);
    }
    if (first->platform != last->platform && first->platform->choice.swept) {
        return cli_refuse_sweep(call, first->platform->choice.swept, error);
    }
    return markets > 1 ? cli_refuse_sweep(call, ends[0]->swept, error) : MOSCHED_OK;
}

mosched_status cli_refuse_sweep(const cli_call *call, const ms_swept *swept, mosched_error *error) {
    const char *quote = strchr(swept->text, ' ') ? "'" : "";
    return MS_BAD(error, ((ms_place){call->operands[0], 0}),
                  "%.300s is swept; choose its value with --set, such as %.300s=%s%.300s%s",
                  swept->column, swept->column, quote, swept->text, quote);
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
