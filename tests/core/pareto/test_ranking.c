#include "core/pareto/archive.h"
#include "tests/support/check.h"

enum { COUNT = 120 };

/* Small whole numbers, so that ties and repeats are common. */
static void fill(mosched_random *random, size_t objectives, ms_member *members) {
    for (size_t i = 0; i < COUNT; i++) {
        members[i] =
            (ms_member){.birth = i,
                        .score.violation =
                            mosched_random_below(random, 5) ? 0 : mosched_random_below(random, 3)};
        for (size_t k = 0; k < objectives; k++) {
            members[i].score.objective[k] = mosched_random_below(random, 6);
        }
    }
}

static bool dominates(const ms_score *a, const ms_score *b) {
    size_t better = 0;
    size_t worse = 0;
    for (size_t k = 0; k < MOSCHED_MAX_OBJECTIVES; k++) {
        better += a->objective[k] < b->objective[k];
        worse += a->objective[k] > b->objective[k];
    }
    return a->violation < b->violation || (a->violation == b->violation && better && !worse);
}

TEST(a_rank_is_one_more_than_the_worst_that_dominates_it) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        mosched_random random = mosched_random_derived(seed, 0, 0);
        const size_t objectives = 1 + seed % MOSCHED_MAX_OBJECTIVES;
        ms_arena arena = {0};
        ms_ranker *ranker = ms_ranker_create(&arena, COUNT, objectives);
        ms_member members[COUNT];
        fill(&random, objectives, members);
        const size_t distinct = ms_sort_distinct(ranker, members, COUNT);
        ms_select_by_crowding(ranker, members, distinct, distinct / 2);
        for (size_t i = 0; i < COUNT; i++) {
            size_t rank = 0;
            size_t newer_twins = 0;
            for (size_t j = 0; j < distinct; j++) {
                rank = dominates(&members[j].score, &members[i].score) && members[j].rank >= rank
                           ? members[j].rank + 1
                           : rank;
                newer_twins += ms_score_compare(&members[j].score, &members[i].score) == 0 &&
                               members[j].birth >= members[i].birth;
            }
            assert_int_equal(newer_twins, 1);
            assert_true(i >= distinct ||
                        (members[i].rank == rank && (i == 0 || members[i - 1].rank <= rank)));
        }
        ms_arena_free(&arena);
    }
}

TEST(an_archive_holds_exactly_the_undominated) {
    for (uint64_t seed = 0; seed < 50; seed++) {
        mosched_random random = mosched_random_derived(seed, 1, 0);
        ms_archive archive = {.objectives = 4, .release = free};
        ms_member members[COUNT];
        fill(&random, archive.objectives, members);
        for (size_t i = 0; i < COUNT; i++) {
            OK(ms_archive_add(&archive, &members[i].score, malloc(1), &error));
        }
        for (size_t i = 0; i < COUNT; i++) {
            bool beaten = false;
            size_t held = 0;
            for (size_t j = 0; j < COUNT; j++) {
                beaten = beaten || dominates(&members[j].score, &members[i].score);
                held += j < archive.members.count &&
                        ms_score_compare(&archive.members.items[j].score, &members[i].score) == 0;
            }
            assert_int_equal(held, !beaten);
        }
        ms_archive_free(&archive);
    }
}

TEST(thinning_drops_the_crowded) {
    static const double places[] = {10, 0, 5, 0.1, 5.2, 9.9, 4.7};
    ms_archive archive = {.objectives = 2};
    for (size_t i = 0; i < MS_COUNT(places); i++) {
        OK(ms_archive_add(&archive, &(ms_score){.objective = {places[i], 10 - places[i]}}, NULL,
                          &error));
    }
    OK(ms_archive_thin(&archive, 3, &error));
    assert_int_equal(archive.members.count, 3);
    SAME(archive.members.items[0].score.objective[0], 0);
    NEAR(archive.members.items[1].score.objective[0], 5, 0.07);
    SAME(archive.members.items[2].score.objective[0], 10);
    ms_archive_free(&archive);
}

TEST(outside_the_limits_only_the_nearest_miss_is_kept) {
    ms_archive archive = {.objectives = 2};
    OK(ms_archive_add(&archive, &(ms_score){2, {0, 0}}, NULL, &error));
    OK(ms_archive_add(&archive, &(ms_score){1, {5, 1}}, NULL, &error));
    OK(ms_archive_add(&archive, &(ms_score){1, {1, 5}}, NULL, &error));
    assert_int_equal(archive.members.count, 1);
    SAME(archive.members.items[0].score.objective[0], 1);
    ms_archive_free(&archive);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rank_is_one_more_than_the_worst_that_dominates_it),
        cmocka_unit_test(an_archive_holds_exactly_the_undominated),
        cmocka_unit_test(thinning_drops_the_crowded),
        cmocka_unit_test(outside_the_limits_only_the_nearest_miss_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
