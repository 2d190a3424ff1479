#include "core/batch/node_set.h"
#include "tests/support/check.h"

enum { FIRST = 7, MOST = 9000 };

static size_t run_length(const bool *plain, size_t from, size_t end, size_t most) {
    size_t length = 0;
    while (length < most && from + length < end && plain[from + length] == plain[from]) {
        length++;
    }
    return length;
}

TEST(a_set_agrees_with_a_plain_array) {
    static const uint32_t sizes[] = {1, 63, 64, 65, 128, 1152, 4096, MOST};
    for (size_t i = 0; i < MS_COUNT(sizes); i++) {
        static bool plain[MOST];
        ms_arena arena = {0};
        mosched_random random = mosched_random_derived(i, 0, 0);
        const ms_node_set set = ms_node_set_create(FIRST, sizes[i], &arena);
        memset(plain, 0, sizeof plain);
        for (size_t step = 0; step < 3000; step++) {
            const size_t from = mosched_random_below(&random, sizes[i]);
            const size_t most = (size_t)1 << mosched_random_below(&random, 14);
            const size_t length = run_length(plain, from, sizes[i], most - step % 2 * (most / 3));
            const size_t next = plain[from] ? from : from + run_length(plain, from, sizes[i], MOST);
            assert_int_equal(ms_node_set_has(&set, FIRST + from), plain[from]);
            assert_int_equal(ms_node_set_next(&set, FIRST + from),
                             next < sizes[i] ? FIRST + next : MS_NONE);
            if (plain[from]) {
                assert_int_equal(ms_node_set_stretch(&set, FIRST + from, most),
                                 run_length(plain, from, sizes[i], most));
            }
            ms_node_set_flip(&set, FIRST + from, length);
            memset(plain + from, !plain[from], length);
        }
        assert_int_equal(ms_node_set_next(&set, FIRST + sizes[i]), MS_NONE);
        ms_arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_agrees_with_a_plain_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
