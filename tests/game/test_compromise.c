#include "game/compromise.h"
#include "tests/support/check.h"

static ms_compromises among(const double (*points)[3], size_t count, size_t objectives) {
    ms_member members[8] = {0};
    for (size_t i = 0; i < count; i++) {
        memcpy(members[i].score.objective, points[i], sizeof points[i]);
    }
    return ms_compromises_of(members, count, objectives);
}

TEST(nash_takes_the_largest_product_and_kalai_smorodinsky_the_most_even_gains) {
    /* The gains are (0.9, 0.5), (0.6, 0.6) and (0.4, 0.7). */
    static const double linear[][3] = {{0, 10}, {1, 5}, {4, 4}, {6, 3}, {10, 0}};
    static const double logarithmic[][3] = {
        {1, 1e10}, {10, 1e5}, {1e4, 1e4}, {1e6, 1e3}, {1e10, 1}};
    assert_int_equal(among(linear, 5, 2).nash, 1);
    assert_int_equal(among(linear, 5, 2).kalai, 2);
    assert_int_equal(among(logarithmic, 5, 2).nash, 1);
    assert_int_equal(among(logarithmic, 5, 2).kalai, 2);
}

TEST(an_objective_that_does_not_vary_has_no_say) {
    static const double points[][3] = {{0, 7, 10}, {1, 7, 5}, {4, 7, 4}, {10, 7, 0}};
    assert_int_equal(among(points, 4, 3).nash, 1);
    assert_int_equal(among(points, 4, 3).kalai, 2);
    assert_int_equal(among(points, 1, 3).nash, 0);
}

TEST(where_each_point_is_worst_in_something_the_other_gains_decide) {
    /* The gains are (1, 0, 0), (0, 1, 0.3) and (0.5, 0, 1). */
    static const double points[][3] = {{0, 10, 10}, {10, 0, 7}, {5, 10, 0}};
    assert_int_equal(among(points, 3, 3).nash, 2);
    assert_int_equal(among(points, 3, 3).kalai, 2);
}

TEST(a_cake_is_split_by_the_weights) {
    ms_deal deals[101];
    for (size_t i = 0; i <= 100; i++) {
        deals[i] = ms_deal_of(&(ms_point){{(double)i, (double)(100 - i)}}, 2);
    }
    for (size_t weight = 1; weight < 100; weight++) {
        const ms_point weights = {{(double)weight, (double)(100 - weight)}};
        assert_int_equal(ms_best_deal(deals, 101, &weights), weight);
    }
}

TEST(no_weight_makes_a_player_accept_a_loss) {
    const ms_deal deals[] = {ms_deal_of(&(ms_point){{1e9, -2}}, 2),
                             ms_deal_of(&(ms_point){{1e9, -1}}, 2),
                             ms_deal_of(&(ms_point){{1e-9, 1e-9}}, 2)};
    assert_int_equal(ms_best_deal(deals, 3, &(ms_point){{1, 1e-9}}), 2);
    assert_int_equal(ms_best_deal(deals, 2, &(ms_point){{1, 1e-9}}), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nash_takes_the_largest_product_and_kalai_smorodinsky_the_most_even_gains),
        cmocka_unit_test(an_objective_that_does_not_vary_has_no_say),
        cmocka_unit_test(where_each_point_is_worst_in_something_the_other_gains_decide),
        cmocka_unit_test(a_cake_is_split_by_the_weights),
        cmocka_unit_test(no_weight_makes_a_player_accept_a_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
