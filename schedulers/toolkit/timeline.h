/* One node's free time: the gaps between its tasks, and all time after the last.
 *
 * The gaps form a treap in which each subtree knows its longest gap, so finding the first that fits
 * and splitting it take logarithmic time. */
#ifndef MS_TOOLKIT_TIMELINE_H
#define MS_TOOLKIT_TIMELINE_H

#include <math.h>
#include <stdint.h>

typedef struct ms_gap {
    double from, to;
    double longest;          /* in this subtree, rounded up */
    uint32_t earlier, later; /* in the pool */
} ms_gap;

/* The gaps of all nodes. Number 0 stands for none. */
typedef struct ms_gap_pool {
    ms_gap *items; /* room for one more than there are tasks */
    uint32_t count;
    /* Most gaps are empty, and are kept only if a task of zero work could use them. */
    double shortest_task;
} ms_gap_pool;

/* Zero is an empty timeline. */
typedef struct ms_timeline {
    double free_at;
    double gaps_end; /* no gap ends later */
    uint32_t root;
} ms_timeline;

void ms_gap_pool_clear(ms_gap_pool *pool);

/* The first gap that holds a stretch of this length from `ready` on, and can end it by a time; NULL
 * if there is none. */
const ms_gap *ms_timeline_gap_by(const ms_timeline *timeline, const ms_gap_pool *pool, double ready,
                                 double seconds, double by);

static inline const ms_gap *ms_timeline_gap(const ms_timeline *timeline, const ms_gap_pool *pool,
                                            double ready, double seconds) {
    return ms_timeline_gap_by(timeline, pool, ready, seconds, INFINITY);
}

/* Takes a stretch that is free. */
void ms_timeline_take(ms_timeline *timeline, ms_gap_pool *pool, double start, double finish);

#endif
