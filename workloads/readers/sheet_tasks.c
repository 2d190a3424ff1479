/* A spreadsheet's tasks: one to a row, with a column of work, or a column of times for each node
 * type. */
#include <stdio.h>
#include <stdlib.h>

#include "workloads/readers/sheet_layout.h"

/* Looks at this sheet's rows only: the table may go on with another. */
static void survey(const ms_sheet_layout *l) {
    ms_table view = *l->sheet.table;
    view.rows.items += l->sheet.rows - view.rows.items;
    view.rows.count = l->sheet.row_count;
    for (size_t i = 0; i < l->types.count; i++) {
        ms_table_survey(&view, l->types.items[i]);
    }
    ms_table_survey(&view, l->column[MS_SHEET_WORK]);
    ms_table_survey(&view, l->column[MS_SHEET_BETA]);
    ms_table_survey(&view, l->column[MS_SHEET_RELEASE]);
    ms_table_survey(&view, l->column[MS_SHEET_DEADLINE]);
    ms_table_survey(&view, l->column[MS_SHEET_DUE]);
    ms_table_survey(&view, l->column[MS_SHEET_WEIGHT]);
    ms_table_survey(&view, l->column[MS_SHEET_INPUT]);
    l->sheet.table->decimal_commas = view.decimal_commas;
    l->sheet.table->decimal_points = view.decimal_points;
}

static mosched_status read_times(ms_sheet_layout *l, size_t row, mosched_error *error) {
    mosched_graph *graph = l->sheet.reading->graph;
    const size_t times_before = graph->times.count;
    for (size_t i = 0; i < l->types.count; i++) {
        const size_t column = l->types.items[i];
        char numbered[32];
        double seconds = 0;
        (void)snprintf(numbered, sizeof numbered, "P%zu", i + 1);
        if (ms_sheet_is_forbidden(ms_sheet_cell(l, row, column))) {
            ms_tally_add(&l->forbidden, graph->source.line, ms_names_span(&graph->names, row));
        } else {
            MS_TRY(ms_sheet_number(&l->sheet, &l->sheet.rows[row], column,
                                   ms_sheet_cell(l, row, column), MS_SECONDS, &seconds, error));
            MS_TRY(mosched_graph_set_time(
                graph, row, ms_sheet_title(l, column)[0] ? ms_sheet_title(l, column) : numbered,
                seconds, error));
        }
    }
    return graph->times.count > times_before
               ? MOSCHED_OK
               : MS_BAD(error, graph->source, "task '%.300s' has no time on any node type",
                        mosched_graph_task_name(graph, row));
}

/* True for a cell that leaves the task its default. */
static bool is_left_open(ms_sheet_role role, const char *text) {
    const bool is_limit = role == MS_SHEET_DEADLINE || role == MS_SHEET_DUE;
    return role != MS_SHEET_WORK &&
           (ms_sheet_is_blank(text) || (is_limit && ms_sheet_is_infinite(text)));
}

static mosched_status read_task(ms_sheet_layout *l, size_t row, mosched_error *error) {
    static const struct {
        ms_sheet_role role;
        mosched_task_attribute attribute;
        ms_dimension dimension;
    } attributes[] = {{MS_SHEET_WORK, MOSCHED_TASK_WORK, MS_SECONDS},
                      {MS_SHEET_BETA, MOSCHED_TASK_BETA, MS_PLAIN},
                      {MS_SHEET_RELEASE, MOSCHED_TASK_RELEASE, MS_SECONDS},
                      {MS_SHEET_CORES, MOSCHED_TASK_CORES, MS_WHOLE},
                      {MS_SHEET_DEADLINE, MOSCHED_TASK_DEADLINE, MS_SECONDS},
                      {MS_SHEET_DUE, MOSCHED_TASK_DUE, MS_SECONDS},
                      {MS_SHEET_WEIGHT, MOSCHED_TASK_WEIGHT, MS_PLAIN},
                      {MS_SHEET_INPUT, MOSCHED_TASK_INPUT_BYTES, MS_BYTES}};
    mosched_graph *graph = l->sheet.reading->graph;
    char numbered[32];
    (void)snprintf(numbered, sizeof numbered, "T%zu", row + 1);
    const char *name = l->column[MS_SHEET_TASK] == MS_NONE
                           ? numbered
                           : ms_csv_unguarded(ms_sheet_cell(l, row, l->column[MS_SHEET_TASK]));
    graph->source.line = l->sheet.rows[row].line;
    MS_TRY(ms_table_check_row(l->sheet.table, l->sheet.header ? l->sheet.header : l->sheet.rows,
                              &l->sheet.rows[row], error));
    MS_TRY(name[0] ? mosched_graph_add_task(graph, name, 0, error)
                   : MS_BAD(error, graph->source, "this row has no task name"));
    for (size_t i = 0; i < MS_COUNT(attributes); i++) {
        const size_t column = l->column[attributes[i].role];
        double value = NAN;
        if (column != MS_NONE && !is_left_open(attributes[i].role, ms_sheet_cell(l, row, column))) {
            MS_TRY(ms_sheet_number(&l->sheet, &l->sheet.rows[row], column,
                                   ms_sheet_cell(l, row, column), attributes[i].dimension, &value,
                                   error));
            MS_TRY(isnan(value)
                       ? MS_BAD(error, graph->source, "task '%.300s' has no work", name)
                       : mosched_graph_set(graph, row, attributes[i].attribute, value, error));
        }
    }
    const char *site = ms_sheet_cell(l, row, l->column[MS_SHEET_SITE]);
    MS_TRY(ms_sheet_is_blank(site)
               ? MOSCHED_OK
               : mosched_graph_set_input(graph, row, ms_csv_unguarded(site),
                                         ms_terms_of(graph, row).input_bytes, error));
    return l->types.count ? read_times(l, row, error) : MOSCHED_OK;
}

static mosched_status read_all(ms_sheet_layout *l, mosched_error *error) {
    const ms_reading *reading = l->sheet.reading;
    MS_TRY(ms_sheet_lay_out(l, error));
    MS_TRY(ms_sheet_note_unknown_unit(&l->sheet, l->column[MS_SHEET_WORK], MS_SECONDS, error));
    MS_TRY(ms_sheet_note_unknown_unit(&l->sheet, l->column[MS_SHEET_RELEASE], MS_SECONDS, error));
    MS_TRY(ms_sheet_note_unknown_unit(&l->sheet, l->column[MS_SHEET_DEADLINE], MS_SECONDS, error));
    MS_TRY(ms_sheet_note_unknown_unit(&l->sheet, l->column[MS_SHEET_DUE], MS_SECONDS, error));
    MS_TRY(ms_sheet_note_unknown_unit(&l->sheet, l->column[MS_SHEET_INPUT], MS_BYTES, error));
    MS_TRY(ms_sheet_note_unknown_unit(&l->sheet, l->column[MS_SHEET_BYTES], MS_BYTES, error));
    survey(l);
    for (size_t row = 0; row < l->sheet.row_count; row++) {
        MS_TRY(read_task(l, row, error));
    }
    const ms_sheet_role edges = ms_sheet_edge_role(l);
    if (l->column[edges] != MS_NONE) {
        MS_TRY(ms_sheet_read_neighbours(&l->sheet, edges, l->column[edges],
                                        l->column[MS_SHEET_BYTES], error));
    } else if (l->column[MS_SHEET_BYTES] != MS_NONE) {
        ms_tally_add(&l->unused, l->sheet.header->line,
                     ms_span_of(ms_sheet_title(l, l->column[MS_SHEET_BYTES])));
    }
    MS_TRY(ms_tally_report(reading, &l->forbidden, "cell", "with no time for a task",
                           "it cannot run on that node type", error));
    MS_TRY(ms_tally_report(reading, &l->totals, "row", "of totals", "left out", error));
    return ms_tally_report(reading, &l->unused, "column", "with no use here", "left out", error);
}

mosched_status ms_sheet_read_tasks(const ms_sheet *sheet, mosched_error *error) {
    if (sheet->row_count == 0) {
        return MS_BAD(error, ms_sheet_place(sheet, &sheet->table->header),
                      "the table has no tasks below its header");
    }
    ms_sheet_layout l = {.sheet = *sheet,
                         .width = (sheet->header ? sheet->header : sheet->rows)->cell_count};
    const mosched_status status = read_all(&l, error);
    free(l.types.items);
    return status;
}
