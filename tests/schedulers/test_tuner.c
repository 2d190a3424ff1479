/* The search over a batch scheduler's options. */
#include "core/model/decisions.h"
#include "core/text/fields.h"
#include "tests/support/site.h"

static site a_site(void) {
    mosched_random random = mosched_random_derived(11, 0, 0);
    return site_random(&random, SITE_HEATED);
}

/* Searches the timeout over a range, or with NULL among three values, and always-on beside it. */
static mosched_options *searched(const char *to, const char *evaluations) {
    mosched_options *options =
        batch_options(builtin(MOSCHED_KIND_SCHEDULER, "easy"), MS_KEYS("evaluations", evaluations));
    mosched_options *on = NULL;
    mosched_options *timeout = NULL;
    OK(mosched_options_create(builtin(MOSCHED_KIND_POWER, "always-on"), &on, &error));
    OK(mosched_options_create(builtin(MOSCHED_KIND_POWER, "idle-timeout"), &timeout, &error));
    for (const char *const *value = MS_KEYS("0", "20", "1 min"); *value; value++) {
        OK(mosched_options_search(timeout, "timeout", *value, &error));
    }
    OK(to ? mosched_options_search_range(timeout, "timeout", "1", to, &error) : MOSCHED_OK);
    OK(mosched_options_search_policy(options, "power", on, &error));
    OK(mosched_options_search_policy(options, "power", timeout, &error));
    OK(mosched_options_search(options, "queue_order", "submit", &error));
    OK(mosched_options_search(options, "queue_order", "shortest", &error));
    mosched_options_free(on);
    mosched_options_free(timeout);
    return options;
}

/* Frees the options. */
static mosched_front *tune(const site *s, mosched_options *options, size_t threads) {
    const mosched_settings settings = {.size = sizeof settings, .seed = 1, .threads = threads};
    mosched_front *front = NULL;
    OK(mosched_solve(s->problem, options, &settings, &front, &error));
    mosched_options_free(options);
    return front;
}

static bool covers(const mosched_front *front, const mosched_replay *r, double slack) {
    static const mosched_metric metrics[] = {MOSCHED_MEAN_BOUNDED_SLOWDOWN, MOSCHED_ENERGY,
                                             MOSCHED_HAZARD};
    for (size_t i = 0; i < mosched_front_count(front); i++) {
        size_t as_good = 0;
        for (size_t k = 0; k < 3; k++) {
            as_good += mosched_metrics_get(mosched_front_metrics(front, i), metrics[k]) <=
                       (1 + slack) * metric_of(r, metrics[k]);
        }
        if (as_good == 3) {
            return true;
        }
    }
    return false;
}

static void check_grid(const site *s, const mosched_front *front, const char *const *timeouts,
                       double slack) {
    for (; *timeouts; timeouts++) {
        for (const char *const *order = MS_KEYS("submit", "shortest"); *order; order++) {
            mosched_replay *r = replay_of(
                s, "easy",
                MS_KEYS("queue_order", *order, "power", "idle-timeout", ".timeout", *timeouts));
            assert_true(covers(front, r, slack));
            mosched_replay_free(r);
        }
    }
}

TEST(a_few_values_are_all_tried) {
    site s = a_site();
    mosched_front *front = tune(&s, searched(NULL, "200"), 2);
    assert_int_equal(mosched_front_evaluations(front), 2 * 3 * 2);
    assert_in_range(mosched_front_count(front), 2, 8);
    check_grid(&s, front, MS_KEYS("0", "20", "60", "1e9"), 1e-12);
    mosched_front_free(front);
    site_free(&s);
}

TEST(a_range_is_searched_alike_on_any_threads_and_its_points_can_be_replayed) {
    site s = a_site();
    mosched_front *one = tune(&s, searched("1000", "300"), 1);
    mosched_front *three = tune(&s, searched("1000", "300"), 3);
    assert_int_equal(mosched_front_evaluations(one), 300);
    assert_int_equal(mosched_front_count(one), mosched_front_count(three));
    for (size_t i = 0; i < mosched_front_count(one); i++) {
        mosched_replay *r = NULL;
        OK(mosched_simulate(s.problem, mosched_front_options(one, i), NULL, NULL, &r, &error));
        assert_memory_equal(mosched_replay_metrics(r), mosched_front_metrics(three, i),
                            mosched_metrics_size());
        mosched_replay_free(r);
    }
    check_grid(&s, one, MS_KEYS("1", "3", "10", "30", "100", "300", "1000"), 0.01);
    mosched_front_free(one);
    mosched_front_free(three);
    site_free(&s);
}

TEST(the_front_keeps_the_limits_and_utilization_is_maximized) {
    site s = a_site();
    mosched_replay *on = replay_of(&s, "easy", NULL);
    const double longest = metric_of(on, MOSCHED_MEAN_WAIT);
    OK(mosched_problem_set_limit(s.problem, MOSCHED_MEAN_WAIT, longest, &error));
    OK(mosched_problem_set_objectives(s.problem, &(mosched_metric){MOSCHED_UTILIZATION}, 1,
                                      &error));
    mosched_front *front = tune(&s, searched(NULL, "200"), 1);
    assert_true(mosched_front_is_feasible(front));
    assert_true(mosched_metrics_get(mosched_front_metrics(front, 0), MOSCHED_MEAN_WAIT) <= longest);
    assert_true(mosched_metrics_get(mosched_front_metrics(front, 0), MOSCHED_UTILIZATION) >=
                metric_of(on, MOSCHED_UTILIZATION));
    mosched_front_free(front);
    mosched_replay_free(on);
    site_free(&s);
}

TEST(genes_settle_the_decisions) {
    mosched_options *options = searched("100", "1");
    mosched_options *chosen = NULL;
    ms_digits buffer;
    OK(ms_decide(options, (const double[]){0.7, 1, 0.5}, &chosen, &error));
    assert_string_equal(ms_option_text_at(chosen, "queue_order", &buffer), "shortest");
    assert_string_equal(ms_option_text_at(chosen, "power", &buffer), "idle-timeout");
    assert_string_equal(ms_option_text_at(chosen, "power.timeout", &buffer), "10");
    REFUSED(mosched_options_search(options, "points", "3", &error), "points cannot be searched");
    REFUSED(mosched_options_search_range(options, "ties", "a", "b", &error),
            "must list the values");
    REFUSED(mosched_options_search_range(options, "power_cap", "2 kW", "900", &error),
            "'from' below");
    mosched_options_free(chosen);
    mosched_options_free(options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_values_are_all_tried),
        cmocka_unit_test(a_range_is_searched_alike_on_any_threads_and_its_points_can_be_replayed),
        cmocka_unit_test(the_front_keeps_the_limits_and_utilization_is_maximized),
        cmocka_unit_test(genes_settle_the_decisions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
