/* Graphs from spreadsheets. csv.c finds the tables, sheet_columns.c says what their columns mean,
 * and the other sheet_ files read them. */
#ifndef MS_READERS_SHEET_H
#define MS_READERS_SHEET_H

#include "core/text/table.h"
#include "workloads/reader.h"

typedef enum ms_sheet_role {
    MS_SHEET_TASK,
    MS_SHEET_WORK,
    MS_SHEET_PARENTS,
    MS_SHEET_CHILDREN,
    MS_SHEET_BYTES,
    MS_SHEET_BETA,
    MS_SHEET_RELEASE,
    MS_SHEET_CORES,
    MS_SHEET_DEADLINE,
    MS_SHEET_DUE,
    MS_SHEET_WEIGHT,
    MS_SHEET_SITE,
    MS_SHEET_INPUT,
    MS_SHEET_FROM,
    MS_SHEET_TO,
    MS_SHEET_ROLES
} ms_sheet_role;

/* Some rows of a file, with the row that names their columns. */
typedef struct ms_sheet {
    const ms_reading *reading;
    ms_table *table;
    const ms_table_row *header; /* NULL for a matrix of bare numbers */
    const ms_table_row *rows;
    size_t row_count;
} ms_sheet;

static inline ms_place ms_sheet_place(const ms_sheet *sheet, const ms_table_row *row) {
    return (ms_place){sheet->table->path, row->line};
}

/* Refuses a `columns` setting that is not a map from roles to names. `settings` may be NULL. */
mosched_status ms_sheet_check_columns(const ms_value *settings, mosched_error *error);
/* The first column from `from` on that has this role: by the `columns` setting, or else by the most
 * usual of its names. MS_NONE if there is none. */
size_t ms_sheet_find(const ms_value *settings, const ms_table *table, const ms_table_row *header,
                     ms_sheet_role role, size_t from);
/* True for a cell that says "nothing": empty, a dash, "none" and the like. */
bool ms_sheet_is_blank(const char *text);
bool ms_sheet_is_infinite(const char *text);
bool ms_sheet_is_number(const char *text);
/* True for these digits, perhaps with decimals that are 0: "-1" is also "-1.0" and "-1,00". */
bool ms_sheet_is_whole(const char *text, const char *digits);
bool ms_sheet_is_date(const char *text);
/* A length of time with hours, minutes and seconds, such as "1:30:00". */
bool ms_sheet_is_clock(const char *text);
/* "Total", "Average" and the like. */
bool ms_sheet_is_summary(const char *name);
/* True for a column of numbers that are no times: row numbers, summaries, priorities. */
bool ms_sheet_is_bookkeeping(const char *header);
/* The size of the unit in brackets after a column's name; NaN if there is none of this dimension.
 */
double ms_sheet_unit(const char *header, ms_dimension dimension);
/* Warns of brackets that hold no unit of bytes or seconds. `column` may be MS_NONE. */
mosched_status ms_sheet_note_unknown_unit(const ms_sheet *sheet, size_t column,
                                          ms_dimension dimension, mosched_error *error);
/* Reads a number; NaN for an empty text. A bare one has the unit in brackets after its column's
 * name. */
mosched_status ms_sheet_number(const ms_sheet *sheet, const ms_table_row *row, size_t column,
                               const char *text, ms_dimension dimension, double *number,
                               mosched_error *error);

/* The task of this name or, failing that, the only one that differs in letter case or padding; else
 * MS_NONE.
 */
size_t ms_sheet_task_named(const mosched_graph *graph, const char *text);
/* The same, but an unknown name is an error. */
mosched_status ms_sheet_find_task(const ms_sheet *sheet, const ms_table_row *row, const char *name,
                                  size_t *task, mosched_error *error);
/* NaN bytes count as none. */
mosched_status ms_sheet_add_edge(const ms_sheet *sheet, const ms_table_row *row, size_t from,
                                 size_t to, double bytes, mosched_error *error);
/* Warns of the columns that were left out, if there are any. */
mosched_status ms_sheet_note_unused(const ms_sheet *sheet, const ms_tally *unused, const char *what,
                                    mosched_error *error);

/* A table of tasks, or a cost matrix. */
mosched_status ms_sheet_read_tasks(const ms_sheet *sheet, mosched_error *error);
/* The edges in a task table's column of parents or of children, which `role` says, once its rows
 * are the graph's tasks. */
mosched_status ms_sheet_read_neighbours(const ms_sheet *sheet, ms_sheet_role role, size_t names,
                                        size_t bytes, mosched_error *error);
/* A list of edges with no header: from, to and perhaps a time. */
mosched_status ms_sheet_read_bare_list(const ms_sheet *sheet, mosched_error *error);
mosched_status ms_sheet_read_matrix(const ms_sheet *sheet, mosched_error *error);
/* An edge matrix, or a list of edges. */
mosched_status ms_sheet_read_edges(const ms_sheet *sheet, mosched_error *error);

#endif
