#include "reliability/life_fit.h"
#include "reliability/transient_fit.h"
#include "tests/support/check.h"
#include "tests/support/coverage.h"

enum { SETTINGS = 9, UNITS = 45 };

static const double VOLTAGE[SETTINGS] = {0.8, 0.9, 1.0, 0.8, 0.9, 1.0, 0.8, 0.9, 1.0};
static const double FREQUENCY[SETTINGS] = {1, 1, 1, 2, 2, 2, 3, 3, 3};

static ms_transient_fit transient_trial(mosched_random *random, double noise,
                                        const double *frequency) {
    double rate[SETTINGS];
    for (size_t i = 0; i < SETTINGS; i++) {
        rate[i] = 1e-7 * pow(10, 8 * (1 - VOLTAGE[i]) + 0.2 * (3 - frequency[i]) +
                                     noise * draw_normal(random));
    }
    return ms_fit_transient(&(ms_transient_data){SETTINGS, rate, VOLTAGE, frequency}, LEVEL);
}

TEST(fault_rates_are_recovered_and_covered) {
    mosched_random random = mosched_random_seeded(1, 2);
    coverage counts[] = {{"decades_per_volt", .truth = -8},
                         {"decades_per_ghz", .truth = -0.2},
                         {"transient_rate", .truth = 1e-7},
                         {"sensitivity", .truth = 2}};
    for (unsigned trial = trial_count(1000); trial-- > 0;) {
        const ms_transient_fit fit = transient_trial(&random, trial ? 0.15 : 0, FREQUENCY);
        const ms_estimate found[] = {fit.decades_per_volt, fit.decades_per_ghz, fit.top_rate,
                                     fit.sensitivity};
        for (size_t i = 0; i < MS_COUNT(found); i++) {
            count_trial(&counts[i], found[i]);
            if (!trial) {
                NEAR(found[i].value, counts[i].truth, 1e-9);
            }
        }
        assert_true(fit.by_voltage);
    }
    expect_coverage("faults", counts, MS_COUNT(counts), 0);
}

TEST(tied_voltage_and_frequency_give_only_their_joint_effect) {
    static const double tied[SETTINGS] = {1, 2, 3, 1, 2, 3, 1, 2, 3};
    mosched_random random = mosched_random_seeded(2, 2);
    const ms_transient_fit fit = transient_trial(&random, 0, tied);
    assert_false(ms_is_known(fit.decades_per_volt) || ms_is_known(fit.decades_per_ghz));
    assert_non_null(strstr(fit.decades_per_ghz.doubt, "move together"));
    NEAR(fit.sensitivity.value, 2, 1e-9);
    NEAR(fit.top_rate.value, 1e-7, 1e-9);
}

static ms_life_fit fit_of(ms_life_data data, ms_life_law law) {
    ms_life_fit fit;
    OK(ms_fit_life(&data, law, LEVEL, &fit, &error));
    return fit;
}

TEST(lives_match_their_closed_forms) {
    static const double time[] = {2, 3, 5, 7, 11, 13};
    static const double failed[] = {1, 1, 0, 1, 1, 0};
    static const double units[] = {1, 2, 3, 1, 1, 4};
    const ms_life_data censored = {6, time, failed, units, NULL, 0};
    const ms_life_fit exponential = fit_of(censored, MS_LIFE_EXPONENTIAL);
    NEAR(exponential.scale.value, 93.0 / 5, 1e-9);
    NEAR(exponential.log_likelihood, -5 * log(93.0 / 5) - 5, 1e-9);
    NEAR(ms_observed_failure_rate(&censored, LEVEL).value, 5.0 / 93, 1e-12);
    /* The profile's ends lose half of the chi-squared quantile. */
    const double end = exponential.scale.high;
    NEAR(exponential.log_likelihood + 5 * log(end) + 93 / end, 3.841459 / 2, 1e-5);

    /* Weibull's likelihood equations. */
    const ms_life_fit weibull = fit_of(censored, MS_LIFE_WEIBULL);
    double hazards = 0;
    double score = 5 / weibull.spread.value;
    double mean = 0;
    double square = 0;
    for (size_t i = 0; i < 6; i++) {
        const double hazard = pow(time[i] / weibull.scale.value, weibull.spread.value);
        hazards += units[i] * hazard;
        score += units[i] * (failed[i] - hazard) * log(time[i] / weibull.scale.value);
        mean += log(time[i]) / 6;
        square += log(time[i]) * log(time[i]) / 6;
    }
    NEAR(hazards, 5, 1e-8);
    assert_true(fabs(score) < 1e-8);
    NEAR(weibull.rate.value, 1 / weibull.scale.value / tgamma(1 + 1 / weibull.spread.value), 1e-9);

    /* With nothing censored, a lognormal's median has Student's interval. */
    const ms_life_fit lognormal =
        fit_of((ms_life_data){.count = 6, .time = time}, MS_LIFE_LOGNORMAL);
    const double deviation = sqrt(square - mean * mean);
    NEAR(lognormal.scale.value, exp(mean), 1e-9);
    NEAR(lognormal.spread.value, deviation, 1e-9);
    NEAR(lognormal.scale.high, exp(mean + 2.570582 * deviation / sqrt(5)), 1e-5);
    NEAR(ms_life_failed_share(&lognormal, exp(mean + deviation), 0), 0.8413447, 1e-6);
}

static double draw_life(mosched_random *random, ms_life_law law, double spread) {
    return law == MS_LIFE_WEIBULL ? pow(-log(1 - mosched_random_unit(random)), 1 / spread)
                                  : exp(spread * draw_normal(random));
}

/* Fifteen units at each of three temperatures, of which about a third outlast the test. */
static void cover_arrhenius(ms_life_law law, double spread, double mean_over_scale) {
    mosched_random random = mosched_random_seeded(3, 2);
    coverage counts[] = {{"activation_energy", .truth = 0.7},
                         {"shape or sigma", .truth = spread},
                         {"scale", .truth = 9000},
                         {"permanent_rate", .truth = 1 / (9000 * mean_over_scale)}};
    for (unsigned trial = trial_count(200); trial-- > 0;) {
        double time[UNITS];
        double failed[UNITS];
        double celsius[UNITS];
        for (size_t i = 0; i < UNITS; i++) {
            celsius[i] = 70 + 15 * (double)(i % 3);
            const double speed =
                exp(0.7 / 8.617333262e-5 * (1 / 333.15 - 1 / (celsius[i] + 273.15)));
            const double life = 9000 / speed * draw_life(&random, law, spread);
            failed[i] = life < 2000;
            time[i] = fmin(life, 2000);
        }
        const ms_life_fit fit = fit_of((ms_life_data){UNITS, time, failed, NULL, celsius, 60}, law);
        count_trial(&counts[0], fit.activation_energy);
        count_trial(&counts[1], fit.spread);
        count_trial(&counts[2], fit.scale);
        count_trial(&counts[3], fit.rate);
    }
    expect_coverage(ms_life_law_names[law], counts, MS_COUNT(counts), 0.015);
}

TEST(arrhenius_intervals_cover) {
    cover_arrhenius(MS_LIFE_WEIBULL, 1.5, tgamma(1 + 1 / 1.5));
    cover_arrhenius(MS_LIFE_LOGNORMAL, 0.8, exp(0.32));
}

TEST(intervals_of_gaps_cover) {
    mosched_random random = mosched_random_seeded(4, 2);
    coverage counts[] = {{"shape", .truth = 0.7}, {"scale", .truth = 100}};
    for (unsigned trial = trial_count(200); trial-- > 0;) {
        double time[UNITS];
        for (size_t i = 0; i < UNITS; i++) {
            time[i] = 100 * draw_life(&random, MS_LIFE_WEIBULL, 0.7);
        }
        const ms_life_data data = {.count = UNITS, .time = time};
        const ms_life_fit fit = fit_of(data, MS_LIFE_WEIBULL);
        count_trial(&counts[0], fit.spread);
        count_trial(&counts[1], fit.scale);
    }
    expect_coverage("gaps", counts, MS_COUNT(counts), 0.005);
}

/* Lives past `end` are cut short there. `truth` is the rate in the long run. */
static void cover_rate(const char *title, ms_life_law law, double spread, double end, double truth,
                       double slack) {
    mosched_random random = mosched_random_seeded(5, 2);
    coverage count = {"permanent_rate", .truth = truth};
    for (unsigned trial = trial_count(200); trial-- > 0;) {
        double time[UNITS];
        double failed[UNITS];
        for (size_t i = 0; i < UNITS; i++) {
            time[i] = fmin(draw_life(&random, law, spread), end);
            failed[i] = time[i] < end;
        }
        const ms_life_data data = {.count = UNITS, .time = time, .failed = failed};
        const double shape = fit_of(data, MS_LIFE_WEIBULL).spread.value;
        count_trial(&count, ms_allow_for_long_lives(ms_observed_failure_rate(&data, LEVEL), &data,
                                                    shape, LEVEL));
    }
    expect_coverage(title, &count, 1, slack);
}

TEST(the_observed_rate_is_covered_whatever_the_law) {
    cover_rate("shape 0.7", MS_LIFE_WEIBULL, 0.7, INFINITY, 1 / tgamma(1 + 1 / 0.7), 0.01);
    cover_rate("shape 0.5", MS_LIFE_WEIBULL, 0.5, INFINITY, 1 / tgamma(1 + 1 / 0.5), 0.01);
    cover_rate("shape 0.3", MS_LIFE_WEIBULL, 0.3, INFINITY, 1 / tgamma(1 + 1 / 0.3), 0.01);
    cover_rate("sigma 1", MS_LIFE_LOGNORMAL, 1, INFINITY, exp(-0.5), 0);
    cover_rate("exponential, half censored", MS_LIFE_WEIBULL, 1, M_LN2, 1, 0.015);
}

/* With shape 1/2, a life's variance is 4! / 2!^2 - 1 = 5 times its mean's square. Five lives then
 * give the logarithm a variance of 1, and Student's reach for four degrees is 2.776445. */
TEST(a_low_shape_widens_the_observed_rate) {
    static const double time[] = {1, 2, 3, 4, 10};
    static const double failed[] = {1, 1, 1, 1, 0};
    const ms_life_data whole = {.count = 5, .time = time};
    const ms_life_data cut = {.count = 5, .time = time, .failed = failed};
    const ms_estimate rate = {0.25, 0.125, 0.5, NULL};
    const ms_estimate wider = ms_allow_for_long_lives(rate, &whole, 0.5, LEVEL);
    SAME(wider.value, 0.25);
    NEAR(wider.low, 0.25 / exp(2.776445), 1e-6);
    NEAR(wider.high, 0.25 * exp(2.776445), 1e-6);
    SAME(ms_allow_for_long_lives(rate, &whole, NAN, LEVEL).low, rate.low);
    SAME(ms_allow_for_long_lives(rate, &cut, 0.5, LEVEL).low, rate.low);
    SAME(ms_allow_for_long_lives((ms_estimate){0.25, 1e-3, 62.5, NULL}, &whole, 0.5, LEVEL).low,
         1e-3);
    SAME(ms_allow_for_long_lives(rate, &whole, 1e-4, LEVEL).high, INFINITY);
}

TEST(lives_that_say_too_little_give_no_numbers) {
    static const double time[] = {4, 5, 7, 9, 9, 9};
    static const double none[6] = {0};
    static const double hot_ones[] = {1, 1, 1, 0, 0, 0};
    static const double celsius[] = {90, 90, 90, 90, 40, 40};
    const ms_life_fit unfailed =
        fit_of((ms_life_data){6, time, none, NULL, celsius, 60}, MS_LIFE_WEIBULL);
    assert_string_equal(unfailed.activation_energy.doubt, "nothing failed");
    const ms_life_fit hot =
        fit_of((ms_life_data){6, time, hot_ones, NULL, celsius, 60}, MS_LIFE_WEIBULL);
    assert_false(ms_is_known(hot.activation_energy) || ms_is_known(hot.rate));
    SAME(hot.spread.value,
         fit_of((ms_life_data){4, time, hot_ones, NULL, NULL, 0}, MS_LIFE_WEIBULL).spread.value);
    for (ms_life_law law = MS_LIFE_WEIBULL; law <= MS_LIFE_LOGNORMAL; law++) {
        assert_string_equal(fit_of((ms_life_data){.count = 2, .time = time}, law).spread.doubt,
                            "too few failures");
        assert_non_null(strstr(
            fit_of((ms_life_data){.count = 3, .time = time + 3}, law).spread.doubt, "no spread"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fault_rates_are_recovered_and_covered),
        cmocka_unit_test(tied_voltage_and_frequency_give_only_their_joint_effect),
        cmocka_unit_test(lives_match_their_closed_forms),
        cmocka_unit_test(arrhenius_intervals_cover),
        cmocka_unit_test(intervals_of_gaps_cover),
        cmocka_unit_test(the_observed_rate_is_covered_whatever_the_law),
        cmocka_unit_test(a_low_shape_widens_the_observed_rate),
        cmocka_unit_test(lives_that_say_too_little_give_no_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
