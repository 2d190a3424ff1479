/* Exact p-values count the subsets of the ranks by their sum. Twice a midrank is whole, so ties
 * need no other treatment. A p is twice the smaller tail, and at most 1. */
#include "experiments/stats/wilcoxon.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/distributions.h"
#include "core/base/math.h"
#include "core/base/memory.h"
#include "experiments/stats/midranks.h"

static size_t doubled(double rank) {
    return (size_t)(2 * rank);
}

/* `ways` counts the arrangements for each sum below `sums`. */
static double exact_p(const double *ways, size_t sums, size_t observed) {
    double below = 0;
    double above = 0;
    for (size_t sum = 0; sum < sums; sum++) {
        below += sum < observed ? ways[sum] : 0;
        above += sum > observed ? ways[sum] : 0;
    }
    return ms_min(1,
                  2 * (ms_min(below, above) + ways[observed]) / (below + ways[observed] + above));
}

static double normal_p(double deviation, double variance) {
    return fabs(deviation) <= 0.5 ? 1 : ms_normal_tails((fabs(deviation) - 0.5) / sqrt(variance));
}

/* Over all ways to choose `chosen` of the rising ranks. Row k of `ways` is for choosing k. */
static mosched_status exact_rank_sum(const ms_keyed *ranks, size_t count, size_t chosen,
                                     double rank_sum, double *p, mosched_error *error) {
    const size_t sums = 2 * count * chosen + 1;
    double *ways = calloc((chosen + 1) * sums, sizeof *ways);
    if (!ways) {
        return MS_NO_MEMORY(error);
    }
    ways[0] = 1;
    for (size_t i = 0; i < count; i++) {
        const size_t rank = doubled(ranks[i].key);
        for (size_t k = ms_min_size(i + 1, chosen); k > 0 && k + count > chosen + i; k--) {
            for (size_t sum = (k - 1) * k; sum <= (k - 1) * rank; sum++) {
                ways[k * sums + sum + rank] += ways[(k - 1) * sums + sum];
            }
        }
    }
    *p = exact_p(ways + chosen * sums, sums, doubled(rank_sum));
    free(ways);
    return MOSCHED_OK;
}

/* Over all ways to give the ranks signs. */
static mosched_status exact_signed_rank(const ms_keyed *ranks, size_t count, double rank_sum,
                                        double *p, mosched_error *error) {
    const size_t sums = count * (count + 1) + 1;
    double *ways = calloc(sums, sizeof *ways);
    if (!ways) {
        return MS_NO_MEMORY(error);
    }
    ways[0] = 1;
    for (size_t i = 0, reached = 0; i < count; i++) {
        const size_t rank = doubled(ranks[i].key);
        for (size_t sum = reached + 1; sum-- > 0;) {
            ways[sum + rank] += ways[sum];
        }
        reached += rank;
    }
    *p = exact_p(ways, sums, doubled(rank_sum));
    free(ways);
    return MOSCHED_OK;
}

/* Of the ranks whose index is 1, which marks the first sample's. */
static double marked_sum(const ms_keyed *ranks, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += ranks[i].index ? ranks[i].key : 0;
    }
    return sum;
}

mosched_status ms_rank_sum_test(ms_numbers a, ms_numbers b, ms_rank_test *test,
                                mosched_error *error) {
    *test = (ms_rank_test){.p = 1, .is_exact = true};
    if (a.count == 0 || b.count == 0) {
        return MOSCHED_OK;
    }
    const size_t count = a.count + b.count;
    ms_keyed *ranks = calloc(2 * count, sizeof *ranks);
    if (!ranks) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        ranks[i] = (ms_keyed){i < a.count ? a.values[i] : b.values[i - a.count], i < a.count};
    }
    const double spread = ms_midranks(ranks, count);
    const double rank_sum = marked_sum(ranks, count);
    const double pairs = (double)a.count * (double)b.count;
    const double u = rank_sum - (double)a.count * (double)(a.count + 1) / 2;
    const double variance = pairs * spread / ((double)count * (double)(count - 1));
    *test = (ms_rank_test){u, normal_p(u - pairs / 2, variance), count <= MS_EXACT_RANK_SUM,
                           MS_ORDER(u, pairs / 2)};
    const mosched_status status =
        test->is_exact ? exact_rank_sum(ranks, count, a.count, rank_sum, &test->p, error)
                       : MOSCHED_OK;
    free(ranks);
    return status;
}

mosched_status ms_signed_rank_test(ms_numbers a, ms_numbers b, ms_rank_test *test,
                                   mosched_error *error) {
    ms_keyed *ranks = calloc(2 * a.count + 1, sizeof *ranks);
    if (!ranks) {
        return MS_NO_MEMORY(error);
    }
    size_t count = 0;
    for (size_t i = 0; i < a.count; i++) {
        if (a.values[i] != b.values[i]) {
            ranks[count++] = (ms_keyed){fabs(a.values[i] - b.values[i]), a.values[i] > b.values[i]};
        }
    }
    const double spread = ms_midranks(ranks, count);
    const double rank_sum = marked_sum(ranks, count);
    const double mean = (double)count * (double)(count + 1) / 4;
    const double variance = (spread + mean * (double)(count + 1)) / 4; /* the squares' sum, by 4 */
    *test = (ms_rank_test){rank_sum, normal_p(rank_sum - mean, variance),
                           count <= MS_EXACT_SIGNED_RANK, MS_ORDER(rank_sum, mean)};
    const mosched_status status =
        test->is_exact ? exact_signed_rank(ranks, count, rank_sum, &test->p, error) : MOSCHED_OK;
    free(ranks);
    return status;
}

double ms_a12(const ms_rank_test *rank_sum, size_t a_count, size_t b_count) {
    return a_count && b_count ? rank_sum->statistic / ((double)a_count * (double)b_count) : 0.5;
}
