#include "experiments/cli/cli.h"
#include "experiments/report/prices.h"

/* The platform that the experiment names, or else that of the chosen workloads. */
static mosched_status pick_platform(const cli_call *call, const ms_experiment *e,
                                    const ms_platform_choice **picked, mosched_error *error) {
    const ms_place place = {call->operands[0], 0};
    *picked = e->platforms.items;
    if (!(*picked)->reason) {
        if ((*picked)->choice.label != e->platforms.items[e->platforms.count - 1].choice.label) {
            return MS_BAD(error, place, "there are several platforms; choose one with --platform");
        }
        return e->platforms.count > 1 ? cli_refuse_sweep(call, (*picked)->choice.swept, error)
                                      : MOSCHED_OK;
    }
    for (size_t i = 0, seen = 0; i < e->workloads.count; i++) {
        const ms_workload_choice *workload = &e->workloads.items[i];
        const ms_platform_choice *own = &e->platforms.items[workload->platform];
        if (ms_is_chosen(e, workload) && !seen++) {
            *picked = own;
        } else if (ms_is_chosen(e, workload) && !e->pricings.items->game->has_users &&
                   !ms_same_platform(own, *picked)) {
            return MS_BAD(error, place,
                          "the workloads get different platforms; choose one with --workload, "
                          "such as '%.300s'",
                          workload->choice.label);
        }
    }
    return MOSCHED_OK;
}

/* Goals that differ in anything but a bidder's budget give the same market. */
static mosched_status play(const cli_call *call, ms_experiment *e, ms_market **market,
                           mosched_error *error) {
    const ms_pricing *pricing = e->pricings.items;
    const ms_platform_choice *platform = NULL;
    if (e->pricings.count > 1) {
        return cli_refuse_sweep(call, pricing->swept, error);
    }
    if (!pricing->game) {
        return MS_BAD(error, ((ms_place){call->operands[0], 0}),
                      "no game sets the prices, so the listed ones hold; add 'pricing: {game: "
                      "bertrand}', or try --set pricing.game=bertrand");
    }
    MS_TRY(pick_platform(call, e, &platform, error));
    for (size_t i = 0; i < e->goals.count && e->markets.count <= 1; i++) {
        MS_TRY(ms_market_for(e, platform, pricing, &e->goals.items[i], market, error));
    }
    return e->markets.count > 1 ? cli_refuse_sweep(call, e->markets.items[0]->choice.swept, error)
                                : MOSCHED_OK;
}

static mosched_status price(cli_call *call, ms_experiment *experiment, mosched_error *error) {
    const ms_experiment_request request = {.without_schedulers = true,
                                           .only_markets = true,
                                           .only_workload = cli_value(call, "--workload")};
    ms_market *market = NULL;
    MS_TRY(cli_load_experiment(call, request, experiment, error));
    MS_TRY(play(call, experiment, &market, error));
    (cli_value(call, "--json") ? ms_prices_write_json : ms_prices_write)(market, &call->out);
    return ms_market_check(market, error);
}

static mosched_status run(cli_call *call, mosched_error *error) {
    ms_experiment experiment = {0};
    const mosched_status status = price(call, &experiment, error);
    ms_experiment_free(&experiment);
    return status;
}

static const cli_flag FLAGS[] = {
    CLI_JSON_FLAG,
    {"--workload", "LABEL", "whose platform, where the workloads get different ones", NULL},
    {0},
};

const cli_command cli_price = {
    .name = "price",
    .operands = {"FILE"},
    .summary = "find the equilibrium prices of an experiment's market",
    .details =
        "FILE is an experiment with 'pricing', whose game is bertrand or proportional-share.\n"
        "It prints each node type's price per hour, and max_gain: the most that any player\n"
        "could win by deviating alone. The exit status is 1 if the game did not converge.",
    .flags = {FLAGS, cli_experiment_flags, cli_reading_flags},
    .run = run,
};
