/* Which columns and rows of a table of tasks hold what. */
#ifndef MS_READERS_SHEET_LAYOUT_H
#define MS_READERS_SHEET_LAYOUT_H

#include "workloads/readers/sheet.h"

typedef struct ms_sheet_layout {
    ms_sheet sheet;
    size_t column[MS_SHEET_FROM]; /* by role; MS_NONE if there is none */
    size_t width;
    MS_ARRAY(size_t) types; /* the columns of a cost matrix */
    ms_tally unused, totals, forbidden;
} ms_sheet_layout;

static inline const char *ms_sheet_cell(const ms_sheet_layout *l, size_t row, size_t column) {
    return ms_table_cell(l->sheet.table, &l->sheet.rows[row], column);
}

static inline const char *ms_sheet_title(const ms_sheet_layout *l, size_t column) {
    return l->sheet.header ? ms_table_cell(l->sheet.table, l->sheet.header, column) : "";
}

/* In a cost matrix: the task cannot run on this node type. */
static inline bool ms_sheet_is_forbidden(const char *text) {
    return ms_sheet_is_blank(text) || ms_sheet_is_infinite(text) ||
           ms_equal_ignoring_case(text, "x");
}

/* The role of the column that gives the edges, if any does. */
static inline ms_sheet_role ms_sheet_edge_role(const ms_sheet_layout *l) {
    return l->column[MS_SHEET_PARENTS] != MS_NONE ? MS_SHEET_PARENTS : MS_SHEET_CHILDREN;
}

/* Start with {.sheet, .width}, and free `types` even after a failure. A row of totals is dropped.
 */
mosched_status ms_sheet_lay_out(ms_sheet_layout *l, mosched_error *error);

#endif
