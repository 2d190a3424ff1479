#include "game/market/apportion.h"
#include "tests/support/check.h"
#include "tests/support/deviation.h"

enum { ROUNDS = 100000, MOST_LOTS = 4, MOST_BIDDERS = 6 };

typedef struct sale {
    ms_auction auction;
    ms_lot lots[MOST_LOTS];
    ms_claim claims[MOST_BIDDERS * MOST_LOTS];
    double allowances[MOST_BIDDERS];
} sale;

typedef struct bidder {
    const ms_auction *auction;
    size_t index;
} bidder;

/* A bid below 0 is fined, and too high a sum is scaled down, so a search can follow the edges. */
static long double payoff(const void *player, const long double *bids) {
    const bidder *b = player;
    const ms_auction *auction = b->auction;
    long double sum = 0;
    for (size_t lot = 0; lot < auction->lot_count; lot++) {
        sum += fmaxl(0, bids[lot]);
    }
    const long double scale = fminl(1, auction->allowances[b->index] / sum);
    long double total = 0;
    for (size_t lot = 0; lot < auction->lot_count; lot++) {
        const ms_claim *claim = ms_claim_of(auction, b->index, lot);
        const long double bid = scale * fmaxl(0, bids[lot]);
        long double all = bid;
        for (size_t i = 0; i < auction->bidder_count; i++) {
            all += i == b->index ? 0 : ms_claim_of(auction, i, lot)->bid;
        }
        all += fmaxl(0, auction->lots[lot].floor - all / 1.1L);
        total += claim->value * (all > 0 ? bid / all : claim->share) - bid + fminl(0, bids[lot]);
    }
    return total;
}

static double searched_gain(const ms_auction *auction, mosched_random *random) {
    double most = 0;
    for (size_t i = 0; i < auction->bidder_count; i++) {
        long double bids[MOST_LOTS];
        double reach = 0;
        for (size_t lot = 0; lot < auction->lot_count; lot++) {
            bids[lot] = ms_claim_of(auction, i, lot)->bid;
            reach += ms_claim_of(auction, i, lot)->value;
        }
        const bidder b = {auction, i};
        most = fmax(most, best_deviation(payoff, &b, bids, (unsigned)auction->lot_count,
                                         fmin(reach, auction->allowances[i]), random));
    }
    return most;
}

static double spread(double decades, mosched_random *random) {
    return pow(10, decades * (mosched_random_unit(random) - 0.5));
}

static void draw_sale(sale *s, double decades, mosched_random *random) {
    *s = (sale){.auction = {s->lots, s->claims, s->allowances, 0, 0}};
    s->auction.lot_count = 1 + mosched_random_below(random, MOST_LOTS);
    s->auction.bidder_count = 1 + mosched_random_below(random, MOST_BIDDERS);
    for (size_t i = 0; i < MOST_LOTS; i++) {
        s->lots[i].floor = mosched_random_below(random, 2) ? spread(decades, random) / 3 : 0;
    }
    for (size_t i = 0; i < MOST_BIDDERS; i++) {
        s->allowances[i] = mosched_random_below(random, 5) ? spread(decades, random) / 5 : INFINITY;
    }
    for (size_t i = 0; i < MS_COUNT(s->claims); i++) {
        s->claims[i].value = mosched_random_below(random, 6) ? spread(decades, random) : 0;
    }
}

/* One lot, and no limits on spending. */
static void sell(sale *s, double floor, const double *values, size_t count) {
    *s = (sale){.auction = {s->lots, s->claims, s->allowances, 1, count}, .lots = {{floor, 0}}};
    for (size_t i = 0; i < count; i++) {
        s->claims[i].value = values[i];
        s->allowances[i] = INFINITY;
    }
    OK(ms_auction_solve(&s->auction, ROUNDS, &error));
    assert_true(ms_auction_certify(&s->auction).converged);
}

TEST(three_bidders_for_one_lot) {
    for (int floor = 0; floor <= 1; floor++) {
        sale s;
        sell(&s, floor, (const double[]){3, 2, 1.5, 1}, 4);
        NEAR(s.lots[0].price, 4.0 / 3, 1e-14);
        NEAR(s.claims[0].share, 5.0 / 9, 1e-14);
        NEAR(s.claims[1].share, 1.0 / 3, 1e-14);
        NEAR(s.claims[2].share, 1.0 / 9, 1e-14);
        SAME(s.claims[3].share, 0);
        NEAR(ms_auction_efficiency_loss(&s.auction), 1.0 / 6, 1e-14);
    }
}

TEST(a_lone_bidder_meets_only_the_floor) {
    sale s;
    sell(&s, 0, (const double[]){0, 3}, 2);
    SAME(s.lots[0].price, 0);
    SAME(s.claims[1].share, 1);
    sell(&s, 2, (const double[]){3}, 1);
    NEAR(s.lots[0].price, 2.2, 1e-15);
    NEAR(s.claims[0].share, 1, 1e-15);
    sell(&s, 4, (const double[]){3}, 1);
    SAME(s.lots[0].price, 4);
    SAME(s.claims[0].share, 0);
    sell(&s, 0, (const double[]){0, 0}, 2);
    SAME(ms_auction_efficiency_loss(&s.auction), 0);
}

TEST(a_far_weaker_rival_still_sets_the_price) {
    sale s;
    sell(&s, 0, (const double[]){1e-20, 1}, 2);
    NEAR(s.lots[0].price, 1e-20, 1e-14);
    NEAR(s.claims[0].share, 1e-20, 1e-14);
}

TEST(shares_become_whole_nodes) {
    sale s;
    size_t nodes[3];
    sell(&s, 0, (const double[]){3, 2, 1.5}, 3);
    OK(ms_apportion(&s.auction, 0, 9, nodes, &error));
    assert_memory_equal(nodes, ((const size_t[]){5, 3, 1}), sizeof nodes);
    OK(ms_apportion(&s.auction, 0, 2, nodes, &error));
    assert_memory_equal(nodes, ((const size_t[]){1, 1, 0}), sizeof nodes);
    sell(&s, 0, (const double[]){2, 2, 2}, 3);
    OK(ms_apportion(&s.auction, 0, 5, nodes, &error));
    assert_memory_equal(nodes, ((const size_t[]){2, 2, 1}), sizeof nodes);
    sell(&s, 1, (const double[]){0, 1.01, 0}, 3); /* it buys 5.5% */
    OK(ms_apportion(&s.auction, 0, 20, nodes, &error));
    assert_memory_equal(nodes, ((const size_t[]){0, 2, 0}), sizeof nodes);
}

TEST(no_bidder_gains_by_deviating) {
    static const double decades[] = {0, 0.5, 1, 3, 6};
    mosched_random random = mosched_random_seeded(1, 1);
    double most = 0;
    for (size_t i = 0; i < 500; i++) {
        sale s;
        draw_sale(&s, decades[i % MS_COUNT(decades)], &random);
        OK(ms_auction_solve(&s.auction, ROUNDS, &error));
        const ms_market_certificate certificate = ms_auction_certify(&s.auction);
        assert_true(certificate.converged && certificate.max_gain < 1e-9);
        most = fmax(most, searched_gain(&s.auction, &random));
    }
    print_message("the largest gain found is %g\n", most);
    assert_true(most < 1e-9);
}

TEST(an_unfinished_auction_shows_the_gain_that_a_search_finds) {
    mosched_random random = mosched_random_seeded(2, 1);
    size_t unfinished = 0;
    for (size_t i = 0; i < 100; i++) {
        sale s;
        draw_sale(&s, 1, &random);
        OK(ms_auction_solve(&s.auction, 1, &error));
        const ms_market_certificate certificate = ms_auction_certify(&s.auction);
        if (!certificate.converged) {
            NEAR(searched_gain(&s.auction, &random), certificate.max_gain, 0.05);
            unfinished++;
        }
    }
    assert_true(unfinished > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_bidders_for_one_lot),
        cmocka_unit_test(a_lone_bidder_meets_only_the_floor),
        cmocka_unit_test(a_far_weaker_rival_still_sets_the_price),
        cmocka_unit_test(shares_become_whole_nodes),
        cmocka_unit_test(no_bidder_gains_by_deviating),
        cmocka_unit_test(an_unfinished_auction_shows_the_gain_that_a_search_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
