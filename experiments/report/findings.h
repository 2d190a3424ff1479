/* What all the runs of one problem found, pooled, and the two ways of showing it. */
#ifndef MS_REPORT_FINDINGS_H
#define MS_REPORT_FINDINGS_H

#include "core/pareto/archive.h"
#include "core/pareto/directions.h"
#include "experiments/report/describe.h"
#include "mosched/bound.h"

typedef struct ms_found_point {
    size_t id;
    const ms_plan_scheduler *scheduler;
    mosched_metrics metrics;
    mosched_certificate certificate;
    double joules[MS_POWER_STATES]; /* of a log, by state */
    char chosen[];                  /* its searched options, for people */
} ms_found_point;

/* One scheduler's runs. */
typedef struct ms_series {
    const ms_plan_scheduler *scheduler;
    ms_archive front; /* of ms_found_point */
    size_t runs, unmet, failed;
    double evaluations, seconds;
    size_t points;
    mosched_metrics sums; /* over all those, the beaten ones too */
    mosched_metrics latest;
    bool varies; /* not all those are the same */
} ms_series;

typedef struct ms_findings {
    const ms_plan *plan;
    const ms_plan_problem *problem;
    ms_series *series;
    size_t series_count;
    ms_archive front;                 /* of all the series' points, which it borrows */
    bool feasible;                    /* else the front is the nearest miss, or empty */
    const ms_found_point *compromise; /* Nash's; NULL if the front is empty */
    const ms_found_point *kalai;      /* Kalai and Smorodinsky's, which may be the same */
    bool optimal, infeasible;         /* some run has that status */

    /* Only the summary needs these, from the experiment. */
    const ms_case *c;
    const ms_scheduler_choice *choices; /* by series */
    mosched_bound *bound;               /* may be NULL; freed with the findings */
} ms_findings;

/* Begin, add each run, and end. Free the findings even after a failure. */
mosched_status ms_findings_begin(ms_findings *findings, const ms_plan *plan,
                                 const ms_plan_problem *problem, mosched_error *error);
mosched_status ms_findings_add(ms_findings *findings, const ms_plan_run *run, const ms_cell *cell,
                               mosched_error *error);
mosched_status ms_findings_end(ms_findings *findings, mosched_error *error);
void ms_findings_free(ms_findings *findings);

/* The scale that spans every scheduler's front. */
mosched_status ms_findings_frame(const ms_findings *findings, ms_frame *frame,
                                 mosched_error *error);

bool ms_same_metrics(const mosched_metrics *a, const mosched_metrics *b);

static inline const ms_found_point *ms_found_at(const ms_archive *front, size_t index) {
    return front->members.items[index].solution;
}

/* The workload, the platform and the limits. */
void ms_heading_write(const ms_case *c, ms_text *out);
/* A few lines: the extreme points, the compromises, whether each limit binds, and the gap. It needs
 * the bound for a front that is not proven, and for limits that are proven impossible. */
void ms_summary_write(const ms_findings *findings, ms_text *out);
/* An SVG with one panel for each pair of objectives. */
void ms_plot_write(const ms_findings *findings, ms_text *out);

#endif
