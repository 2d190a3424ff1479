#include <gsl/gsl_sf_lambert.h>

#include "game/market/bertrand.h"
#include "game/market/omega.h"
#include "tests/support/check.h"
#include "tests/support/deviation.h"

enum { ROUNDS = 1000, MOST_PRODUCTS = 6 };

typedef struct seller {
    const ms_bertrand *market;
    size_t owner;
} seller;

/* `prices` are those of the owner's products, in order. */
static long double profit(const void *player, const long double *prices) {
    const seller *s = player;
    long double utility[MOST_PRODUCTS];
    long double margin[MOST_PRODUCTS];
    long double top = 0;
    for (size_t i = 0; i < s->market->product_count; i++) {
        const ms_product *product = &s->market->products[i];
        const long double price = product->owner == s->owner ? *prices++ : product->price;
        utility[i] = product->quality - s->market->sensitivity * price;
        margin[i] = product->owner == s->owner ? price - product->cost : 0;
        top = fmaxl(top, utility[i]);
    }
    long double total = expl(-top);
    long double earned = 0;
    for (size_t i = 0; i < s->market->product_count; i++) {
        const long double attraction = expl(utility[i] - top);
        total += attraction;
        earned += margin[i] * attraction;
    }
    return earned / total;
}

static double searched_gain(const ms_bertrand *market, mosched_random *random) {
    double most = 0;
    for (size_t owner = 0; owner < market->owner_count; owner++) {
        long double prices[MOST_PRODUCTS];
        unsigned count = 0;
        double reach = 0;
        for (size_t i = 0; i < market->product_count; i++) {
            if (market->products[i].owner == owner) {
                prices[count++] = market->products[i].price;
                reach = fmax(reach, 2 * market->products[i].price);
            }
        }
        const seller s = {market, owner};
        most = fmax(most, best_deviation(profit, &s, prices, count, reach, random));
    }
    return most;
}

/* Qualities are spread over `size`, or lie close together at that height. */
static ms_bertrand random_market(ms_product *products, double size, mosched_random *random) {
    const uint32_t count = 1 + mosched_random_below(random, MOST_PRODUCTS);
    const bool close = mosched_random_below(random, 2);
    for (size_t i = 0; i < count; i++) {
        const double draw = 2 * mosched_random_unit(random) - 1;
        products[i].quality = close ? size + 3 * draw : size * draw;
        products[i].cost = 3 * mosched_random_unit(random);
        products[i].owner = mosched_random_below(random, count);
    }
    return (ms_bertrand){products, count, count, pow(10, 2 * mosched_random_unit(random) - 1)};
}

TEST(omega_is_lamberts_w_of_an_exponential) {
    for (int i = -30; i <= 7000; i++) {
        NEAR(ms_omega(i / 10.0), gsl_sf_lambert_W0(exp(i / 10.0)), 1e-14);
    }
    for (int x = -700; x < 0; x++) { /* GSL loses digits near 0 */
        NEAR(ms_omega(x) * exp(ms_omega(x)), exp(x), 1e-14);
    }
    for (int power = 3; power <= 300; power++) {
        const double w = ms_omega(pow(10, power));
        NEAR(w + log(w), pow(10, power), 1e-15);
    }
    SAME(ms_omega(-1000), 0);
}

TEST(known_equilibria) {
    ms_product three[] = {{5, 2, 0, 0, 0}, {4, 1.5, 1, 0, 0}, {3, 1, 2, 0, 0}};
    OK(ms_bertrand_solve(&(ms_bertrand){three, 3, 3, 1}, ROUNDS, &error));
    NEAR(three[0].price, 3.644305, 2e-7);
    NEAR(three[1].price, 2.922082, 2e-7);
    NEAR(three[2].price, 2.266384, 2e-7);
    ms_product twins[] = {{8, 1, 0, 0, 0}, {8, 1, 1, 0, 0}};
    OK(ms_bertrand_solve(&(ms_bertrand){twins, 2, 2, 4}, ROUNDS, &error));
    NEAR(twins[0].price, 1.472927, 4e-7);
    SAME(twins[1].price, twins[0].price);
    twins[1].owner = 0;
    OK(ms_bertrand_solve(&(ms_bertrand){twins, 2, 1, 4}, ROUNDS, &error));
    NEAR(twins[0].price, 1 + (1 + gsl_sf_lambert_W0(2 * exp(3))) / 4, 1e-14);
}

TEST(no_owner_gains_by_deviating) {
    static const double sizes[] = {1, 10, 50, 1000, 1e6};
    mosched_random random = mosched_random_seeded(1, 1);
    double most = 0;
    for (size_t i = 0; i < 300; i++) {
        ms_product products[MOST_PRODUCTS];
        const ms_bertrand market = random_market(products, sizes[i % MS_COUNT(sizes)], &random);
        OK(ms_bertrand_solve(&market, ROUNDS, &error));
        const ms_market_certificate certificate = ms_bertrand_certify(&market);
        assert_true(certificate.converged && certificate.max_gain < 1e-12);
        most = fmax(most, searched_gain(&market, &random));
    }
    print_message("the largest gain found is %g\n", most);
    assert_true(most < 1e-9);
}

TEST(the_certificate_is_the_gain_that_a_search_finds) {
    mosched_random random = mosched_random_seeded(2, 1);
    for (size_t i = 0; i < 50; i++) {
        ms_product products[MOST_PRODUCTS];
        const ms_bertrand market = random_market(products, 4, &random);
        OK(ms_bertrand_solve(&market, ROUNDS, &error));
        for (size_t j = 0; j < market.product_count; j++) {
            products[j].price += (mosched_random_unit(&random) - 0.5) / market.sensitivity;
        }
        NEAR(searched_gain(&market, &random), ms_bertrand_certify(&market).max_gain, 1e-2);
    }
}

TEST(what_is_unfinished_or_beyond_a_double_does_not_pass) {
    ms_product products[] = {{5, 2, 0, 0, 0}, {4, 1.5, 1, 0, 0}};
    const ms_bertrand market = {products, 2, 2, 1};
    OK(ms_bertrand_solve(&market, 2, &error));
    assert_false(ms_bertrand_certify(&market).converged);
    for (int power = 13; power <= 30; power++) {
        products[0].quality = pow(10, power);
        OK(ms_bertrand_solve(&market, ROUNDS, &error));
        assert_false(ms_bertrand_certify(&market).converged);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(omega_is_lamberts_w_of_an_exponential),
        cmocka_unit_test(known_equilibria),
        cmocka_unit_test(no_owner_gains_by_deviating),
        cmocka_unit_test(the_certificate_is_the_gain_that_a_search_finds),
        cmocka_unit_test(what_is_unfinished_or_beyond_a_double_does_not_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
