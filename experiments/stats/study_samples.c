/* What the comparisons on one problem and over all problems share. */
#include <stdlib.h>

#include "experiments/stats/holm.h"
#include "experiments/stats/study_parts.h"

ms_run_tally ms_tally_runs(const ms_study_run *runs, size_t count, double *room) {
    ms_run_tally tally = {0};
    double *const medians[] = {&tally.points, &tally.evaluations, &tally.seconds, &tally.threads};
    for (size_t k = 0; k < MS_COUNT(medians); k++) {
        for (size_t i = 0; i < count; i++) {
            const ms_study_run *run = &runs[i];
            const double effort[] = {(double)run->points, run->evaluations, run->seconds,
                                     run->threads};
            room[i] = run->outcome < MS_OUTCOME_FAILED ? effort[k] : NAN;
        }
        *medians[k] = ms_median_of(room, count);
    }
    for (size_t i = 0; i < count; i++) {
        tally.outcomes[runs[i].outcome]++;
    }
    return tally;
}

mosched_status ms_judge_family(ms_contrast *const *family, size_t count, double alpha,
                               mosched_error *error) {
    double *p = calloc(count + 1, sizeof *p);
    if (!p) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        p[i] = family[i]->p;
    }
    const mosched_status status = ms_holm_adjust(p, count, error);
    for (size_t i = 0; i < count; i++) {
        family[i]->adjusted_p = p[i];
        family[i]->verdict = p[i] > alpha ? MS_VERDICT_TIE : family[i]->verdict;
    }
    free(p);
    return status;
}
