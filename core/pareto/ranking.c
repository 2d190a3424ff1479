/* The sort is Zhang, Tian, Cheng and Jin's efficient non-dominated sort with binary search: it
 * gives Deb's ranks with far fewer comparisons. */
#include "core/pareto/ranking.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/math.h"
#include "core/base/sort.h"

/* The worst in an objective is an extreme too, but gives way to the best when room is short. */
#define WORST_END 1e6

struct ms_ranker {
    size_t objectives;
    ms_keyed *keys, *spare_keys;
    ms_member *spare_members;
    size_t *last_of_rank, *previous_in_rank;
};

ms_ranker *ms_ranker_create(ms_arena *arena, size_t capacity, size_t objectives) {
    const ms_ranker ranker = {.objectives = objectives,
                              .keys = MS_NEW(arena, ms_keyed, capacity),
                              .spare_keys = MS_NEW(arena, ms_keyed, capacity),
                              .spare_members = MS_NEW(arena, ms_member, capacity),
                              .last_of_rank = MS_NEW(arena, size_t, capacity),
                              .previous_in_rank = MS_NEW(arena, size_t, capacity)};
    return arena->failed ? NULL : ms_arena_copy(arena, &ranker, 1, sizeof ranker);
}

static void sort_keys(ms_ranker *ranker, size_t count) {
    ms_sort_keyed(ranker->keys, ranker->spare_keys, count);
}

static void reorder_by_keys(ms_ranker *ranker, ms_member *members, size_t count) {
    sort_keys(ranker, count);
    for (size_t i = 0; i < count; i++) {
        ranker->spare_members[i] = members[ranker->keys[i].index];
    }
    memcpy(members, ranker->spare_members, count * sizeof *members);
}

static int by_score_then_latest(const void *left, const void *right) {
    const ms_member *a = left;
    const ms_member *b = right;
    const int order = ms_score_compare(&a->score, &b->score);
    return order ? order : MS_ORDER(b->birth, a->birth);
}

size_t ms_sort_distinct(ms_ranker *ranker, ms_member *members, size_t count) {
    ms_sort(members, count, sizeof *members, by_score_then_latest);
    size_t distinct = 0;
    size_t repeats = 0;
    for (size_t i = 0; i < count; i++) {
        if (distinct && ms_score_compare(&members[distinct - 1].score, &members[i].score) == 0) {
            ranker->spare_members[repeats++] = members[i];
        } else {
            members[distinct++] = members[i];
        }
    }
    memcpy(members + distinct, ranker->spare_members, repeats * sizeof *members);
    return distinct;
}

static bool rank_dominates(const ms_ranker *ranker, const ms_member *members, size_t rank,
                           const ms_score *score) {
    for (size_t i = ranker->last_of_rank[rank]; i != MS_NONE; i = ranker->previous_in_rank[i]) {
        if (ms_covers(&members[i].score, score)) {
            return true;
        }
    }
    return false;
}

static void assign_ranks(ms_ranker *ranker, ms_member *members, size_t count) {
    size_t ranks = 0;
    for (size_t i = 0; i < count; i++) {
        size_t low = 0;
        size_t high = ranks;
        while (low < high) {
            const size_t middle = (low + high) / 2;
            if (rank_dominates(ranker, members, middle, &members[i].score)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        if (low == ranks) {
            ranker->last_of_rank[ranks++] = MS_NONE;
        }
        members[i].rank = low;
        ranker->previous_in_rank[i] = ranker->last_of_rank[low];
        ranker->last_of_rank[low] = i;
    }
}

/* Sorts the keys by one objective, spread over 0 to 1. False if all members are equal in it. */
static bool spread_keys(ms_ranker *ranker, const ms_member *members, size_t count,
                        size_t objective) {
    for (size_t i = 0; i < count; i++) {
        ranker->keys[i] = (ms_keyed){members[i].score.objective[objective], i};
    }
    sort_keys(ranker, count);
    ms_keyed *keys = ranker->keys;
    const bool varies = keys[0].key != keys[count - 1].key;
    const ms_spread spread = ms_spread_of(keys[0].key, keys[count - 1].key);
    for (size_t i = 0; i < count; i++) {
        keys[i].key = ms_spread_at(spread, keys[i].key);
    }
    return varies;
}

static void crowd_along(ms_ranker *ranker, ms_member *members, size_t count, size_t objective) {
    if (!spread_keys(ranker, members, count, objective)) {
        return;
    }
    const ms_keyed *keys = ranker->keys;
    members[keys[0].index].crowding = INFINITY;
    members[keys[count - 1].index].crowding += WORST_END;
    for (size_t i = 1; i + 1 < count; i++) {
        members[keys[i].index].crowding += keys[i + 1].key - keys[i - 1].key;
    }
}

static void crowd(ms_ranker *ranker, ms_member *members, size_t count) {
    for (size_t i = 0; i < count; i++) {
        members[i].crowding = 0;
    }
    for (size_t objective = 0; count > 1 && objective < ranker->objectives; objective++) {
        crowd_along(ranker, members, count, objective);
    }
}

void ms_sort_by_rank(ms_ranker *ranker, ms_member *members, size_t count) {
    assign_ranks(ranker, members, count);
    for (size_t i = 0; i < count; i++) {
        ranker->keys[i] = (ms_keyed){(double)members[i].rank, i};
    }
    reorder_by_keys(ranker, members, count);
}

void ms_select_by_crowding(ms_ranker *ranker, ms_member *members, size_t count, size_t keep) {
    ms_sort_by_rank(ranker, members, count);
    for (size_t first = 0, end = 0; first < count && first < keep; first = end) {
        while (end < count && members[end].rank == members[first].rank) {
            end++;
        }
        crowd(ranker, members + first, end - first);
        if (end > keep) {
            for (size_t i = 0; i < end - first; i++) {
                ranker->keys[i] = (ms_keyed){-members[first + i].crowding, i};
            }
            reorder_by_keys(ranker, members + first, end - first);
        }
    }
}

/* A member's place along one objective. */
typedef struct link {
    double at; /* from 0 to 1; NaN if all members are equal in it */
    size_t lower, higher;
} link;

static void link_along(ms_ranker *ranker, const ms_member *members, size_t count, size_t objective,
                       link *links) {
    const bool varies = spread_keys(ranker, members, count, objective);
    const ms_keyed *keys = ranker->keys;
    for (size_t i = 0; i < count; i++) {
        links[keys[i].index] = (link){varies ? keys[i].key : NAN, i ? keys[i - 1].index : MS_NONE,
                                      i + 1 < count ? keys[i + 1].index : MS_NONE};
    }
}

/* `links` has `count` entries for each objective. */
static double crowding_of(const link *links, size_t count, size_t objectives, size_t member) {
    double crowding = 0;
    for (; objectives--; links += count) {
        const link own = links[member];
        if (!isnan(own.at)) {
            crowding += own.lower == MS_NONE    ? INFINITY
                        : own.higher == MS_NONE ? WORST_END
                                                : links[own.higher].at - links[own.lower].at;
        }
    }
    return crowding;
}

static void unlink_member(ms_member *members, link *links, size_t count, size_t objectives,
                          size_t gone) {
    for (link *along = links; along < links + objectives * count; along += count) {
        const size_t lower = along[gone].lower;
        const size_t higher = along[gone].higher;
        if (lower != MS_NONE) {
            along[lower].higher = higher;
            members[lower].crowding = crowding_of(links, count, objectives, lower);
        }
        if (higher != MS_NONE) {
            along[higher].lower = lower;
            members[higher].crowding = crowding_of(links, count, objectives, higher);
        }
    }
}

bool ms_thin_by_crowding(ms_ranker *ranker, ms_member *members, size_t count, size_t keep) {
    link *links = calloc(count, ranker->objectives * sizeof *links);
    if (!links) {
        return false;
    }
    for (size_t objective = 0; objective < ranker->objectives; objective++) {
        link_along(ranker, members, count, objective, links + objective * count);
    }
    for (size_t i = 0; i < count; i++) {
        members[i].crowding = crowding_of(links, count, ranker->objectives, i);
    }
    for (size_t left = count; left > keep; left--) {
        size_t worst = 0;
        double least = INFINITY;
        for (size_t i = 0; i < count; i++) {
            if (members[i].crowding <= least) { /* never true of NaN, which marks the dropped */
                least = members[i].crowding;
                worst = i;
            }
        }
        members[worst].crowding = NAN;
        unlink_member(members, links, count, ranker->objectives, worst);
    }
    free(links);
    for (size_t i = 0; i < count; i++) {
        ranker->keys[i] = (ms_keyed){isnan(members[i].crowding) ? 1 : 0, i};
    }
    reorder_by_keys(ranker, members, count);
    return true;
}
