/* The parts of a summary that graphs and logs share. */
#ifndef MS_REPORT_SUMMARY_H
#define MS_REPORT_SUMMARY_H

#include "experiments/report/findings.h"

/* The point of the front with the least of a metric, or with sign -1 the most. */
const ms_found_point *ms_extreme(const ms_archive *front, mosched_metric metric, double sign);
/* True if the metric is one of the case's objectives, or has a limit. */
bool ms_is_in_goal(const ms_case *c, mosched_metric metric);
/* Adds a tab and the value, in the unit that suits the reference's, so that a column has one. */
void ms_add_metric_cell(const ms_case *c, mosched_metric metric, double value, ms_text *rows);

/* batch_summary.c: a log's points, what they save, their energy by state and their options. */
void ms_batch_points_write(const ms_findings *findings, ms_text *out);

#endif
