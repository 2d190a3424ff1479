/* The analysis of a result folder, as plain data. docs/analysis.md gives the methods. */
#ifndef MS_STATS_STUDY_H
#define MS_STATS_STUDY_H

#include "core/pareto/directions.h"
#include "core/pareto/indicators.h"
#include "experiments/stats/wilcoxon.h"
#include "experiments/store/plan.h"

typedef struct ms_study_settings {
    const char *baseline;   /* a scheduler's name in the tables; NULL for the first */
    double alpha;           /* of the tests; intervals have the confidence 1 - alpha */
    double reference_point; /* in every objective, where the ideal is 0 and the nadir 1 */
    bool linear;            /* else an objective that is always positive is scaled by its log */
    size_t reference_size;  /* a larger reference set is thinned to this */
    size_t figure_problems; /* how many problems get figures of their own */
} ms_study_settings;

#define MS_STUDY_DEFAULTS ((ms_study_settings){NULL, 0.05, 1.1, false, 1000, 12})

/* What is measured of each run. A run without a front has the worst value there is: 0 where more
 * is better, else infinity. A measure that a problem does not have is NaN. */
typedef enum ms_measure {
    MS_MEASURE_HYPERVOLUME, /* as a share of the box from the ideal to the reference point */
    MS_MEASURE_IGD,
    MS_MEASURE_IGD_PLUS,
    MS_MEASURE_EPSILON,
    MS_MEASURE_SLR, /* these two are of the run's fastest schedule, and of graphs alone */
    MS_MEASURE_SPEEDUP,
    MS_MEASURE_COUNT
} ms_measure;

typedef struct ms_measure_kind {
    const char *key;   /* for columns and files: "igd_plus" */
    const char *title; /* "IGD+" */
    bool more_is_better;
} ms_measure_kind;

extern const ms_measure_kind MS_MEASURES[MS_MEASURE_COUNT];

typedef enum ms_outcome {
    MS_OUTCOME_FRONT, /* it has a point within the limits */
    MS_OUTCOME_EMPTY,
    MS_OUTCOME_FAILED,
    MS_OUTCOME_ABSENT,
    MS_OUTCOME_COUNT
} ms_outcome;

const char *ms_outcome_name(ms_outcome outcome);

typedef struct ms_study_run {
    ms_outcome outcome;
    size_t points, outside; /* within the limits; of those, not inside the reference box */
    double evaluations, seconds, threads; /* NaN for a run that failed or is absent */
    bool met_failures;                    /* of nodes, under a log */
    double value[MS_MEASURE_COUNT];
} ms_study_run;

typedef enum ms_verdict { MS_VERDICT_TIE, MS_VERDICT_WIN, MS_VERDICT_LOSS } ms_verdict;

typedef enum ms_method {
    MS_METHOD_NONE, /* the baseline itself, or a measure that is not there */
    MS_METHOD_RANK_SUM,
    MS_METHOD_SIGNED_RANK, /* on one problem: of one side's runs against the other's only value */
    MS_METHOD_VALUE,       /* both sides are deterministic, so there is nothing to test */
    MS_METHOD_MEAN_RANKS
} ms_method;

/* A scheduler against the baseline. A win is the scheduler's. */
typedef struct ms_contrast {
    ms_method method;
    double p, adjusted_p; /* NaN without a test; Holm's correction is over the rivals */
    double effect;        /* the chance that it beats the baseline, a tie counting half */
    ms_verdict verdict;
} ms_contrast;

typedef struct ms_study_point {
    size_t id;                            /* in fronts.csv */
    double value[MOSCHED_MAX_OBJECTIVES]; /* of the problem's objectives, as in fronts.csv */
} ms_study_point;

/* The hypervolume of a scheduler's runs after so many evaluations. */
typedef struct ms_curve_step {
    double evaluations, lower_quartile, median, upper_quartile;
} ms_curve_step;

/* Two more reference points, to see whether a ranking depends on the choice. */
enum { MS_OTHER_REFERENCES = 2 };
extern const double MS_OTHER_REFERENCE_POINTS[MS_OTHER_REFERENCES];

/* One scheduler on one problem. */
typedef struct ms_study_entry {
    const ms_study_run *runs; /* by repeat */
    size_t outcomes[MS_OUTCOME_COUNT];
    bool is_deterministic;                        /* it does not search, and its runs agree */
    double points, evaluations, seconds, threads; /* medians of finished runs; NaN if none */
    ms_sample_summary summary[MS_MEASURE_COUNT];
    ms_contrast contrast[MS_MEASURE_COUNT];
    double rank[MS_MEASURE_COUNT];           /* of its median: 1 is best, and ties share */
    double other_rank[MS_OTHER_REFERENCES];  /* by hypervolume */
    double covers_baseline, baseline_covers; /* means over the repeats */
    const ms_study_point *front;             /* its runs' points that none of them dominates */
    size_t front_count, pooled_count;        /* after thinning, and before */
    const ms_curve_step *curve;
    size_t curve_count; /* 0 unless it was traced */
} ms_study_entry;

typedef struct ms_study_problem {
    const ms_plan_problem *plan;
    const char *name;        /* what tells it from the others; printable */
    const char *key;         /* unique, and safe in a file's name */
    ms_study_entry *entries; /* by scheduler */
    ms_frame frame;
    double ideal[MOSCHED_MAX_OBJECTIVES], nadir[MOSCHED_MAX_OBJECTIVES]; /* as in fronts.csv */
    size_t reference_count, pooled_count; /* the reference set, after thinning and before */
    /* With that reference point, another scheduler has the best hypervolume. */
    bool flips[MS_OTHER_REFERENCES];
} ms_study_problem;

/* One scheduler over all problems, in one measure. */
typedef struct ms_standing {
    double median; /* of its medians */
    double mean_rank;
    size_t verdicts[3]; /* on how many problems, by ms_verdict */
    ms_contrast signed_rank, post_hoc;
} ms_standing;

typedef struct ms_study_scheduler {
    const ms_plan_scheduler *plan;
    const char *name, *key; /* as a problem's */
    size_t outcomes[MS_OUTCOME_COUNT];
    size_t outside;
    double points, evaluations, seconds, threads; /* medians of finished runs; NaN if none */
    ms_standing standing[MS_MEASURE_COUNT];
} ms_study_scheduler;

typedef struct ms_omnibus {
    size_t problems;     /* that have the measure; with 0, leave the measure out */
    double statistic, p; /* Friedman's; NaN with one problem or one scheduler */
} ms_omnibus;

/* The problems that have one rule for one limit. */
typedef struct ms_success {
    size_t limit; /* in MS_LIMITS */
    ms_limit_form form;
    double number;
    size_t problems, runs; /* the runs are each scheduler's */
    size_t *successes;     /* by scheduler: its runs that have a front */
} ms_success;

/* Zero is empty. It borrows the plan. */
typedef struct ms_study {
    ms_arena arena;
    const ms_plan *plan;
    ms_study_settings settings;
    size_t baseline;
    ms_study_run *runs; /* these three are in the plan's order */
    ms_study_problem *problems;
    ms_study_scheduler *schedulers;
    ms_omnibus friedman[MS_MEASURE_COUNT];
    /* At [a * schedulers + b]: the mean share of b's points that a's run of the same repeat
     * dominates or equals. NULL if there are too many schedulers for all pairs. */
    double *coverage;
    MS_ARRAY(ms_success) successes;  /* by limit, form and number */
    MS_ARRAY(const char *) warnings; /* whole sentences; printable */
} ms_study;

/* A run's points that are within the limits, with every objective to be minimized. */
typedef struct ms_run_points {
    ms_points points;
    size_t *ids;
} ms_run_points;

/* Sees each problem's points while they are in memory: one problem at a time, in any order. */
typedef struct ms_study_visitor {
    mosched_status (*visit)(void *context, const ms_study *study, const ms_study_problem *problem,
                            const ms_run_points *runs, mosched_error *error);
    void *context;
} ms_study_visitor;

/* `visitor` may be NULL. Free the study even after a failure. */
mosched_status ms_study_make(const ms_plan *plan, const ms_study_settings *settings,
                             const ms_study_visitor *visitor, ms_study *study,
                             mosched_error *error);
void ms_study_free(ms_study *study);

/* Adds a warning. If memory runs out, the study's arena has failed. */
void ms_study_warn(ms_study *study, const char *format, ...) MOSCHED_PRINTF(2, 3);

#endif
