/* An experiment's `pricing`. Playing one on a platform gives a market, and with it the priced
 * platforms that the cases then use like any other. */
#ifndef MS_SETUP_MARKET_H
#define MS_SETUP_MARKET_H

#include "core/model/platform.h"
#include "experiments/setup/experiment.h"
#include "game/market/auction.h"
#include "game/market/bertrand.h"

#define MS_MARKET_EXTREME 1e30 /* the largest quality, sensitivity or value */

typedef struct ms_game {
    const char *name;
    const char *const *keys;
    bool has_users; /* the workloads bid, so the market depends on all of them and on the budget */
    /* Fills the market's prices and certificate, and its sellers or users. */
    mosched_status (*play)(ms_experiment *experiment, ms_market *market, mosched_error *error);
} ms_game;

extern const ms_game ms_bertrand_game, ms_proportional_share_game;

/* The bertrand game. Only a type that has nodes is a product. */
typedef struct ms_sellers {
    ms_bertrand game;
    size_t *product_of;  /* by type; may be MS_NONE */
    const char **owners; /* their names */
} ms_sellers;

typedef struct ms_user {
    const char *name;
    const ms_workload_choice *workload; /* NULL if the experiment has none */
    const ms_value *entry;              /* in `users`; may be NULL */
    ms_limit_rule budget_rule;
    double budget;    /* NaN if there is none */
    double *values;   /* of a node-hour, by type */
    size_t *nodes;    /* by type */
    bool is_stranded; /* its nodes cannot run its workload */
} ms_user;

/* The proportional-share game. A lot is all the nodes of a type for an hour. */
typedef struct ms_users {
    ms_auction game;
    ms_user *items; /* the bidders */
} ms_users;

struct ms_market {
    ms_choice choice; /* the platform's, with the sweeps of the pricing and of a budget that bids */
    const ms_platform_choice *listed;
    const ms_pricing *pricing;
    const ms_limit_rule *budget;    /* of the users that have none of their own */
    double *listed_prices, *prices; /* per node-hour, by type */
    ms_market_certificate certificate;
    ms_sellers *sellers; /* one of these two is NULL */
    ms_users *users;
    ms_platform_choice *offers; /* one, or one for each user; NULL until the cases need them */
    ms_market *sibling;         /* the same platform and pricing with another budget */
};

/* pricing.c: `game` stays NULL where the listed prices hold. */
mosched_status ms_pricing_read(const ms_variant *variant, ms_pricing *pricing,
                               mosched_error *error);
/* The index of the node type with this name. */
mosched_status ms_type_find(const mosched_platform *platform, const char *name, ms_place place,
                            size_t *type, mosched_error *error);
/* Reads a map from node types to numbers. It may be NULL; types that it lacks keep their number. */
mosched_status ms_read_by_type(const ms_value *map, const mosched_platform *platform,
                               ms_quantity quantity, const char *what, double *numbers,
                               mosched_error *error);

/* market.c: plays the game, unless the experiment holds that market already. */
mosched_status ms_market_for(ms_experiment *experiment, const ms_platform_choice *platform,
                             const ms_pricing *pricing, const ms_goal *goal, ms_market **market,
                             mosched_error *error);
bool ms_same_platform(const ms_platform_choice *a, const ms_platform_choice *b);
/* Fails unless the market is in equilibrium. */
mosched_status ms_market_check(const ms_market *market, mosched_error *error);

/* offers.c: the platform as this workload gets it; NULL, with a warning, for a stranded user. */
mosched_status ms_market_offer(ms_experiment *experiment, ms_market *market,
                               const ms_workload_choice *workload, mosched_notes *notes,
                               const ms_platform_choice **offer, mosched_error *error);
void ms_market_free(const ms_market *market);

/* valuation.c: what a user's workload and budget say. Fills the user's budget and default values,
 * and its hourly allowance. */
mosched_status ms_user_appraise(ms_user *user, const mosched_platform *platform, double *allowance,
                                mosched_error *error);
/* True if every task can run on one of the user's nodes. */
bool ms_user_can_run(const ms_user *user, const mosched_platform *platform);

/* NULL unless that type is sold in a bertrand game. */
static inline const ms_product *ms_product_of(const ms_market *market, size_t type) {
    const size_t index = market->sellers ? market->sellers->product_of[type] : MS_NONE;
    return index == MS_NONE ? NULL : &market->sellers->game.products[index];
}

/* NULL unless the market has users. */
static inline ms_user *ms_user_of(const ms_market *market, const ms_experiment *experiment,
                                  const ms_workload_choice *workload) {
    return market->users ? &market->users->items[workload - experiment->workloads.items] : NULL;
}

#endif
