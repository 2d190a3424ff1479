/* Each bidder's best reply to the others' bids, by water-filling. It shares nothing with the
 * solver. */
#include <float.h>
#include <math.h>

#include "core/base/math.h"
#include "game/market/auction.h"

/* A lot as one bidder sees it. Up to `kink`, a bid b makes the price `base` + MS_CREEP * b, and
 * from there on `rivals` + b. */
typedef struct view {
    const ms_claim *claim;
    double rivals, base, kink;
} view;

static view view_of(const ms_auction *auction, size_t bidder, size_t lot) {
    const double floor = auction->lots[lot].floor;
    double rivals = 0;
    for (size_t i = 0; i < auction->bidder_count; i++) {
        rivals += i == bidder ? 0 : ms_claim_of(auction, i, lot)->bid;
    }
    return (view){ms_claim_of(auction, bidder, lot), rivals, floor + MS_CREEP * rivals,
                  ms_max(0, MS_SOLD_OUT * floor - rivals)};
}

/* The bid at which one more unit of money buys `level` units of value. */
static double best_bid(const view *v, double level) {
    const double root = sqrt(v->claim->value / level);
    const double before_kink = (root * sqrt(v->base) - v->base) / MS_CREEP;
    const double after_kink = root * sqrt(v->rivals) - v->rivals;
    return after_kink > v->kink ? after_kink : ms_max(0, ms_min(before_kink, v->kink));
}

/* b / (base + slope * b) at `to`, less that at `from`, without cancellation. */
static double rise(double base, double slope, double from, double to) {
    return from == to ? 0 : base / (base + slope * from) * ((to - from) / (base + slope * to));
}

static double share_gained(const view *v, double bid) {
    const double now = v->claim->bid;
    if (v->base == 0) {
        return 1 - v->claim->share; /* any bid wins it all */
    }
    return rise(v->base, MS_CREEP, ms_min(now, v->kink), ms_min(bid, v->kink)) +
           (v->rivals > 0 ? rise(v->rivals, 1, ms_max(now, v->kink), ms_max(bid, v->kink)) : 0);
}

static bool overspends(const ms_auction *auction, size_t bidder, double level) {
    double spent = 0;
    for (size_t lot = 0; lot < auction->lot_count; lot++) {
        const view v = view_of(auction, bidder, lot);
        spent += best_bid(&v, level);
    }
    return spent > auction->allowances[bidder];
}

/* The least level from 1 up at which the best bids keep the allowance. */
static double water_level(const ms_auction *auction, size_t bidder) {
    double low = 1;
    double high = overspends(auction, bidder, low) ? DBL_MAX : low;
    while (high - low > 4 * DBL_EPSILON * low) {
        const double middle = high > 2 * low ? sqrt(low) * sqrt(high) : low + (high - low) / 2;
        *(overspends(auction, bidder, middle) ? &low : &high) = middle;
    }
    return high;
}

/* By duality this is at least the gain at any level, and equal to it at the water level. */
static double gain_at(const ms_auction *auction, size_t bidder, double level) {
    double gain = 0;
    double unspent = auction->allowances[bidder];
    for (size_t lot = 0; lot < auction->lot_count; lot++) {
        const view v = view_of(auction, bidder, lot);
        const double bid = best_bid(&v, level);
        gain += ms_max(0, v.claim->value * share_gained(&v, bid) - level * (bid - v.claim->bid));
        gain += 2 * DBL_EPSILON * v.claim->value * v.claim->share; /* what rounding may hide */
        unspent -= v.claim->bid;
    }
    return gain + (level > 1 ? (level - 1) * ms_max(0, unspent) : 0);
}

ms_market_certificate ms_auction_certify(const ms_auction *auction) {
    ms_market_certificate certificate = MS_NO_GAIN;
    for (size_t i = 0; i < auction->bidder_count; i++) {
        double stake = 0;
        for (size_t lot = 0; lot < auction->lot_count; lot++) {
            stake += ms_claim_of(auction, i, lot)->value;
        }
        if (auction->allowances[i] > 0) {
            ms_market_certify(&certificate, gain_at(auction, i, water_level(auction, i)), stake);
        }
    }
    return certificate;
}
