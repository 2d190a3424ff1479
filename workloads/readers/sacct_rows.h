/* From the lines of an sacct export to its rows, which may span several lines. */
#ifndef MS_READERS_SACCT_ROWS_H
#define MS_READERS_SACCT_ROWS_H

#include "workloads/reader.h"
#include "workloads/readers/sacct_layout.h"

typedef struct ms_sacct_row {
    const ms_sacct_layout *layout;
    ms_span values[MS_SACCT_ROLES]; /* empty where the layout has no such column */
    ms_place place;
} ms_sacct_row;

typedef mosched_status (*ms_sacct_visit)(void *context, const ms_sacct_row *row,
                                         mosched_error *error);

/* Finds the layout, and visits the rows of jobs and steps. Counts and reports what else there is.
 */
mosched_status ms_sacct_read_rows(const ms_reading *reading, ms_sacct_visit visit, void *context,
                                  mosched_error *error);

#endif
