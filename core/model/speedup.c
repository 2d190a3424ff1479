#include "core/model/speedup.h"

#include "core/base/math.h"
#include "mosched/random.h"

/* A drawn parallelism is 1 to this many times the logged width. The job then uses its logged cores
 * at least half as well as it would use one. */
#define MOST_HEADROOM 4.0
#define MOST_VARIANCE 2.0

/* FNV-1a. */
static uint64_t hash_of(const char *name) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; *name; name++) {
        hash = (hash ^ (unsigned char)*name) * UINT64_C(0x100000001B3);
    }
    return hash;
}

ms_speedup_curve ms_speedup_curve_of(const ms_speedup_model *model, const char *job, size_t width) {
    mosched_random random = mosched_random_derived(model->seed, 0, hash_of(job));
    const double lot = mosched_random_unit(&random);
    const double headroom = ms_pow(MOST_HEADROOM, mosched_random_unit(&random));
    const double variance = MOST_VARIANCE * mosched_random_unit(&random);
    return (ms_speedup_curve){
        model->law, isnan(model->parallelism) ? headroom * (double)width : model->parallelism,
        isnan(model->variance) ? variance : model->variance, lot};
}

static double downey(double a, double sigma, double n) {
    if (sigma > 1) {
        return ms_min(n * a * (sigma + 1) / (sigma * (n + a - 1) + a), a);
    }
    if (n <= a) {
        return a * n / (a + sigma * (n - 1) / 2);
    }
    return n < 2 * a - 1 ? a * n / (sigma * (a - 0.5) + n * (1 - sigma / 2)) : a;
}

double ms_speedup(const ms_speedup_curve *curve, double cores) {
    return curve->law == MS_AMDAHL ? cores / (1 + (cores - 1) / curve->parallelism)
                                   : downey(curve->parallelism, curve->variance, cores);
}

void ms_speedup_digest(const ms_speedup_model *model, ms_digest *digest) {
    const ms_speedup_model usual = MS_USUAL_SPEEDUP;
    if (model->law != usual.law || !isnan(model->parallelism) || !isnan(model->variance) ||
        model->shrink != usual.shrink || model->grow != usual.grow || model->seed != usual.seed) {
        ms_digest_whole(digest, model->law);
        ms_digest_real(digest, isnan(model->parallelism) ? -1 : model->parallelism);
        ms_digest_real(digest, isnan(model->variance) ? -1 : model->variance);
        ms_digest_whole(digest, model->shrink);
        ms_digest_whole(digest, model->grow);
        ms_digest_whole(digest, model->seed);
    }
}
