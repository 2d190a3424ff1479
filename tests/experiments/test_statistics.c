/* The known answers are SciPy 1.10.1's, from the call of scipy.stats above each. */
#include <gsl/gsl_errno.h>

#include "experiments/stats/friedman.h"
#include "experiments/stats/holm.h"
#include "experiments/stats/wilcoxon.h"
#include "tests/support/check.h"

#define VALUES(...) ((const double[]){__VA_ARGS__})
#define SAMPLE(...) ((ms_numbers){VALUES(__VA_ARGS__), MS_COUNT(VALUES(__VA_ARGS__))})
#define DISTINCT_A SAMPLE(1.1, 2.9, 0.4, 3.3, 2.2, 1.7, 0.9, 2.5)
#define DISTINCT_B SAMPLE(2.7, 3.95, 1.2, 3.1, 4.4, 3.6, 2.85, 2.4)
#define TIED_A SAMPLE(1, 2, 2, 3, 3, 3, 5, 1, 4)

typedef mosched_status (*rank_test)(ms_numbers, ms_numbers, ms_rank_test *, mosched_error *);

/* Both ways round. */
static void expect(rank_test test, ms_numbers a, ms_numbers b, ms_rank_test known) {
    ms_rank_test found;
    OK(test(a, b, &found, &error));
    SAME(found.statistic, known.statistic);
    NEAR(found.p, known.p, 1e-13);
    assert_int_equal(found.is_exact, known.is_exact);
    assert_int_equal(found.direction, known.direction);
    OK(test(b, a, &found, &error));
    NEAR(found.p, known.p, 1e-13);
    assert_int_equal(found.direction, -known.direction);
}

/* [i * step % modulus for i in range(count)] */
static ms_numbers cycle(double *values, size_t count, size_t step, size_t modulus) {
    for (size_t i = 0; i < count; i++) {
        values[i] = (double)(i * step % modulus);
    }
    return (ms_numbers){values, count};
}

TEST(rank_sums_equal_scipys) {
    double a[40];
    double b[35];
    /* mannwhitneyu(a, b, method="exact") */
    expect(ms_rank_sum_test, DISTINCT_A, DISTINCT_B,
           (ms_rank_test){13, 0.04988344988344988, true, -1});
    /* permutation_test of the midranks, by the first sample's sum, with n_resamples=inf */
    expect(ms_rank_sum_test, TIED_A, SAMPLE(3, 3, 4, 5, 3, 6, 4),
           (ms_rank_test){14, 0.06573426573426573, true, -1});
    /* mannwhitneyu(a, b, method="asymptotic") */
    expect(ms_rank_sum_test, cycle(a, 40, 7, 11), cycle(b, 35, 5, 13),
           (ms_rank_test){612.5, 0.3538743713895406, false, -1});
}

TEST(signed_ranks_equal_scipys) {
    double a[150];
    double b[150];
    /* wilcoxon(a, b, method="exact") */
    expect(ms_signed_rank_test, DISTINCT_A, DISTINCT_B, (ms_rank_test){3, 0.0390625, true, -1});
    /* permutation_test of the signed midranks, with permutation_type="samples" */
    expect(ms_signed_rank_test, TIED_A, SAMPLE(3, 3, 4, 5, 3, 6, 4, 4, 6),
           (ms_rank_test){1.5, 0.0234375, true, -1});
    /* wilcoxon(a, b, method="approx", correction=True) */
    expect(ms_signed_rank_test, cycle(a, 150, 7, 11), cycle(b, 150, 5, 13),
           (ms_rank_test){3747, 0.02566676350095505, false, -1});
}

TEST(samples_that_do_not_overlap_get_the_least_p) {
    double values[60];
    cycle(values, 60, 1, 60);
    const ms_numbers low = {values, 30};
    const ms_numbers high = {values + 30, 30};
    const double sixty_choose_thirty = 118264581564861424.0;
    expect(ms_rank_sum_test, high, low, (ms_rank_test){900, 2 / sixty_choose_thirty, true, 1});
    expect(ms_signed_rank_test, high, low, (ms_rank_test){465, 0x1p-29, true, 1});
}

TEST(nothing_tells_equal_or_empty_samples_apart) {
    static const double zeros[200];
    const ms_numbers infinite = SAMPLE(INFINITY, INFINITY);
    const ms_numbers many = {zeros, 200};
    expect(ms_rank_sum_test, infinite, infinite, (ms_rank_test){2, 1, true, 0});
    expect(ms_rank_sum_test, many, many, (ms_rank_test){20000, 1, false, 0});
    expect(ms_rank_sum_test, many, (ms_numbers){0}, (ms_rank_test){0, 1, true, 0});
    expect(ms_signed_rank_test, infinite, infinite, (ms_rank_test){0, 1, true, 0});
    expect(ms_signed_rank_test, (ms_numbers){0}, (ms_numbers){0}, (ms_rank_test){0, 1, true, 0});
}

TEST(a12_counts_pairs) {
    ms_rank_test test;
    OK(ms_rank_sum_test(SAMPLE(1, 3), SAMPLE(0, 1, 2, 4), &test, &error));
    SAME(ms_a12(&test, 2, 4), 4.5 / 8);
    SAME(ms_a12(&test, 2, 0), 0.5);
}

static ms_sample_summary summary_of(ms_numbers sample) {
    ms_sample_summary summary;
    OK(ms_summarize_sample(sample, 0.95, &summary, &error));
    return summary;
}

TEST(medians_come_with_the_level_reached) {
    double values[30];
    ms_sample_summary s = summary_of(DISTINCT_A); /* numpy.quantile */
    NEAR(s.lower_quartile, 1.05, 1e-15);
    NEAR(s.median, 1.95, 1e-15);
    NEAR(s.upper_quartile, 2.6, 1e-15);
    s = summary_of(cycle(values, 30, 7, 30));
    assert_true(s.least == 0 && s.interval.low == 9 && s.interval.high == 20 && s.most == 29);
    NEAR(s.interval.level, 0.9572260547429323, 1e-13); /* 1 - 2 * binom.cdf(9, 30, 0.5) */
    s = summary_of(SAMPLE(2, INFINITY, 1, INFINITY, INFINITY));
    assert_true(s.interval.low == 1 && s.median == INFINITY && s.lower_quartile == 2);
    NEAR(s.interval.level, 1 - 2.0 / 32, 1e-14);
    s = summary_of(SAMPLE(7));
    assert_true(s.median == 7 && s.interval.high == 7 && s.interval.level == 0);
    assert_true(isnan(summary_of((ms_numbers){0}).median));
}

TEST(friedmans_test_equals_scipys) {
    const ms_blocks tied = {
        VALUES(1, 2, 3, 4, 2, 2, 5, 4, 1, 3, 3, 3, 2, 1, 4, 6, 7, 7, 7, 7, 0, 5, 4, 9), 6, 4};
    double ranks[4];
    ms_friedman test;
    OK(ms_friedman_test(tied, ranks, &test, &error));
    NEAR(test.statistic, 10.2, 1e-14); /* friedmanchisquare */
    NEAR(test.p, 0.016940373522533816, 1e-13);
    assert_true(ranks[0] == 1.5 && ranks[3] == 20.5 / 6);
    OK(ms_friedman_test((ms_blocks){VALUES(1, 2, 3, 1, 2, 3, 1, 3, 2, 2, 1, 3), 4, 3}, ranks, &test,
                        &error));
    /* 2 * norm.sf(1.5 / sqrt(k * (k + 1) / (6 * n))), as Demšar has it where there are no ties */
    NEAR(ms_friedman_post_hoc(&test, ranks[0], ranks[2]), 0.03389485352468927, 1e-13);
    OK(ms_friedman_test((ms_blocks){VALUES(1, 1, 2, 2), 2, 2}, ranks, &test, &error));
    assert_true(test.p == 1 && ms_friedman_post_hoc(&test, ranks[0], ranks[1]) == 1);
}

static void fail_on_gsl_error(const char *reason, const char *file, int line, int code) {
    FAIL("%s:%d: %s (%d)", file, line, reason, code);
}

TEST(a_p_that_underflows_leaves_the_hosts_handler_alone) {
    static double values[30000];
    double ranks[3];
    ms_friedman test;
    cycle(values, MS_COUNT(values), 1, 3);
    gsl_set_error_handler(fail_on_gsl_error);
    OK(ms_friedman_test((ms_blocks){values, MS_COUNT(values) / 3, 3}, ranks, &test, &error));
    assert_true(test.p == 0 && ms_friedman_post_hoc(&test, ranks[0], ranks[2]) == 0);
    assert_true(gsl_set_error_handler(NULL) == fail_on_gsl_error);
}

TEST(holms_p_values_keep_their_order) {
    double p[] = {0.625, 0.0625, NAN, 0.03125, 0.0703125, 0.75};
    const double adjusted[] = {1, 0.25, NAN, 0.15625, 0.25, 1};
    OK(ms_holm_adjust(p, MS_COUNT(p), &error));
    assert_memory_equal(p, adjusted, sizeof p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rank_sums_equal_scipys),
        cmocka_unit_test(signed_ranks_equal_scipys),
        cmocka_unit_test(samples_that_do_not_overlap_get_the_least_p),
        cmocka_unit_test(nothing_tells_equal_or_empty_samples_apart),
        cmocka_unit_test(a12_counts_pairs),
        cmocka_unit_test(medians_come_with_the_level_reached),
        cmocka_unit_test(friedmans_test_equals_scipys),
        cmocka_unit_test(a_p_that_underflows_leaves_the_hosts_handler_alone),
        cmocka_unit_test(holms_p_values_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
