#include "experiments/store/price_table.h"

#include "core/text/table.h"
#include "experiments/setup/market.h"

#define HEADER                                                                                     \
    "platform,game,node_type,listed_price,price,max_gain,share,owner,quality,profit,workload,"     \
    "budget,value,bid,nodes,efficiency_loss"

static void add_name(ms_text *out, const char *name) {
    ms_text_add_char(out, ',');
    ms_csv_add_text(out, name);
}

static void add_numbers(ms_text *out, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ms_text_addf(out, ",%s", isnan(numbers[i]) ? "" : ms_exact(numbers[i]).text);
    }
}

static void add_seller(const ms_market *market, size_t type, ms_text *out) {
    const ms_product *product = ms_product_of(market, type);
    if (product) {
        add_numbers(out, &product->share, 1);
        add_name(out, market->sellers->owners[product->owner]);
        add_numbers(out, (const double[]){product->quality, ms_product_profit(product)}, 2);
    }
    ms_text_add(out, product ? ",,,,,," : ",,,,,,,,,,");
}

static void add_user(const ms_market *market, size_t index, size_t type, double loss,
                     ms_text *out) {
    const ms_user *user = &market->users->items[index];
    const ms_claim *claim = ms_claim_of(&market->users->game, index, type);
    const double numbers[] = {user->budget, user->values[type], claim->bid,
                              (double)user->nodes[type], loss};
    add_numbers(out, &claim->share, 1);
    ms_text_add(out, ",,,");
    add_name(out, user->name);
    add_numbers(out, numbers, MS_COUNT(numbers));
}

static void begin_row(const ms_market *market, size_t type, ms_text *out) {
    const double numbers[] = {market->listed_prices[type], market->prices[type],
                              market->certificate.max_gain};
    ms_csv_add_text(out, market->choice.label);
    add_name(out, market->pricing->game->name);
    add_name(out, market->listed->platform->types[type].name);
    add_numbers(out, numbers, MS_COUNT(numbers));
}

static void end_row(const ms_market *market, const ms_names *columns, ms_text *out) {
    for (size_t i = 0; i < ms_names_count(columns); i++) {
        const ms_swept *swept = market->choice.swept;
        while (swept && !ms_equal(swept->column, ms_names_get(columns, i))) {
            swept = swept->next;
        }
        add_name(out, swept ? swept->text : "");
    }
    ms_text_add_char(out, '\n');
}

static void add_market(const ms_market *market, const ms_names *columns, ms_text *out) {
    const ms_auction *auction = market->users ? &market->users->game : NULL;
    const double loss = auction ? ms_auction_efficiency_loss(auction) : NAN;
    for (size_t type = 0; type < market->listed->platform->type_count; type++) {
        for (size_t i = 0; i < (auction ? auction->bidder_count : 1); i++) {
            begin_row(market, type, out);
            if (auction) {
                add_user(market, i, type, loss, out);
            } else {
                add_seller(market, type, out);
            }
            end_row(market, columns, out);
        }
    }
}

static void add_header(const ms_experiment *experiment, ms_names *columns, ms_text *out) {
    for (size_t i = 0; i < experiment->markets.count; i++) {
        for (const ms_swept *swept = experiment->markets.items[i]->choice.swept; swept;
             swept = swept->next) {
            out->failed =
                out->failed || ms_names_add(columns, ms_span_of(swept->column)) == MS_NONE;
        }
    }
    ms_text_add(out, HEADER);
    for (size_t i = 0; i < ms_names_count(columns); i++) {
        add_name(out, ms_names_get(columns, i));
    }
    ms_text_add_char(out, '\n');
}

mosched_status ms_price_table_stage(const ms_folder *folder, const ms_experiment *experiment,
                                    mosched_error *error) {
    if (!experiment->markets.count) {
        return MOSCHED_OK;
    }
    ms_names columns = {0};
    ms_text text = {0};
    add_header(experiment, &columns, &text);
    for (size_t i = 0; i < experiment->markets.count; i++) {
        add_market(experiment->markets.items[i], &columns, &text);
    }
    ms_names_free(&columns);
    return ms_folder_stage(folder, MS_PRICES, &text, error);
}
