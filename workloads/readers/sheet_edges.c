/* A spreadsheet's edges, in a table of their own. */
#include "core/text/words.h"
#include "workloads/readers/sheet.h"

size_t ms_sheet_task_named(const mosched_graph *graph, const char *text) {
    enum { MOST_COMPARED = 2000 }; /* more than anyone types */
    const char *name = ms_csv_unguarded(text);
    size_t task = ms_names_find(&graph->names, ms_span_of(name));
    size_t matches = 0;
    for (size_t i = 0; (task == MS_NONE || matches) && graph->tasks.count <= MOST_COMPARED &&
                       i < graph->tasks.count;
         i++) {
        const ms_span known = ms_names_span(&graph->names, i);
        if (ms_span_is_ignoring_case(known, name) ||
            ms_span_is_ignoring_case(ms_trimmed(known), name)) {
            task = i;
            matches++;
        }
    }
    return matches > 1 ? MS_NONE : task;
}

mosched_status ms_sheet_find_task(const ms_sheet *sheet, const ms_table_row *row, const char *name,
                                  size_t *task, mosched_error *error) {
    *task = ms_sheet_task_named(sheet->reading->graph, name);
    return *task != MS_NONE ? MOSCHED_OK
                            : ms_graph_find(sheet->reading->graph, ms_span_of(name),
                                            ms_sheet_place(sheet, row), task, error);
}

/* Lines of another file would mean nothing in the graph's messages. */
mosched_status ms_sheet_add_edge(const ms_sheet *sheet, const ms_table_row *row, size_t from,
                                 size_t to, double bytes, mosched_error *error) {
    mosched_graph *graph = sheet->reading->graph;
    graph->source.line =
        sheet->table->path == graph->source.file ? row->line : graph->tasks.items[to].line;
    return mosched_graph_add_edge(graph, from, to, isnan(bytes) ? 0 : bytes, error);
}

/* A list's column of sizes or, failing that, of costs; MS_NONE if it has neither. */
static size_t find_amounts(const ms_sheet *sheet, ms_dimension *dimension) {
    size_t column =
        ms_sheet_find(sheet->reading->settings, sheet->table, sheet->header, MS_SHEET_BYTES, 0);
    const bool named_like_sizes = column != MS_NONE;
    if (column == MS_NONE) {
        column = ms_sheet_find(NULL, sheet->table, sheet->header, MS_SHEET_WORK, 0);
    }
    for (size_t i = 0; column == MS_NONE && i < sheet->header->cell_count; i++) {
        const ms_span title = ms_span_of(ms_table_cell(sheet->table, sheet->header, i));
        column = ms_span_mentions(title, "cost") || ms_span_mentions(title, "time") ? i : MS_NONE;
    }
    const char *title = ms_table_cell(sheet->table, sheet->header, column);
    const bool sizes = named_like_sizes
                           ? isnan(ms_sheet_unit(title, MS_SECONDS))
                           : column == MS_NONE || !isnan(ms_sheet_unit(title, MS_BYTES));
    *dimension = sizes ? MS_BYTES : MS_SECONDS;
    return column;
}

mosched_status ms_sheet_note_unused(const ms_sheet *sheet, const ms_tally *unused, const char *what,
                                    mosched_error *error) {
    return unused->count == 0
               ? MOSCHED_OK
               : ms_note(sheet->reading->notes, error, ms_sheet_place(sheet, sheet->header),
                         "%zu column%s %s, such as '%s'; left out", unused->count,
                         ms_plural(unused->count), what, unused->example);
}

static mosched_status add_listed(const ms_sheet *sheet, size_t from_column, size_t to_column,
                                 size_t column, ms_dimension dimension, mosched_error *error) {
    sheet->reading->graph->bandwidth = dimension == MS_SECONDS;
    ms_table_survey(sheet->table, column);
    for (const ms_table_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        size_t from = 0;
        size_t to = 0;
        double bytes = 0;
        MS_TRY(ms_sheet_find_task(sheet, row, ms_table_cell(sheet->table, row, from_column), &from,
                                  error));
        MS_TRY(ms_sheet_find_task(sheet, row, ms_table_cell(sheet->table, row, to_column), &to,
                                  error));
        MS_TRY(ms_sheet_number(sheet, row, column, ms_table_cell(sheet->table, row, column),
                               dimension, &bytes, error));
        MS_TRY(ms_sheet_add_edge(sheet, row, from, to, bytes, error));
    }
    return MOSCHED_OK;
}

static mosched_status read_list(const ms_sheet *sheet, size_t from_column, size_t to_column,
                                mosched_error *error) {
    ms_dimension dimension = MS_BYTES;
    const size_t column = find_amounts(sheet, &dimension);
    ms_tally unused = {0};
    for (size_t i = 0; i < sheet->header->cell_count; i++) {
        const char *title = ms_table_cell(sheet->table, sheet->header, i);
        if (title[0] && i != from_column && i != to_column && i != column) {
            ms_tally_add(&unused, sheet->header->line, ms_span_of(title));
        }
    }
    MS_TRY(ms_sheet_note_unused(sheet, &unused, "with no use for edges", error));
    MS_TRY(ms_sheet_note_unknown_unit(sheet, column, dimension, error));
    return add_listed(sheet, from_column, to_column, column, dimension, error);
}

mosched_status ms_sheet_read_bare_list(const ms_sheet *sheet, mosched_error *error) {
    MS_TRY(ms_note(sheet->reading->notes, error, ms_sheet_place(sheet, sheet->rows),
                   "there is no header, so the columns are taken as from, to and time"));
    for (size_t i = 0; i < sheet->row_count; i++) {
        MS_TRY(ms_table_check_row(sheet->table, sheet->rows, &sheet->rows[i], error));
    }
    return add_listed(sheet, 0, 1, 2, MS_SECONDS, error);
}

mosched_status ms_sheet_read_edges(const ms_sheet *sheet, mosched_error *error) {
    const size_t from =
        ms_sheet_find(sheet->reading->settings, sheet->table, sheet->header, MS_SHEET_FROM, 0);
    const size_t to =
        ms_sheet_find(sheet->reading->settings, sheet->table, sheet->header, MS_SHEET_TO, 0);
    for (size_t i = 0; i < sheet->row_count; i++) {
        MS_TRY(ms_table_check_row(sheet->table, sheet->header ? sheet->header : sheet->rows,
                                  &sheet->rows[i], error));
    }
    if (sheet->row_count == 0) {
        return MOSCHED_OK;
    }
    return sheet->header && from != MS_NONE && to != MS_NONE ? read_list(sheet, from, to, error)
                                                             : ms_sheet_read_matrix(sheet, error);
}
