/* The proportional-share game, from `pricing`, a platform and the workloads. */
#include "core/text/fields.h"
#include "experiments/setup/market.h"
#include "game/market/apportion.h"

static mosched_status check_workloads(const ms_experiment *e, const ms_market *market,
                                      mosched_error *error) {
    const ms_place place = market->pricing->document.place;
    for (size_t i = 1; i < e->workloads.count; i++) {
        const ms_workload_choice *workload = &e->workloads.items[i];
        if (workload->choice.label == workload[-1].choice.label) {
            return MS_BAD(error, place,
                          "each workload is one user, so %.200s of '%.200s' cannot be swept; "
                          "choose it with --set, or list each as a workload",
                          workload->choice.swept->column, workload->choice.label);
        }
        if (workload->platform != MS_NONE &&
            !ms_same_platform(&e->platforms.items[workload->platform], e->platforms.items)) {
            return MS_BAD(error, place,
                          "the users share one platform, but '%.200s' and '%.200s' get different "
                          "ones by default; name one with 'platform:'",
                          e->workloads.items->choice.label, workload->choice.label);
        }
    }
    return MOSCHED_OK;
}

/* The users are the workloads or, where there are none, the entries. */
static mosched_status name_users(const ms_experiment *e, const ms_value *entries, ms_user *users,
                                 mosched_error *error) {
    const ms_value *workloads = ms_value_item(&e->resolved, "workloads");
    for (size_t i = 0; i < e->workloads.count; i++) {
        users[i].workload = &e->workloads.items[i];
        users[i].name = users[i].workload->choice.label;
    }
    for (size_t i = 0; entries && i < entries->count; i++) {
        const ms_value *entry = &entries->items[i];
        size_t index = i;
        if (e->workloads.count) {
            MS_TRY(ms_workload_find(workloads, entry->key, entry->place, &index, error));
        } else {
            users[i].name = entry->key;
        }
        if (users[index].entry) {
            return MS_BAD(error, entry->place, "the user '%.300s' is given twice",
                          users[index].name);
        }
        users[index].entry = ms_value_get(entries, entry->key);
    }
    return MOSCHED_OK;
}

static mosched_status read_budget(const ms_market *market, ms_user *user, mosched_error *error) {
    const ms_value *own = ms_value_get(user->entry, "budget");
    if (own && !user->workload) {
        return MS_BAD(error, own->place,
                      "a budget is for a workload, and there is none; give '%.200s' an "
                      "'allowance' per hour instead",
                      user->name);
    }
    user->budget = NAN;
    user->budget_rule = user->workload ? *market->budget : (ms_limit_rule){.form = MS_LIMIT_NONE};
    return own ? ms_limit_read(own, &MS_LIMITS[MS_LIMIT_BUDGET], &user->budget_rule, error)
               : MOSCHED_OK;
}

static mosched_status read_values(const ms_market *market, const ms_user *user,
                                  mosched_error *error) {
    const ms_quantity range = MS_BETWEEN(MS_MONEY_PER_HOUR, 0, MS_MARKET_EXTREME);
    const mosched_platform *platform = market->listed->platform;
    const ms_value *values = ms_value_get(user->entry, "values");
    if (!values && isnan(user->budget)) {
        return MS_BAD(error, (user->entry ? user->entry : &market->pricing->document)->place,
                      "the user '%.300s' has nothing to bid by; %s", user->name,
                      user->workload ? "set constraints.budget, or its 'budget' or 'values' in "
                                       "pricing.users"
                                     : "give it 'values'");
    }
    if (!values || values->kind != MS_VALUE_SCALAR) {
        return ms_read_by_type(values, platform, range, "values", user->values, error);
    }
    for (size_t i = 0; i < platform->type_count; i++) {
        MS_TRY(ms_read_number(values, range, "values", &user->values[i], error));
    }
    return MOSCHED_OK;
}

static mosched_status read_user(const ms_market *market, size_t index, double *allowance,
                                mosched_error *error) {
    const mosched_platform *platform = market->listed->platform;
    ms_user *user = &market->users->items[index];
    *allowance = INFINITY;
    MS_TRY(ms_expect_keys(user->entry, MS_KEYS("budget", "values", "allowance"), "a user", error));
    MS_TRY(read_budget(market, user, error));
    if (user->budget_rule.form != MS_LIMIT_NONE) {
        MS_TRY(ms_user_appraise(user, platform, allowance, error));
    }
    MS_TRY(read_values(market, user, error));
    for (size_t i = 0; i < platform->type_count; i++) {
        ms_claim_of(&market->users->game, index, i)->value =
            user->values[i] * (double)platform->types[i].count;
    }
    return ms_get_number(user->entry, "allowance", MS_NOT_NEGATIVE(MS_MONEY_PER_HOUR), allowance,
                         error);
}

static mosched_status read_users(ms_experiment *e, ms_market *market, const ms_value *entries,
                                 size_t count, mosched_error *error) {
    const size_t types = market->listed->platform->type_count;
    double *allowances = MS_NEW(&e->arena, double, count);
    double *values = MS_NEW(&e->arena, double, types *count);
    size_t *nodes = MS_NEW(&e->arena, size_t, types * count);
    const ms_users users = {.game = {.lots = MS_NEW(&e->arena, ms_lot, types),
                                     .claims = MS_NEW(&e->arena, ms_claim, types * count),
                                     .allowances = allowances,
                                     .lot_count = types,
                                     .bidder_count = count},
                            .items = MS_NEW(&e->arena, ms_user, count)};
    market->users = ms_arena_copy(&e->arena, &users, 1, sizeof users);
    MS_TRY(e->arena.failed ? MS_NO_MEMORY(error) : name_users(e, entries, users.items, error));
    for (size_t i = 0; i < count; i++) {
        users.items[i].values = &values[i * types];
        users.items[i].nodes = &nodes[i * types];
        MS_TRY(read_user(market, i, &allowances[i], error));
    }
    return MOSCHED_OK;
}

static mosched_status hold_auction(ms_market *market, mosched_error *error) {
    const mosched_platform *platform = market->listed->platform;
    const ms_auction *game = &market->users->game;
    ms_user *users = market->users->items;
    for (size_t i = 0; i < game->lot_count; i++) {
        game->lots[i].floor = market->listed_prices[i] * (double)platform->types[i].count;
    }
    MS_TRY(ms_auction_solve(game, market->pricing->max_rounds, error));
    market->certificate = ms_auction_certify(game);
    for (size_t i = 0; i < game->lot_count; i++) {
        const size_t count = platform->types[i].count;
        if (game->lots[i].price > game->lots[i].floor) {
            market->prices[i] = game->lots[i].price / (double)count;
        }
        MS_TRY(ms_apportion(game, i, count, users->nodes, error));
    }
    for (size_t i = 0; i < game->bidder_count; i++) {
        users[i].is_stranded = users[i].workload && !ms_user_can_run(&users[i], platform);
    }
    return MOSCHED_OK;
}

static mosched_status play(ms_experiment *experiment, ms_market *market, mosched_error *error) {
    const ms_value *entries = ms_value_get(&market->pricing->document, "users");
    MS_TRY(entries ? ms_expect(entries, MS_VALUE_MAP, "users", error) : MOSCHED_OK);
    MS_TRY(check_workloads(experiment, market, error));
    const size_t listed = entries ? entries->count : 0;
    const size_t count = experiment->workloads.count ? experiment->workloads.count : listed;
    if (!count) {
        return MS_BAD(error, market->pricing->document.place,
                      "no one bids: the experiment needs 'workloads', or pricing needs 'users'");
    }
    MS_TRY(read_users(experiment, market, entries, count, error));
    return hold_auction(market, error);
}

static const char *const KEYS[] = {"game", "users", "max_rounds", NULL};

const ms_game ms_proportional_share_game = {
    .name = "proportional-share", .keys = KEYS, .has_users = true, .play = play};
