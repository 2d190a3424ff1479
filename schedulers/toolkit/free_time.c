#include "schedulers/toolkit/free_time.h"

#include <float.h>
#include <math.h>
#include <stddef.h>

#include "core/base/math.h"

enum { NO_GAP = 0, MOST_STEPS_BACK = 6 };

void ms_gap_pool_clear(ms_gap_pool *pool) {
    pool->items[NO_GAP] = (ms_gap){.to = -INFINITY, .longest = -INFINITY};
    pool->count = 1;
}

static const ms_gap *first_fit(const ms_gap *gaps, uint32_t tree, double ready, double seconds,
                               double by) {
    for (const ms_gap *gap = &gaps[tree]; gap->longest >= seconds;) {
        __builtin_prefetch(&gaps[gap->earlier]);
        __builtin_prefetch(&gaps[gap->later]);
        if (gap->from + seconds > by) { /* this gap and all later ones begin too late */
            gap = &gaps[gap->earlier];
            continue;
        }
        if (gap->to >= ready + seconds) { /* else this gap and all earlier ones end too soon */
            const ms_gap *earlier =
                gap->from >= ready ? first_fit(gaps, gap->earlier, ready, seconds, by) : NULL;
            if (earlier) {
                return earlier;
            }
            if (ms_max(gap->from, ready) + seconds <= gap->to) {
                return gap;
            }
        }
        gap = &gaps[gap->later];
    }
    return NULL;
}

const ms_gap *ms_free_time_gap_by(const ms_free_time *free_time, const ms_gap_pool *pool,
                                  double ready, double seconds, double by) {
    const ms_gap *gaps = pool->items;
    if (ready + seconds > free_time->gaps_end || gaps[free_time->root].longest < seconds) {
        return NULL;
    }
    const ms_gap *first = NULL;
    const ms_gap *gap = &gaps[free_time->last];
    for (size_t steps = 0; gap->to >= ready + seconds; gap = &gaps[gap->previous]) {
        if (steps++ == MOST_STEPS_BACK) {
            return first_fit(gaps, free_time->root, ready, seconds, by);
        }
        first = gap->from + seconds <= ms_min(by, gap->to) ? gap : first;
    }
    return first;
}

/* to - from can round to just below a length for which from + length <= to. */
static double room(double from, double to) {
    return to - from + 2 * DBL_EPSILON * to;
}

static uint32_t measured(ms_gap *gaps, uint32_t tree) {
    ms_gap *gap = &gaps[tree];
    gap->longest = ms_max(room(gap->from, gap->to),
                          ms_max(gaps[gap->earlier].longest, gaps[gap->later].longest));
    return tree;
}

/* For a gap that is cut out of another, and may be anywhere. */
static uint32_t random_weight(uint32_t number) {
    number = (number ^ number >> 16U) * 0x7FEB352DU;
    number = (number ^ number >> 15U) * 0x846CA68BU;
    return number ^ number >> 16U;
}

/* For the gaps that are added at the end: their count's bits, reversed and inverted. So every
 * second one is a leaf, every fourth a leaf's parent, and so on, which is perfect balance. */
static uint32_t regular_weight(uint32_t count) {
    count = (count & 0x55555555U) << 1U | (count >> 1U & 0x55555555U);
    count = (count & 0x33333333U) << 2U | (count >> 2U & 0x33333333U);
    count = (count & 0x0F0F0F0FU) << 4U | (count >> 4U & 0x0F0F0F0FU);
    return ~__builtin_bswap32(count);
}

/* These two set a child, and rotate it up if the heap order asks for that. */
static uint32_t with_earlier(ms_gap *gaps, uint32_t tree, uint32_t child) {
    if (gaps[child].weight <= gaps[tree].weight) {
        gaps[tree].earlier = child;
        return measured(gaps, tree);
    }
    gaps[tree].earlier = gaps[child].later;
    gaps[child].later = measured(gaps, tree);
    return measured(gaps, child);
}

static uint32_t with_later(ms_gap *gaps, uint32_t tree, uint32_t child) {
    if (gaps[child].weight <= gaps[tree].weight) {
        gaps[tree].later = child;
        return measured(gaps, tree);
    }
    gaps[tree].later = gaps[child].earlier;
    gaps[child].earlier = measured(gaps, tree);
    return measured(gaps, child);
}

static uint32_t appended(ms_gap *gaps, uint32_t tree, uint32_t fresh) {
    return tree == NO_GAP ? measured(gaps, fresh)
                          : with_later(gaps, tree, appended(gaps, gaps[tree].later, fresh));
}

/* The tree with one more gap at its end, unless that is too short for any task. `last` is the link
 * to the gap that ends it. */
static uint32_t with_gap(ms_gap_pool *pool, uint32_t tree, uint32_t *last, ms_gap gap) {
    if (room(gap.from, gap.to) < pool->shortest_task) {
        return tree;
    }
    gap.previous = *last;
    pool->items[pool->count] = gap;
    *last = pool->count;
    return appended(pool->items, tree, pool->count++);
}

/* Cuts a stretch out of the gap that holds it. */
static uint32_t with_cut(ms_gap_pool *pool, uint32_t tree, double start, double finish) {
    ms_gap *gaps = pool->items;
    ms_gap *gap = &gaps[tree];
    if (tree == NO_GAP) { /* the stretch was not free, which the schedule's check will report */
        return tree;
    }
    if (start < gap->from) {
        return with_earlier(gaps, tree, with_cut(pool, gap->earlier, start, finish));
    }
    if (finish > gap->to) {
        return with_later(gaps, tree, with_cut(pool, gap->later, start, finish));
    }
    const ms_gap part = {.from = gap->from, .to = start, .weight = random_weight(pool->count)};
    gap->from = finish;
    return with_earlier(gaps, tree, with_gap(pool, gap->earlier, &gap->previous, part));
}

void ms_free_time_take(ms_free_time *free_time, ms_gap_pool *pool, double start, double finish) {
    if (start < free_time->free_at) {
        free_time->root = with_cut(pool, free_time->root, start, finish);
        return;
    }
    const uint32_t before = pool->count;
    const ms_gap gap = {
        .from = free_time->free_at, .to = start, .weight = regular_weight(free_time->appended + 1)};
    free_time->root = with_gap(pool, free_time->root, &free_time->last, gap);
    free_time->appended += pool->count - before;
    free_time->gaps_end = pool->count == before ? free_time->gaps_end : start;
    free_time->free_at = finish;
}
