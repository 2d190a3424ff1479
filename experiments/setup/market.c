/* Which markets an experiment has: one for each platform and pricing and, where users bid, budget.
 */
#include "experiments/setup/market.h"

#include "core/text/fields.h"

bool ms_same_platform(const ms_platform_choice *a, const ms_platform_choice *b) {
    ms_digest digests[] = {ms_digest_start(), ms_digest_start()};
    ms_platform_digest(a->platform, &digests[0]);
    ms_platform_digest(b->platform, &digests[1]);
    return ms_equal(ms_digest_hash(&digests[0]).hex, ms_digest_hash(&digests[1]).hex);
}

static bool same_rule(const ms_limit_rule *a, const ms_limit_rule *b) {
    return a->form == b->form && (a->form == MS_LIMIT_NONE || a->number == b->number);
}

/* From the document, since the platform's price per second does not give them back exactly. */
static mosched_status read_listed_prices(const ms_market *market, mosched_error *error) {
    const ms_value *types = ms_value_get(&market->listed->document, "node_types");
    for (size_t i = 0; i < types->count; i++) {
        MS_TRY(ms_get_number(&types->items[i], "price", MS_NOT_NEGATIVE(MS_MONEY_PER_HOUR),
                             &market->listed_prices[i], error));
        market->prices[i] = market->listed_prices[i];
    }
    return MOSCHED_OK;
}

/* The budget may be swept by itself, or with all the constraints. */
static const ms_swept *budget_sweeps(ms_arena *arena, const ms_goal *goal) {
    const ms_swept *own = ms_swept_join(arena, goal->choice.swept, "constraints.budget", NULL);
    for (const ms_swept *swept = goal->choice.swept; !own && swept; swept = swept->next) {
        if (ms_equal(swept->column, "constraints")) {
            return ms_swept_join(arena, swept, "constraints", NULL);
        }
    }
    return own;
}

static mosched_status open_market(ms_experiment *e, const ms_platform_choice *platform,
                                  const ms_pricing *pricing, const ms_goal *goal,
                                  ms_market **market, mosched_error *error) {
    const size_t types = platform->platform->type_count;
    const ms_swept *own =
        ms_swept_join(&e->arena, pricing->swept, "",
                      pricing->game->has_users ? budget_sweeps(&e->arena, goal) : NULL);
    const ms_market fresh = {.choice = {platform->choice.label,
                                        ms_swept_join(&e->arena, platform->choice.swept, "", own)},
                             .listed = platform,
                             .pricing = pricing,
                             .budget = &goal->limits[MS_LIMIT_BUDGET],
                             .listed_prices = MS_NEW(&e->arena, double, types),
                             .prices = MS_NEW(&e->arena, double, types)};
    *market = ms_arena_copy(&e->arena, &fresh, 1, sizeof fresh);
    if (e->arena.failed || !MS_PUSH(e->markets, *market)) {
        return MS_NO_MEMORY(error);
    }
    MS_TRY(read_listed_prices(*market, error));
    return pricing->game->play(e, *market, error);
}

mosched_status ms_market_for(ms_experiment *experiment, const ms_platform_choice *platform,
                             const ms_pricing *pricing, const ms_goal *goal, ms_market **market,
                             mosched_error *error) {
    const ms_platform_choice *first = experiment->platforms.items;
    /* Workloads that each got the same platform by default meet in one market. */
    if (platform->reason && ms_same_platform(platform, first)) {
        platform = first;
    }
    ms_platform_choice *host = &experiment->platforms.items[platform - first];
    if (!host->markets) {
        host->markets = MS_NEW(&experiment->arena, ms_market *, experiment->pricings.count);
    }
    if (!host->markets) {
        return MS_NO_MEMORY(error);
    }
    ms_market **slot = &host->markets[pricing - experiment->pricings.items];
    while (*slot && pricing->game->has_users &&
           !same_rule((*slot)->budget, &goal->limits[MS_LIMIT_BUDGET])) {
        slot = &(*slot)->sibling;
    }
    MS_TRY(*slot ? MOSCHED_OK : open_market(experiment, host, pricing, goal, slot, error));
    *market = *slot;
    return MOSCHED_OK;
}

mosched_status ms_market_check(const ms_market *market, mosched_error *error) {
    if (market->certificate.converged) {
        return MOSCHED_OK;
    }
    return MS_FAIL(error, MOSCHED_FAILED, market->pricing->document.place,
                   "the %s game on %.200s did not converge: its max_gain is %s; either max_rounds "
                   "(%zu) is too low, or its figures are too extreme for double precision",
                   market->pricing->game->name, market->choice.label,
                   ms_rounded(market->certificate.max_gain, 3).text, market->pricing->max_rounds);
}
