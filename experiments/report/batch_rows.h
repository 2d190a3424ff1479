/* The points that the summary of a log shows, and what it calls them. */
#ifndef MS_REPORT_BATCH_ROWS_H
#define MS_REPORT_BATCH_ROWS_H

#include "experiments/report/summary.h"

enum { MS_MOST_LISTED = 16 }; /* schedulers with a row of their own */

typedef struct ms_batch_row {
    const char *title, *what; /* NULL for a scheduler's only point, which goes by its label */
    const ms_found_point *point;
} ms_batch_row;

typedef struct ms_batch_rows {
    const ms_findings *findings;
    ms_batch_row rows[MS_MOST_LISTED + MOSCHED_MAX_OBJECTIVES + 2];
    size_t count;
    bool names_schedulers; /* some row's title does not */
} ms_batch_rows;

/* Each scheduler that has one point, if those are few; and the best, unless that shows all. */
ms_batch_rows ms_batch_rows_of(const ms_findings *findings);
/* Adds the row's name, a tab and its point's id. */
void ms_batch_row_begin(const ms_batch_rows *t, const ms_batch_row *r, ms_text *rows);
/* Its label and swept values and, where those say nothing of them, the policies of its own. */
void ms_describe_batch_scheduler(const ms_findings *findings, const ms_found_point *point,
                                 ms_text *rows);

#endif
