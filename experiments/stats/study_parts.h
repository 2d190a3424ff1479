/* The steps of a study, for its own files. */
#ifndef MS_STATS_STUDY_PARTS_H
#define MS_STATS_STUDY_PARTS_H

#include "experiments/stats/study.h"

/* One problem while its points are in memory. Problems are studied side by side, and so are the
 * runs of one. */
typedef struct ms_problem_work {
    ms_study *study;
    ms_study_problem *problem;
    const ms_plan_run *planned; /* these and the next three have `count` items */
    ms_study_run *runs;
    ms_run_points *stored, *fronts; /* as in fronts.csv, and levelled */
    size_t count, schedulers, repeats, objectives;
    ms_points reference_set;                    /* normalized */
    double *other_volumes[MS_OTHER_REFERENCES]; /* by run */
    double *coverage; /* means over the repeats, laid out as the study's; NULL if that is */
    ms_arena arena;
} ms_problem_work;

typedef mosched_status ms_study_step(void *context, size_t index, mosched_error *error);

/* Takes the step for each index, on all threads unless they are in use or `count` is small. Of
 * several failures it reports the first index's. */
mosched_status ms_study_each(size_t count, ms_study_step *step, void *context,
                             mosched_error *error);
/* Zeroed memory that lasts as long as the study, or NULL. Any thread may call it. */
void *ms_study_keep(ms_study *study, size_t count, size_t size);

bool ms_same_choice(const ms_choice *a, const ms_choice *b);
/* Names the problems and schedulers, and finds the baseline. */
mosched_status ms_study_name(ms_study *study, mosched_error *error);

/* In this order, for each problem. Unload even after a failure. */
mosched_status ms_study_load(ms_problem_work *work, mosched_error *error);
mosched_status ms_study_level_points(ms_problem_work *work, mosched_error *error);
mosched_status ms_study_pool(ms_problem_work *work, mosched_error *error);
mosched_status ms_study_measure(ms_problem_work *work, mosched_error *error);
mosched_status ms_study_level_measures(ms_problem_work *work, mosched_error *error);
mosched_status ms_study_trace(ms_problem_work *work, mosched_error *error);
mosched_status ms_study_contrast(ms_problem_work *work, mosched_error *error);
void ms_study_unload(ms_problem_work *work);

/* Then these, once. */
mosched_status ms_study_sum_up(ms_study *study, mosched_error *error);
mosched_status ms_study_count_successes(ms_study *study, mosched_error *error);
void ms_study_review(ms_study *study);

/* A copy of the points on the frame's scale; its values are NULL if memory ran out. */
ms_points ms_normalized(const ms_frame *frame, ms_points points, ms_arena *arena);
/* The hypervolume of normalized points, as a share of the box from 0 to the reference. */
mosched_status ms_volume_share(ms_points points, double reference, double *share,
                               mosched_error *error);

/* The value, negated if more is better. */
static inline double ms_as_loss(ms_measure measure, double value) {
    return MS_MEASURES[measure].more_is_better ? -value : value;
}

typedef struct ms_run_tally {
    size_t outcomes[MS_OUTCOME_COUNT];
    double points, evaluations, seconds, threads;
} ms_run_tally;

/* Counts the runs' outcomes, and takes the medians of their effort. `room` has `count` numbers. */
ms_run_tally ms_tally_runs(const ms_study_run *runs, size_t count, double *room);

/* Applies Holm's correction to one family, and gives a tie to those that it leaves above alpha.
 * Before, each has the verdict that it would have if it were significant. */
mosched_status ms_judge_family(ms_contrast *const *family, size_t count, double alpha,
                               mosched_error *error);

/* `order` is negative if the scheduler's losses are below the baseline's. */
static inline ms_verdict ms_verdict_of(int order) {
    return order < 0 ? MS_VERDICT_WIN : order > 0 ? MS_VERDICT_LOSS : MS_VERDICT_TIE;
}

#define MS_NO_CONTRAST ((ms_contrast){MS_METHOD_NONE, NAN, NAN, NAN, MS_VERDICT_TIE})

#endif
