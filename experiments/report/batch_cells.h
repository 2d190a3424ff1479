/* The metrics that the summary of a log shows, as cells of a table. Each begins with a tab. */
#ifndef MS_REPORT_BATCH_CELLS_H
#define MS_REPORT_BATCH_CELLS_H

#include "experiments/report/summary.h"

/* Returns the columns that hold numbers, if one such comes before the metrics. */
uint32_t ms_add_batch_titles(const ms_findings *findings, ms_text *rows);
void ms_add_batch_metrics(const ms_findings *findings, const mosched_metrics *metrics,
                          ms_text *rows);

/* These two end their row. */
#define MS_FAILURE_TITLES "\tnode_failures\trequeues\tabandoned\tlost\tcheckpoints\n"
void ms_add_failure_cells(const mosched_metrics *metrics, ms_text *rows);

#endif
