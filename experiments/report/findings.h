/* What all the runs of one case found, pooled, and the two ways of showing it. */
#ifndef MS_REPORT_FINDINGS_H
#define MS_REPORT_FINDINGS_H

#include "core/pareto/archive.h"
#include "core/pareto/directions.h"
#include "experiments/setup/experiment.h"
#include "experiments/store/cell.h"
#include "mosched/bound.h"

typedef struct ms_found_point {
    size_t id;
    const ms_scheduler_choice *scheduler;
    mosched_metrics metrics;
    mosched_certificate certificate;
    double joules[MS_POWER_STATES]; /* of a log, by state */
    char chosen[];                  /* its searched options, for people */
} ms_found_point;

/* One scheduler's runs. */
typedef struct ms_series {
    const ms_scheduler_choice *scheduler;
    ms_archive front; /* of ms_found_point */
    size_t runs, unmet, failed;
    double evaluations, seconds;
} ms_series;

typedef struct ms_findings {
    const ms_case *c;
    ms_series *series;
    size_t series_count;
    ms_archive front;                 /* of all the series' points, which it borrows */
    bool feasible;                    /* else the front is the nearest miss, or empty */
    const ms_found_point *compromise; /* Nash's; NULL if the front is empty */
    const ms_found_point *kalai;      /* Kalai and Smorodinsky's, which may be the same */
    bool optimal, infeasible;         /* some run has that status */
    mosched_bound *bound;             /* NULL until it is needed; freed with the findings */
} ms_findings;

/* Begin, add each run, and end. Free the findings even after a failure. */
mosched_status ms_findings_begin(ms_findings *findings, const ms_experiment *experiment,
                                 const ms_case *c, mosched_error *error);
mosched_status ms_findings_add(ms_findings *findings, const ms_scheduler_choice *scheduler,
                               const ms_cell *cell, size_t first_id, mosched_error *error);
mosched_status ms_findings_end(ms_findings *findings, mosched_error *error);
void ms_findings_free(ms_findings *findings);

/* The scale that spans every scheduler's front. */
mosched_status ms_findings_frame(const ms_findings *findings, ms_frame *frame,
                                 mosched_error *error);

static inline const ms_found_point *ms_found_at(const ms_archive *front, size_t index) {
    return front->members.items[index].solution;
}

/* The case's objectives for these metrics. */
ms_score ms_case_score(const ms_case *c, const mosched_metrics *metrics, double violation);
bool ms_case_allows(const ms_case *c, const mosched_metrics *metrics);
/* "HEFT", or its like for a log. */
const char *ms_reference_name(const ms_case *c);
/* Adds the choice's label, and its swept values in brackets. */
void ms_describe_choice(const ms_choice *choice, ms_text *out);
/* Adds the limits and the goal's other swept values, such as "budget 0.5, deadline 100 s". */
void ms_describe_goal(const ms_case *c, ms_text *out);

/* The workload, the platform and the limits. */
void ms_heading_write(const ms_case *c, ms_text *out);
/* A few lines: the extreme points, the compromises, whether each limit binds, and the gap. It needs
 * the bound for a front that is not proven, and for limits that are proven impossible. */
void ms_summary_write(const ms_findings *findings, ms_text *out);
/* An SVG with one panel for each pair of objectives. */
void ms_plot_write(const ms_findings *findings, ms_text *out);

#endif
