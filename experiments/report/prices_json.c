/* A market's outcome as JSON. */
#include "core/text/writer.h"
#include "experiments/report/prices.h"

static const char *type_name(const ms_market *market, size_t type) {
    return market->listed->platform->types[type].name;
}

static void write_by_type(ms_json *json, const char *key, const ms_market *market,
                          const double *numbers) {
    ms_json_open(json, key, MS_JSON_ONE_LINE_MAP);
    for (size_t i = 0; i < market->listed->platform->type_count; i++) {
        ms_json_number(json, type_name(market, i), numbers[i]);
    }
    ms_json_close(json);
}

static void write_sellers(ms_json *json, const ms_market *market) {
    ms_json_number(json, "price_sensitivity", market->sellers->game.sensitivity);
    ms_json_open(json, "sellers", MS_JSON_MAP);
    for (size_t i = 0; i < market->listed->platform->type_count; i++) {
        const ms_product *product = ms_product_of(market, i);
        if (product) {
            ms_json_open(json, type_name(market, i), MS_JSON_ONE_LINE_MAP);
            ms_json_string(json, "owner", market->sellers->owners[product->owner]);
            ms_json_number(json, "cost", product->cost);
            ms_json_number(json, "quality", product->quality);
            ms_json_number(json, "share", product->share);
            ms_json_number(json, "profit", ms_product_profit(product));
            ms_json_close(json);
        }
    }
    ms_json_close(json);
}

static void write_user(ms_json *json, const ms_market *market, size_t index) {
    static const char *const keys[] = {"values", "bids", "shares", "nodes"};
    const ms_auction *game = &market->users->game;
    const ms_user *user = &market->users->items[index];
    ms_json_open(json, user->name, MS_JSON_MAP);
    ms_json_number(json, "budget", user->budget);
    ms_json_number(json, "allowance", game->allowances[index]);
    for (size_t key = 0; key < MS_COUNT(keys); key++) {
        ms_json_open(json, keys[key], MS_JSON_ONE_LINE_MAP);
        for (size_t i = 0; i < game->lot_count; i++) {
            const ms_claim *claim = ms_claim_of(game, index, i);
            const double numbers[] = {user->values[i], claim->bid, claim->share,
                                      (double)user->nodes[i]};
            ms_json_number(json, type_name(market, i), numbers[key]);
        }
        ms_json_close(json);
    }
    ms_json_flag(json, "stranded", user->is_stranded);
    ms_json_close(json);
}

static void write_users(ms_json *json, const ms_market *market) {
    ms_json_number(json, "efficiency_loss", ms_auction_efficiency_loss(&market->users->game));
    ms_json_open(json, "users", MS_JSON_MAP);
    for (size_t i = 0; i < market->users->game.bidder_count; i++) {
        write_user(json, market, i);
    }
    ms_json_close(json);
}

void ms_prices_write_json(const ms_market *market, ms_text *out) {
    ms_json json = {.out = out};
    ms_json_open(&json, NULL, MS_JSON_MAP);
    ms_json_string(&json, "game", market->pricing->game->name);
    ms_json_flag(&json, "converged", market->certificate.converged);
    ms_json_number(&json, "max_gain", market->certificate.max_gain);
    write_by_type(&json, "prices", market, market->prices);
    write_by_type(&json, "listed_prices", market, market->listed_prices);
    (market->users ? write_users : write_sellers)(&json, market);
    ms_json_close(&json);
}
