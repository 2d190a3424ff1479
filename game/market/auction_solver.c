/* At an equilibrium each share is (1 - multiplier * price / value) / impact, or 0 where that is
 * negative. A bidder's multiplier is what a unit of its allowance is worth to it, and is 1 if some
 * is left. A lot's impact is what one more unit bid adds to its price: MS_CREEP while the seller
 * bids, 1 above the sold-out price, and between those at it.
 *
 * Given the multipliers, each lot clears in closed form; given the lots, so does each multiplier.
 * The solver alternates between the two. That is not proven to converge. */
#include <float.h>
#include <math.h>

#include "core/base/math.h"
#include "core/base/memory.h"
#include "game/market/auction.h"

enum { ROUNDS_PER_CHECK = 256, ROUNDS_PER_SEASON = 20000 };

#define MOST_GROWTH 0.05
#define SHORTEST_STRIDE 0.1
#define LONGEST_LEAP 0.02 /* in a multiplier's logarithm */

/* A bidder in the lot at hand. */
typedef struct contender {
    size_t bidder;
    double reluctance; /* multiplier / value */
    double demand;     /* 1 - price * reluctance */
} contender;

/* A bidder's multiplier, on its way. */
typedef struct purse {
    double multiplier;
    double step;   /* in its logarithm, that the last round asked for */
    double stride; /* how many such steps it takes at once */
} purse;

typedef struct solver {
    const ms_auction *auction;
    purse *purses;            /* by bidder */
    double *prices, *impacts; /* by lot */
    contender *contenders;
} solver;

static void bring_keenest_to_front(contender *contenders, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (contenders[i].reluctance < contenders[0].reluctance) {
            const contender keener = contenders[i];
            contenders[i] = contenders[0];
            contenders[0] = keener;
        }
    }
}

/* The demands at the price (count - 1) / sum. They are measured from the runner-up's, which would
 * otherwise round to 0 beside a much keener bidder. */
static void set_contested_demands(contender *contenders, size_t count, double sum) {
    bring_keenest_to_front(contenders, count);
    bring_keenest_to_front(contenders + 1, count - 1);
    const double second = contenders[1].reluctance;
    double lead = contenders[0].reluctance;
    for (size_t i = 2; i < count; i++) {
        lead += contenders[i].reluctance - second;
    }
    for (size_t i = 0; i < count; i++) {
        contenders[i].demand =
            (lead - (double)(count - 1) * (contenders[i].reluctance - second)) / sum;
    }
}

/* The price if all of these took part, even with a negative demand. Sets the demands. */
static double price_among(contender *contenders, size_t count, double floor) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += contenders[i].reluctance;
    }
    const double contested = (double)(count - 1) / sum;
    if (count > 1 && contested >= MS_SOLD_OUT * floor) {
        set_contested_demands(contenders, count, sum);
        return contested;
    }
    const double with_reserve = (contested + sqrt(contested * contested + 4 * floor / sum)) / 2;
    const double price = ms_min(with_reserve, MS_SOLD_OUT * floor);
    for (size_t i = 0; i < count; i++) {
        contenders[i].demand = 1 - price * contenders[i].reluctance;
    }
    return price;
}

static size_t drop_priced_out(contender *contenders, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (contenders[i].demand > 0) {
            contenders[kept++] = contenders[i];
        }
    }
    return kept;
}

/* Dropping those who are priced out only raises the price, so none of them comes back. */
static void clear_lot(const solver *s, size_t lot) {
    const ms_auction *auction = s->auction;
    size_t count = 0;
    for (size_t i = 0; i < auction->bidder_count; i++) {
        ms_claim *claim = ms_claim_of(auction, i, lot);
        claim->bid = 0;
        if (ms_auction_wants(auction, i, lot)) {
            s->contenders[count++] = (contender){i, s->purses[i].multiplier / claim->value, 0};
        }
    }
    double price = 0;
    for (size_t before = 0; count && count != before;) {
        before = count;
        price = price_among(s->contenders, count, auction->lots[lot].floor);
        count = drop_priced_out(s->contenders, count);
    }
    double demand = 0;
    for (size_t i = 0; i < count; i++) {
        demand += s->contenders[i].demand;
    }
    s->prices[lot] = count ? price : auction->lots[lot].floor;
    s->impacts[lot] = ms_max(demand, MS_CREEP);
    for (size_t i = 0; i < count; i++) {
        ms_claim_of(auction, s->contenders[i].bidder, lot)->bid =
            price * s->contenders[i].demand / s->impacts[lot];
    }
}

/* Spending falls with the multiplier, convex and piecewise linear, so Newton's steps end. */
static double multiplier_of(const solver *s, size_t bidder) {
    const ms_auction *auction = s->auction;
    double multiplier = 0;
    double next = 1;
    while (next > multiplier) {
        multiplier = next;
        double most = 0;
        double slope = 0;
        for (size_t lot = 0; lot < auction->lot_count; lot++) {
            const double value = ms_claim_of(auction, bidder, lot)->value;
            if (multiplier * s->prices[lot] < value) {
                most += s->prices[lot] / s->impacts[lot];
                slope += s->prices[lot] / s->impacts[lot] * (s->prices[lot] / value);
            }
        }
        next = slope > 0 ? (most - auction->allowances[bidder]) / slope : 0;
    }
    return multiplier;
}

/* Whole steps can circle, and for a small bidder who sets a price they crawl. So the stride grows
 * while the direction holds, and halves at each turn. */
static void advance(purse *p, double target, double boldness) {
    const double step = ms_log(target / p->multiplier);
    p->stride = step * p->step > 0 ? ms_min((1 + MOST_GROWTH * boldness) * p->stride,
                                            ms_max(1, LONGEST_LEAP / fabs(step)))
                                   : ms_max(SHORTEST_STRIDE * boldness, p->stride / 2);
    p->step = step;
    p->multiplier = ms_max(1, p->multiplier * ms_exp(p->stride * step));
}

/* It falls from 1 and starts over, so that no one setting can trap a game in a cycle. */
static double boldness_in(size_t round) {
    return 1 / (1 + 40 * (double)(round % ROUNDS_PER_SEASON) / ROUNDS_PER_SEASON);
}

/* Returns whether any multiplier moved by more than rounding. */
static bool play_round(const solver *s, double boldness) {
    bool moved = false;
    for (size_t lot = 0; lot < s->auction->lot_count; lot++) {
        clear_lot(s, lot);
    }
    for (size_t i = 0; i < s->auction->bidder_count; i++) {
        advance(&s->purses[i], multiplier_of(s, i), boldness);
        moved = moved || fabs(s->purses[i].step) > DBL_EPSILON;
    }
    return moved;
}

/* Cuts the bids to the allowances, so that even an unfinished game is a legal one. */
static void place_bids(const ms_auction *auction) {
    for (size_t i = 0; i < auction->bidder_count; i++) {
        double spent = 0;
        for (size_t lot = 0; lot < auction->lot_count; lot++) {
            spent += ms_claim_of(auction, i, lot)->bid;
        }
        for (size_t lot = 0; spent > auction->allowances[i] && lot < auction->lot_count; lot++) {
            ms_claim_of(auction, i, lot)->bid *= auction->allowances[i] / spent;
        }
    }
    ms_auction_settle(auction);
}

/* Rounding can keep the multipliers moving, so it also stops once a good certificate stalls. */
static void iterate(const solver *s, size_t max_rounds) {
    double last_gain = INFINITY;
    for (size_t round = 1; play_round(s, boldness_in(round)) && round < max_rounds; round++) {
        if (round % ROUNDS_PER_CHECK == 0) {
            place_bids(s->auction);
            const ms_market_certificate certificate = ms_auction_certify(s->auction);
            if (certificate.converged && certificate.max_gain >= last_gain) {
                return;
            }
            last_gain = certificate.max_gain;
        }
    }
    place_bids(s->auction);
}

mosched_status ms_auction_solve(const ms_auction *auction, size_t max_rounds,
                                mosched_error *error) {
    ms_arena arena = {0};
    const solver s = {.auction = auction,
                      .purses = MS_NEW(&arena, purse, auction->bidder_count),
                      .prices = MS_NEW(&arena, double, auction->lot_count),
                      .impacts = MS_NEW(&arena, double, auction->lot_count),
                      .contenders = MS_NEW(&arena, contender, auction->bidder_count)};
    const bool failed = arena.failed;
    if (!failed) {
        for (size_t i = 0; i < auction->bidder_count; i++) {
            s.purses[i] = (purse){.multiplier = 1, .stride = 1};
        }
        iterate(&s, max_rounds);
    }
    ms_arena_free(&arena);
    return failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}
