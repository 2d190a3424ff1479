#include "experiments/stats/sample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/distributions.h"
#include "core/base/memory.h"

double ms_sorted_quantile(ms_numbers sorted, double share) {
    if (sorted.count == 0) {
        return NAN;
    }
    const double place = share * (double)(sorted.count - 1);
    const size_t below = (size_t)place;
    const double part = place - (double)below;
    const double low = sorted.values[below];
    if (part == 0 || isinf(low)) {
        return low;
    }
    return low + part * (sorted.values[below + 1] - low);
}

/* The median is outside only if all but the `dropped` values at one end are on one side of it. */
static double level_without(size_t dropped, size_t count) {
    return 1 - 2 * ms_fair_coin_tail(dropped, count);
}

static ms_interval median_interval(ms_numbers sorted, double level) {
    size_t dropped = 0;
    for (size_t too_many = (sorted.count + 1) / 2; too_many - dropped > 1;) {
        const size_t middle = (dropped + too_many) / 2;
        if (level_without(middle, sorted.count) >= level) {
            dropped = middle;
        } else {
            too_many = middle;
        }
    }
    return (ms_interval){sorted.values[dropped], sorted.values[sorted.count - 1 - dropped],
                         sorted.count > 1 ? level_without(dropped, sorted.count) : 0};
}

static int by_value(const void *left, const void *right) {
    return MS_ORDER(*(const double *)left, *(const double *)right);
}

ms_numbers ms_sorted_sample(double *values, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i])) {
            values[kept++] = values[i];
        }
    }
    ms_sort(values, kept, sizeof *values, by_value);
    return (ms_numbers){values, kept};
}

double ms_median_of(double *values, size_t count) {
    return ms_sorted_quantile(ms_sorted_sample(values, count), 0.5);
}

mosched_status ms_summarize_sample(ms_numbers sample, double level, ms_sample_summary *summary,
                                   mosched_error *error) {
    if (sample.count == 0) {
        *summary = (ms_sample_summary){NAN, NAN, NAN, NAN, NAN, {NAN, NAN, 0}};
        return MOSCHED_OK;
    }
    double *values = malloc(sample.count * sizeof *values);
    if (!values) {
        return MS_NO_MEMORY(error);
    }
    memcpy(values, sample.values, sample.count * sizeof *values);
    const ms_numbers sorted = ms_sorted_sample(values, sample.count);
    *summary = (ms_sample_summary){.least = values[0],
                                   .lower_quartile = ms_sorted_quantile(sorted, 0.25),
                                   .median = ms_sorted_quantile(sorted, 0.5),
                                   .upper_quartile = ms_sorted_quantile(sorted, 0.75),
                                   .most = values[sample.count - 1],
                                   .interval = median_interval(sorted, level)};
    free(values);
    return MOSCHED_OK;
}
