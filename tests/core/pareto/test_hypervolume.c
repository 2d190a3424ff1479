#include "core/pareto/directions.h"
#include "tests/support/check.h"

enum { SIDE = 5, MOST = 30 };

/* Counts the cells of a grid that some point dominates. */
static double counted_volume(const ms_point *points, size_t count, size_t dimensions) {
    size_t cells = 1;
    size_t covered = 0;
    for (size_t k = 0; k < dimensions; k++) {
        cells *= SIDE;
    }
    for (size_t cell = 0; cell < cells; cell++) {
        bool any = false;
        for (size_t i = 0; i < count; i++) {
            bool all = true;
            for (size_t k = 0, rest = cell; k < dimensions; k++, rest /= SIDE) {
                all = all && points[i].at[k] <= (double)(rest % SIDE);
            }
            any = any || all;
        }
        covered += any;
    }
    return (double)covered;
}

/* With ties, repeats, dominated points, and points on and past the reference. */
TEST(volumes_equal_a_count_of_cells) {
    const ms_point reference = {{SIDE, SIDE, SIDE, SIDE, SIDE}};
    for (uint64_t seed = 0; seed < 300; seed++) {
        mosched_random random = mosched_random_derived(seed, 0, 0);
        const size_t dimensions = 1 + seed % MOSCHED_MAX_OBJECTIVES;
        const size_t count = 1 + mosched_random_below(&random, MOST);
        ms_arena arena = {0};
        const ms_volume_meter meter = ms_volume_meter_create(&arena, count, dimensions);
        ms_point points[MOST] = {0};
        for (size_t i = 0; i < count * dimensions; i++) {
            points[i / dimensions].at[i % dimensions] = mosched_random_below(&random, SIDE + 2);
        }
        const double all = counted_volume(points, count, dimensions);
        const double first_adds = all - counted_volume(points + 1, count - 1, dimensions);
        SAME(ms_hypervolume(&meter, points, count, &reference), all);
        SAME(ms_added_volume(&meter, points, points, count, &reference), first_adds);
        SAME(ms_added_volume(&meter, points, points + 1, count - 1, &reference), first_adds);
        ms_arena_free(&arena);
    }
}

/* The counts are those of Deb and Jain 2014. */
TEST(lattices_have_their_published_sizes) {
    ms_point directions[212];
    assert_int_equal(ms_even_directions(5, 212, directions), 210);
    assert_int_equal(ms_even_directions(1, 100, directions), 1);
    assert_int_equal(ms_even_directions(3, 2, directions), 1);
    assert_int_equal(ms_even_directions(3, 92, directions), 91);
    for (size_t i = 0; i < 91; i++) {
        NEAR(directions[i].at[0] + directions[i].at[1] + directions[i].at[2], 1, 1e-15);
        for (size_t j = 0; j < i; j++) {
            assert_true(ms_squared_distance(&directions[i], &directions[j]) > 1.9 / 144);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(volumes_equal_a_count_of_cells),
        cmocka_unit_test(lattices_have_their_published_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
