/* sacct escapes nothing, so a job's name or constraints may hold the separator. */
#ifndef MS_READERS_SACCT_ALIGN_H
#define MS_READERS_SACCT_ALIGN_H

#include "workloads/readers/sacct_layout.h"

/* Joins surplus cells into the columns that can hold the separator, so that as many as possible of
 * the others hold a value of their kind. Returns how many do not. It returns MS_NONE, and leaves
 * the cells, if there are too few or no column can take the surplus. */
size_t ms_sacct_align(const ms_sacct_layout *layout, ms_sacct_cells *cells);

#endif
