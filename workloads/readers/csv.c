/* Graphs as people type them in a spreadsheet: a table of tasks with their parents, or a cost
 * matrix. Edges may follow in a second table, or be in a file of their own. This finds those
 * tables. */
#include "core/base/bounds.h"
#include "core/text/fields.h"
#include "workloads/readers/sheet.h"

static bool has(const ms_value *settings, const ms_table *table, const ms_table_row *row,
                ms_sheet_role role) {
    return ms_sheet_find(settings, table, row, role, 0) != MS_NONE;
}

static size_t filled_cells(const ms_table *table, const ms_table_row *row) {
    size_t count = 0;
    for (size_t column = 0; column < row->cell_count; column++) {
        count += ms_table_cell(table, row, column)[0] != '\0';
    }
    return count;
}

static bool names_task_columns(const void *settings, const ms_table *table,
                               const ms_table_row *row) {
    return filled_cells(table, row) > 1 && (has(settings, table, row, MS_SHEET_TASK) ||
                                            has(settings, table, row, MS_SHEET_PARENTS));
}

/* A row of a matrix: perhaps a name, and then numbers. */
static bool holds_numbers(const void *context, const ms_table *table, const ms_table_row *row) {
    (void)context;
    size_t numbers = 0;
    for (size_t column = 1; column < row->cell_count; column++) {
        const char *text = ms_table_cell(table, row, column);
        if (!ms_sheet_is_number(text) && !ms_sheet_is_blank(text) && !ms_sheet_is_infinite(text)) {
            return false;
        }
        numbers += ms_sheet_is_number(text);
    }
    return numbers > 0;
}

/* The header of a list of edges, or of a matrix whose columns are the tasks. */
static bool names_edge_columns(const void *context, const ms_table *table,
                               const ms_table_row *row) {
    const ms_reading *reading = context;
    size_t tasks = 0;
    for (size_t column = 0; column < row->cell_count; column++) {
        tasks += ms_sheet_task_named(reading->graph, ms_table_cell(table, row, column)) != MS_NONE;
    }
    /* Where tasks are numbered, a row of a bare matrix could pass for names, but not for its
     * corner. */
    return (has(reading->settings, table, row, MS_SHEET_FROM) &&
            has(reading->settings, table, row, MS_SHEET_TO)) ||
           (tasks > 1 && 2 * tasks > filled_cells(table, row) &&
            !ms_sheet_is_number(ms_table_cell(table, row, 0)));
}

/* The row that was taken for the header is the first of the data. */
static mosched_status demote_header(ms_table *table, mosched_error *error) {
    const ms_table_row first = table->header;
    if (!MS_PUSH(table->rows, first)) {
        return MS_NO_MEMORY(error);
    }
    memmove(table->rows.items + 1, table->rows.items, (table->rows.count - 1) * sizeof first);
    table->rows.items[0] = first;
    return MOSCHED_OK;
}

/* Finds the header by its names or, failing that, as the row above the first row of numbers. */
static mosched_status find_sheet(const ms_reading *reading, const char *path, ms_span text,
                                 ms_header_rule named, ms_table *table, ms_sheet *sheet,
                                 mosched_error *error) {
    *sheet = (ms_sheet){.reading = reading, .table = table, .header = &table->header};
    MS_TRY(ms_table_parse(path, text, named, table, error));
    if (!table->header.line) {
        ms_table_free(table);
        MS_TRY(ms_table_parse(path, text, (ms_header_rule){holds_numbers, NULL}, table, error));
        const ms_table_row first = table->header;
        if (!first.line) {
            return MS_BAD(error, ((ms_place){path, 1}),
                          "no row is the header of a table of tasks or edges; name the columns "
                          "task, work and parents, or from and to");
        }
        if (ms_table_cell(table, &first,
                          0)[0]) { /* else it is a header of numbers, with an empty corner */
            MS_TRY(demote_header(table, error));
            table->header = table->title;
            sheet->header =
                filled_cells(table, &table->title) > 1 &&
                        filled_cells(table, &table->title) + 1 >= filled_cells(table, &first)
                    ? &table->header
                    : NULL;
        }
    }
    sheet->rows = table->rows.items;
    sheet->row_count = table->rows.count;
    return MOSCHED_OK;
}

/* True if the row's first `count` cells after the corner are the tasks' names from `first` on. */
static bool repeats_names(const ms_sheet *sheet, const ms_table_row *row, size_t first,
                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!ms_equal_ignoring_case(ms_table_cell(sheet->table, row, i + 1),
                                    ms_table_cell(sheet->table, &sheet->rows[first + i], 0))) {
            return false;
        }
    }
    return true;
}

/* Where a table of edges starts below the tasks: at a row whose cells, but for the corner, are the
 * names in the first column above it, or "from" and "to". The row count if there is none. */
static size_t start_of_edges(const ms_sheet *sheet) {
    const ms_table *table = sheet->table;
    for (size_t i = 1; sheet->header && i < sheet->row_count; i++) {
        const ms_table_row *row = &sheet->rows[i];
        const size_t names = filled_cells(table, row) - (ms_table_cell(table, row, 0)[0] != '\0');
        /* The first task has no parents, so its column may be missing. */
        const bool is_matrix = names > 1 && names <= i && names + 2 >= i &&
                               !ms_sheet_is_number(ms_table_cell(table, row, 0)) &&
                               (repeats_names(sheet, row, 0, names) ||
                                (names < i && !ms_table_cell(table, row, 0)[0] &&
                                 repeats_names(sheet, row, 1, names)));
        if (is_matrix || (has(sheet->reading->settings, table, row, MS_SHEET_FROM) &&
                          has(sheet->reading->settings, table, row, MS_SHEET_TO))) {
            return i;
        }
    }
    return sheet->row_count;
}

/* Without names, only an empty row and its shape set a square matrix of edges apart. */
static bool ends_in_bare_edges(const ms_sheet *sheet) {
    const size_t tasks = sheet->row_count / 2;
    return !sheet->header && tasks > 1 && sheet->row_count == 2 * tasks &&
           sheet->rows[tasks].line > sheet->rows[tasks - 1].line + 1 &&
           sheet->rows[tasks].cell_count == tasks;
}

static mosched_status read_main_file(const ms_reading *reading, ms_table *table,
                                     mosched_error *error) {
    ms_sheet sheet;
    MS_TRY(ms_sheet_check_columns(reading->settings, error));
    MS_TRY(find_sheet(reading, reading->graph->source.file, reading->text,
                      (ms_header_rule){names_task_columns, reading->settings}, table, &sheet,
                      error));
    if (ends_in_bare_edges(&sheet)) {
        sheet.row_count /= 2;
        MS_TRY(ms_sheet_read_tasks(&sheet, error));
        sheet.rows += sheet.row_count;
        return ms_sheet_read_edges(&sheet, error);
    }
    const size_t start = start_of_edges(&sheet);
    if (start == sheet.row_count) {
        return ms_sheet_read_tasks(&sheet, error);
    }
    const ms_sheet edges = {reading, table, &sheet.rows[start], &sheet.rows[start + 1],
                            sheet.row_count - start - 1};
    sheet.row_count = start;
    while (sheet.row_count && filled_cells(table, &sheet.rows[sheet.row_count - 1]) ==
                                  1) { /* the second table's title */
        sheet.row_count--;
    }
    MS_TRY(ms_sheet_read_tasks(&sheet, error));
    return ms_sheet_read_edges(&edges, error);
}

enum { MOST_BARE_CELLS = 3 };

/* Two tasks and perhaps a number. */
static bool is_bare_edge(const void *graph, const ms_table *table, const ms_table_row *row) {
    const size_t from = ms_sheet_task_named(graph, ms_table_cell(table, row, 0));
    const size_t to = ms_sheet_task_named(graph, ms_table_cell(table, row, 1));
    return from != MS_NONE && to != MS_NONE && from != to &&
           (row->cell_count == 2 || (row->cell_count == MOST_BARE_CELLS &&
                                     ms_sheet_is_number(ms_table_cell(table, row, 2))));
}

/* Where tasks are numbered from 0, a small matrix starts like a list, but it is square. The
 * table needs only its first MOST_BARE_CELLS rows. */
static bool is_bare_list(const mosched_graph *graph, const ms_table *table) {
    const ms_table_row *first = &table->header;
    return first->line && !table->title.line &&
           !(ms_equal(ms_table_cell(table, first, 0), "0") &&
             first->cell_count == graph->tasks.count &&
             table->rows.count + 1 == graph->tasks.count);
}

static mosched_status read_edge_file(const ms_reading *reading, ms_text *text, ms_table *table,
                                     mosched_error *error) {
    const char *path = NULL;
    ms_sheet sheet;
    MS_TRY(ms_get_text(reading->settings, "edges", &path, error));
    if (!path) {
        return MOSCHED_OK;
    }
    MS_TRY(ms_read_file(path, MS_MAX_DOCUMENT_BYTES, text, &reading->workload->edges_hash, error));
    const ms_header_rule bare = {is_bare_edge, reading->graph};
    MS_TRY(ms_table_parse_start(path, ms_text_span(text), bare, MOST_BARE_CELLS, table, error));
    const bool is_bare = is_bare_list(reading->graph, table);
    ms_table_free(table);
    if (is_bare) {
        MS_TRY(ms_table_parse(path, ms_text_span(text), bare, table, error));
        MS_TRY(demote_header(table, error));
        sheet = (ms_sheet){reading, table, NULL, table->rows.items, table->rows.count};
        return ms_sheet_read_bare_list(&sheet, error);
    }
    MS_TRY(find_sheet(reading, path, ms_text_span(text),
                      (ms_header_rule){names_edge_columns, reading}, table, &sheet, error));
    return ms_sheet_read_edges(&sheet, error);
}

static mosched_status read_csv(const ms_reading *reading, mosched_error *error) {
    ms_table table = {0};
    ms_text text = {0};
    mosched_status status = read_main_file(reading, &table, error);
    ms_table_free(&table);
    if (status == MOSCHED_OK) {
        status = read_edge_file(reading, &text, &table, error);
    }
    ms_table_free(&table);
    ms_text_free(&text);
    return status;
}

static ms_match match_header(ms_span head, ms_header_rule rule) {
    ms_table table;
    /* The head may end anywhere, so an error of syntax means nothing. */
    const mosched_status status = ms_table_parse_start("", head, rule, 0, &table, NULL);
    const ms_match match = table.header.line ? MS_WEAK_MATCH : MS_NO_MATCH;
    ms_table_free(&table);
    return status == MOSCHED_NO_MEMORY ? MS_NO_MEMORY_TO_MATCH : match;
}

/* Any text has some commas, so this never claims a file that another reader wants. */
static ms_match recognize(ms_span head, const char *path) {
    if (ms_span_mentions(ms_span_of(path), ".csv")) {
        return MS_WEAK_MATCH;
    }
    const ms_match named = match_header(head, (ms_header_rule){names_task_columns, NULL});
    return named != MS_NO_MATCH ? named : match_header(head, (ms_header_rule){holds_numbers, NULL});
}

const ms_reader ms_csv_reader = {
    .descriptor = {MOSCHED_DESCRIBES(ms_reader, MOSCHED_KIND_READER), .name = "csv",
                   .summary =
                       "a spreadsheet's table of tasks and parents, or its cost and edge matrices"},
    .recognize = recognize,
    .read = read_csv,
    .settings = MS_KEYS("columns", "edges"),
};
