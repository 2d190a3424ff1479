/* A spreadsheet's edges, in a matrix. */
#include <stdlib.h>

#include "workloads/readers/sheet.h"

static bool is_minus_one(const char *text) {
    return ms_sheet_is_whole(text, "-1");
}

/* Where -1 marks the absent edges, 0 is an edge that carries nothing. */
static bool marks_absence_by_minus_one(const ms_sheet *sheet) {
    for (const ms_table_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        for (size_t column = 0; column < row->cell_count; column++) {
            if (is_minus_one(ms_table_cell(sheet->table, row, column))) {
                return true;
            }
        }
    }
    return false;
}

typedef struct matrix {
    const ms_sheet *sheet;
    bool zero_is_edge;
    size_t names;    /* the column that names each row's task; MS_NONE if rows go by position */
    size_t *task_of; /* by column; MS_NONE for one that is no task's */
    size_t width;
    ms_dimension dimension;
    double unit; /* of bare numbers */
} matrix;

static mosched_status map_columns(matrix *m, mosched_error *error) {
    const ms_sheet *sheet = m->sheet;
    const mosched_graph *graph = sheet->reading->graph;
    ms_tally unused = {0};
    for (size_t column = 0; column < m->width; column++) {
        const char *title = sheet->header ? ms_table_cell(sheet->table, sheet->header, column) : "";
        const char *top = ms_table_cell(sheet->table, sheet->rows, column);
        m->task_of[column] = sheet->header ? ms_sheet_task_named(graph, title) : column;
        if (m->task_of[column] != MS_NONE) {
            ms_table_survey(sheet->table, column);
        } else if (m->names == MS_NONE &&
                   (ms_sheet_task_named(graph, top) != MS_NONE || (column == 0 && top[0]))) {
            m->names = column;
        } else if (ms_sheet_is_number(top) ||
                   (title[0] && ms_sheet_is_blank(top) && column < graph->tasks.count + 1)) {
            return ms_sheet_find_task(sheet, sheet->header, title, &m->task_of[column], error);
        } else if (title[0]) {
            ms_tally_add(&unused, graph->source.line, ms_span_of(title));
        }
    }
    if ((m->names == MS_NONE && sheet->row_count != graph->tasks.count) ||
        (!sheet->header && m->width != graph->tasks.count)) {
        return MS_BAD(
            error, ms_sheet_place(sheet, sheet->rows),
            "an edge matrix without names needs a row and a column for each of the %zu tasks",
            graph->tasks.count);
    }
    return ms_sheet_note_unused(sheet, &unused, "of no task", error);
}

static mosched_status read_matrix_row(const matrix *m, size_t index, mosched_error *error) {
    const ms_sheet *sheet = m->sheet;
    const ms_table_row *row = &sheet->rows[index];
    size_t from = index;
    MS_TRY(m->names == MS_NONE
               ? MOSCHED_OK
               : ms_sheet_find_task(sheet, row, ms_table_cell(sheet->table, row, m->names), &from,
                                    error));
    for (size_t column = 0; column < m->width; column++) {
        const char *text = ms_table_cell(sheet->table, row, column);
        const size_t to = m->task_of[column];
        double bytes = 0;
        if (to != MS_NONE && !ms_sheet_is_blank(text) && !is_minus_one(text)) {
            MS_TRY(ms_sheet_number(sheet, row, column, text, m->dimension, &bytes, error));
            bytes *= ms_sheet_is_number(text) ? m->unit : 1;
            MS_TRY(bytes > 0 || (m->zero_is_edge && from != to)
                       ? ms_sheet_add_edge(sheet, row, from, to, bytes, error)
                       : MOSCHED_OK);
        }
    }
    return MOSCHED_OK;
}

mosched_status ms_sheet_read_matrix(const ms_sheet *sheet, mosched_error *error) {
    const size_t width = (sheet->header ? sheet->header : sheet->rows)->cell_count;
    /* Such a matrix holds times, unless its corner names a unit of size. */
    const char *corner = sheet->header ? ms_table_cell(sheet->table, sheet->header, 0) : "";
    const ms_dimension dimension = isnan(ms_sheet_unit(corner, MS_BYTES)) ? MS_SECONDS : MS_BYTES;
    const double unit = ms_sheet_unit(corner, dimension);
    matrix m = {sheet,
                marks_absence_by_minus_one(sheet),
                MS_NONE,
                calloc(width, sizeof(size_t)),
                width,
                dimension,
                isnan(unit) ? 1 : unit};
    mosched_status status = m.task_of ? map_columns(&m, error) : MS_NO_MEMORY(error);
    sheet->reading->graph->bandwidth = dimension == MS_SECONDS;
    for (size_t i = 0; i < sheet->row_count && status == MOSCHED_OK; i++) {
        status = read_matrix_row(&m, i, error);
    }
    free(m.task_of);
    return status;
}
