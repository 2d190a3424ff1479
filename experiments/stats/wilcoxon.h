/* Two samples compared by ranks. Tests are two-sided, and give p = 1 where there is nothing to tell
 * the samples apart: all values equal, or a sample empty. */
#ifndef MS_STATS_WILCOXON_H
#define MS_STATS_WILCOXON_H

#include "experiments/stats/sample.h"

typedef struct ms_rank_test {
    double statistic;
    double p;
    /* True if p counts every arrangement of these ranks, ties included. Else it is the normal
     * approximation, corrected for ties and for continuity. */
    bool is_exact;
    /* -1 if the first sample tends to be the lower, 1 if the higher, else 0. */
    int direction;
} ms_rank_test;

enum {
    MS_EXACT_RANK_SUM = 60,    /* the most values, in both samples together, for an exact p */
    MS_EXACT_SIGNED_RANK = 100 /* the most pairs that differ */
};

/* For independent samples. The statistic is Mann and Whitney's U of `a`. */
mosched_status ms_rank_sum_test(ms_numbers a, ms_numbers b, ms_rank_test *test,
                                mosched_error *error);
/* For pairs: the samples have equal counts. Equal pairs are dropped, as Wilcoxon did. The statistic
 * is the sum of the ranks of the pairs in which `a` is the higher. */
mosched_status ms_signed_rank_test(ms_numbers a, ms_numbers b, ms_rank_test *test,
                                   mosched_error *error);

/* Vargha and Delaney's A12, from the rank-sum test of samples with these counts: the chance that a
 * value of `a` is above one of `b`, with a tie as half. 0.5 if a sample is empty. */
double ms_a12(const ms_rank_test *rank_sum, size_t a_count, size_t b_count);

#endif
