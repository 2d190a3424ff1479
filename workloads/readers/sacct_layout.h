/* The columns of an sacct export, and how a line falls into them. */
#ifndef MS_READERS_SACCT_LAYOUT_H
#define MS_READERS_SACCT_LAYOUT_H

#include "workloads/readers/sacct_values.h"

/* What the reader takes from a row. */
typedef enum ms_sacct_role {
    MS_SACCT_UNUSED,
    MS_SACCT_JOB,
    MS_SACCT_CLUSTER,
    MS_SACCT_SUBMIT,
    MS_SACCT_START,
    MS_SACCT_END,
    MS_SACCT_ELAPSED,
    MS_SACCT_LIMIT,
    MS_SACCT_STATUS,
    MS_SACCT_CPUS,
    MS_SACCT_REQUESTED_CPUS,
    MS_SACCT_RESOURCES,
    MS_SACCT_NODES,
    MS_SACCT_HOSTS,
    MS_SACCT_MEMORY,
    MS_SACCT_USER,
    MS_SACCT_GROUP,
    MS_SACCT_QUEUE,
    MS_SACCT_NAME,
    MS_SACCT_PARTITION,
    MS_SACCT_ROLES
} ms_sacct_role;

typedef struct ms_sacct_field {
    const char *name;
    ms_sacct_kind kind;
    ms_sacct_role role;
} ms_sacct_field;

enum { MS_SACCT_MOST_COLUMNS = 256, MS_SACCT_MOST_CELLS = 1024, MS_SACCT_LONGEST_SEPARATOR = 15 };

typedef struct ms_sacct_separator {
    char text[MS_SACCT_LONGEST_SEPARATOR + 1];
    bool repeats; /* several in a row are one, as blanks that line up columns */
} ms_sacct_separator;

typedef struct ms_sacct_layout {
    ms_sacct_separator separator;
    size_t count, known; /* of the columns, and of those that have one of sacct's names */
    const ms_sacct_field *fields[MS_SACCT_MOST_COLUMNS];
    size_t columns[MS_SACCT_ROLES]; /* the best for each role, or MS_NONE */
    bool fixed_width;
    size_t ends[MS_SACCT_MOST_COLUMNS]; /* if so, the offset past each column */
} ms_sacct_layout;

/* The pieces of a line, without their blanks and quotes. The last takes any that do not fit. */
typedef struct ms_sacct_cells {
    size_t count;
    ms_span items[MS_SACCT_MOST_CELLS];
} ms_sacct_cells;

void ms_sacct_split(const ms_sacct_separator *separator, ms_span line, ms_sacct_cells *cells);
/* Splits by the layout's widths, if it has those. */
void ms_sacct_cut(const ms_sacct_layout *layout, ms_span line, ms_sacct_cells *cells);
/* The candidates for a line's separator, from 0; false past the last. */
bool ms_sacct_separator_at(ms_span line, size_t index, ms_sacct_separator *separator);

/* From a list such as "JobID,Submit%20,…", as sacct's --format takes it. Leaves the separator. */
void ms_sacct_name_columns(ms_span names, ms_sacct_layout *layout);
/* False, with the layout unchanged, unless the line is a header of sacct's. */
bool ms_sacct_read_header(ms_span line, ms_sacct_layout *layout);
/* Takes the widths from the line of dashes under a header. False if it is no such line. */
bool ms_sacct_read_widths(ms_span line, ms_sacct_layout *layout);

#endif
