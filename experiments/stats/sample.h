/* What one sample looks like. Values may be infinite, but never NaN. */
#ifndef MS_STATS_SAMPLE_H
#define MS_STATS_SAMPLE_H

#include "core/base/error.h"

/* Borrowed, in any order. */
typedef struct ms_numbers {
    const double *values;
    size_t count;
} ms_numbers;

typedef struct ms_interval {
    double low, high;
    double level; /* the confidence really reached */
} ms_interval;

/* For an empty sample the level is 0, and the rest NaN. */
typedef struct ms_sample_summary {
    double least, lower_quartile, median, upper_quartile, most;
    /* Of the median, whatever the distribution: the closest pair of order statistics, equally far
     * from the ends, that reaches the level asked for. If none does, the whole range, whose level
     * is then lower: 95% takes six values. */
    ms_interval interval;
} ms_sample_summary;

/* `level` is such as 0.95. Quartiles are interpolated as NumPy's and R's are by default. */
mosched_status ms_summarize_sample(ms_numbers sample, double level, ms_sample_summary *summary,
                                   mosched_error *error);
/* The same interpolation, for a sample in rising order. `share` is from 0 to 1. */
double ms_sorted_quantile(ms_numbers sorted, double share);
/* Sorts the values that are not NaN to the start, and returns those. */
ms_numbers ms_sorted_sample(double *values, size_t count);
/* The median of those; NaN if there is none. */
double ms_median_of(double *values, size_t count);

#endif
