/* Non-dominated sorting and crowding distance (Deb, Pratap, Agarwal and Meyarivan 2002). */
#ifndef MS_PARETO_RANKING_H
#define MS_PARETO_RANKING_H

#include "core/base/memory.h"
#include "core/pareto/score.h"

/* A point of a population or an archive. */
typedef struct ms_member {
    ms_score score;
    void *solution;
    uint64_t birth; /* later members have larger ones; it settles every tie */
    size_t rank;    /* 0 for those that nothing dominates */
    double crowding;
} ms_member;

static inline void ms_swap_members(ms_member *a, ms_member *b) {
    const ms_member was = *a;
    *a = *b;
    *b = was;
}

/* The working memory for up to a fixed number of members, so that ranking allocates nothing. */
typedef struct ms_ranker ms_ranker;

/* NULL, with the arena failed, if memory ran out. */
ms_ranker *ms_ranker_create(ms_arena *arena, size_t capacity, size_t objectives);

/* Sorts by ms_score_compare. Of members with equal scores only the latest counts: the others are
 * moved to the end. Returns how many count. */
size_t ms_sort_distinct(ms_ranker *ranker, ms_member *members, size_t count);

/* Takes sorted, distinct members, and sets and sorts by their ranks. */
void ms_sort_by_rank(ms_ranker *ranker, ms_member *members, size_t count);

/* Takes sorted, distinct members, and moves the best `keep` to the start: by rank, then by
 * crowding. Sets both for those. */
void ms_select_by_crowding(ms_ranker *ranker, ms_member *members, size_t count, size_t keep);

/* Drops the most crowded of some members of one rank, again and again, until `keep` are left. Those
 * stay in order, and the dropped follow them. False if memory ran out. */
bool ms_thin_by_crowding(ms_ranker *ranker, ms_member *members, size_t count, size_t keep);

#endif
