/* One node's free time: the gaps between its tasks, and all time after the last.
 *
 * The gaps form a treap in which each subtree knows its longest gap, so finding the first that fits
 * and splitting it take logarithmic time. They also form a list from the last one back, which
 * answers sooner when a task is ready near the end. */
#ifndef MS_TOOLKIT_FREE_TIME_H
#define MS_TOOLKIT_FREE_TIME_H

#include <math.h>
#include <stdint.h>

typedef struct ms_gap {
    double from, to;
    double longest;          /* in this subtree, rounded up */
    uint32_t earlier, later; /* its subtrees, in the pool */
    uint32_t previous;       /* in time */
    uint32_t weight;         /* the heap order, which balances the tree */
} ms_gap;

/* The gaps of all nodes. Number 0 stands for none. */
typedef struct ms_gap_pool {
    ms_gap *items; /* room for one more than there are tasks */
    uint32_t count;
    /* Most gaps are empty, and are kept only if a task of zero work could use them. */
    double shortest_task;
} ms_gap_pool;

/* Zero is a node with no task. */
typedef struct ms_free_time {
    double free_at;
    double gaps_end; /* no gap ends later */
    uint32_t root, last;
    uint32_t appended; /* how many gaps were added at the end */
} ms_free_time;

void ms_gap_pool_clear(ms_gap_pool *pool);

/* The first gap that holds a stretch of this length from `ready` on, and can end it by a time; NULL
 * if there is none. */
const ms_gap *ms_free_time_gap_by(const ms_free_time *free_time, const ms_gap_pool *pool,
                                  double ready, double seconds, double by);

static inline const ms_gap *ms_free_time_gap(const ms_free_time *free_time, const ms_gap_pool *pool,
                                             double ready, double seconds) {
    return ms_free_time_gap_by(free_time, pool, ready, seconds, INFINITY);
}

/* Takes a stretch that is free. */
void ms_free_time_take(ms_free_time *free_time, ms_gap_pool *pool, double start, double finish);

#endif
