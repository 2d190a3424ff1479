/* The columns of an sacct export that has no header. */
#ifndef MS_READERS_SACCT_GUESS_H
#define MS_READERS_SACCT_GUESS_H

#include "workloads/readers/sacct_layout.h"

/* Finds the separator under which the line fits the layout's columns best. False if under none it
 * has enough cells, or more than this many values are not of their column's kind. */
bool ms_sacct_find_separator(ms_span line, size_t most_misfits, ms_sacct_layout *layout);
/* The name of the tool whose --format the line fits in every column; else NULL. */
const char *ms_sacct_match_tool(ms_span line, ms_sacct_layout *layout);
/* Tells the columns by what they hold in the first lines of a file. False unless that leaves no
 * doubt about the submit times, the runtimes and the widths. */
bool ms_sacct_infer_columns(ms_span head, ms_sacct_layout *layout);
/* True if the line starts like a job's id, and has two dates. */
bool ms_sacct_looks_like_row(ms_span line);

#endif
