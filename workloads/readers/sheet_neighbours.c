/* A spreadsheet's edges, in a column of parents or children. */
#include <stdio.h>
#include <stdlib.h>

#include "core/text/fields.h"
#include "core/text/words.h"
#include "workloads/readers/sheet.h"

typedef MS_ARRAY(size_t) tasks;

/* Cuts off the first piece between these characters that is not empty, if there is one. */
static ms_span take_piece(ms_span *text, const char *separators) {
    ms_span piece = {text->data, 0};
    while (text->length && piece.length == 0) {
        size_t length = 0;
        while (length < text->length && !strchr(separators, text->data[length])) {
            length++;
        }
        piece = ms_trimmed((ms_span){text->data, length});
        length += length < text->length;
        *text = (ms_span){text->data + length, text->length - length};
    }
    return piece;
}

static mosched_status add_named(const mosched_graph *graph, ms_span text, tasks *found,
                                mosched_error *error) {
    size_t task = ms_names_find(&graph->names, text);
    if (task == MS_NONE) {
        char name[100];
        (void)snprintf(name, sizeof name, "%.*s", MS_SHOW(text));
        task = strlen(name) == text.length ? ms_sheet_task_named(graph, name) : MS_NONE;
    }
    /* Data frames save a column of numbers that has gaps as "1.0". */
    if (task == MS_NONE && text.length > 2 &&
        ms_span_is((ms_span){text.data + text.length - 2, 2}, ".0")) {
        task = ms_names_find(&graph->names, (ms_span){text.data, text.length - 2});
    }
    MS_TRY(task == MS_NONE ? ms_graph_find(graph, text, graph->source, &task, error) : MOSCHED_OK);
    return MS_PUSH(*found, task) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

/* A name may hold spaces or commas itself, so text is split only as far as it must be. */
static mosched_status split_names(const mosched_graph *graph, ms_span text,
                                  const char *const *separators, tasks *found,
                                  mosched_error *error) {
    if (!*separators || ms_names_find(&graph->names, text) != MS_NONE) {
        return add_named(graph, text, found, error);
    }
    const size_t found_before = found->count;
    mosched_status status = MOSCHED_OK;
    for (ms_span rest = text; rest.length && status == MOSCHED_OK;) {
        const ms_span piece = take_piece(&rest, *separators);
        status =
            piece.length ? split_names(graph, piece, separators + 1, found, error) : MOSCHED_OK;
    }
    /* Words that begin with no task's name are one name, misspelt or in another letter case. */
    return **separators == ' ' && status == MOSCHED_BAD_INPUT && found->count == found_before
               ? add_named(graph, text, found, error)
               : status;
}

static size_t count_pieces(ms_span text, const char *separators) {
    size_t count = 0;
    while (text.length) {
        count += take_piece(&text, separators).length != 0;
    }
    return count;
}

/* The parents or the children that one cell names. */
typedef struct neighbours {
    tasks found;
    bool are_children;
    bool listed_with_commas;
} neighbours;

/* The cell has one size for each neighbour, or one for all. */
static mosched_status add_neighbours(const ms_sheet *sheet, size_t task, const neighbours *named,
                                     size_t column, mosched_error *error) {
    const tasks *others = &named->found;
    const ms_table_row *row = &sheet->rows[task];
    const char *cell = ms_table_cell(sheet->table, row, column);
    ms_span rest = ms_span_of(ms_sheet_is_blank(cell) ? "" : cell);
    const char *const *separators = MS_KEYS(";|\n", ",", " ");
    while (*separators && (others->count < 2 || count_pieces(rest, *separators) != others->count)) {
        separators++;
    }
    /* Neither "1,000" nor "10 MB" is a list of two. */
    const bool unit_last =
        rest.length && (rest.data[rest.length - 1] < '0' || rest.data[rest.length - 1] > '9');
    /* "2,5" is a list only where the tasks are listed with commas too. */
    const bool like_a_number =
        *separators && **separators == ',' && others->count == 2 && !strstr(cell, ", ");
    if (like_a_number && named->listed_with_commas && sheet->table->decimal_commas) {
        return MS_BAD(error, ms_sheet_place(sheet, row),
                      "'%.80s' may be one size or two; separate sizes with '|'", cell);
    }
    const bool listed = *separators && !(**separators == ' ' && unit_last) &&
                        (!like_a_number || named->listed_with_commas) && !strstr(cell, ",000") &&
                        !strstr(cell, " 000");
    if (!listed && others->count && strpbrk(cell, ";|")) {
        return MS_BAD(error, ms_sheet_place(sheet, row), "this task has %zu %s%s, but %zu sizes",
                      others->count, named->are_children ? "successor" : "parent",
                      ms_plural(others->count), count_pieces(rest, ";|"));
    }
    for (size_t i = 0; i < others->count; i++) {
        const ms_span piece = listed ? take_piece(&rest, *separators) : rest;
        char text[100];
        double bytes = 0;
        (void)snprintf(text, sizeof text, "%.*s", MS_SHOW(piece));
        MS_TRY(ms_sheet_number(sheet, row, column, text, MS_BYTES, &bytes, error));
        MS_TRY(named->are_children
                   ? ms_sheet_add_edge(sheet, row, task, others->items[i], bytes, error)
                   : ms_sheet_add_edge(sheet, row, others->items[i], task, bytes, error));
    }
    return MOSCHED_OK;
}

/* Unless a task is called that, 0 stands for no task too. */
static bool says_none(const mosched_graph *graph, const char *cell) {
    const bool is_zero = ms_sheet_is_whole(cell, "0");
    return (is_zero || ms_sheet_is_blank(cell)) &&
           ms_names_find(&graph->names, ms_span_of(cell)) == MS_NONE &&
           (!is_zero || ms_names_find(&graph->names, ms_span_of("0")) == MS_NONE);
}

mosched_status ms_sheet_read_neighbours(const ms_sheet *sheet, ms_sheet_role role, size_t names,
                                        size_t bytes, mosched_error *error) {
    mosched_graph *graph = sheet->reading->graph;
    neighbours named = {.are_children = role == MS_SHEET_CHILDREN};
    mosched_status status = MOSCHED_OK;
    for (size_t task = 0; task < sheet->row_count && status == MOSCHED_OK; task++) {
        const char *cell = ms_csv_unguarded(ms_table_cell(sheet->table, &sheet->rows[task], names));
        graph->source.line = sheet->rows[task].line;
        named.found.count = 0;
        named.listed_with_commas = strchr(cell, ',') != NULL;
        if (!says_none(graph, cell)) {
            status = split_names(graph, ms_span_of(cell), MS_KEYS(";|\r\n", ",", "[]'\"", " \t"),
                                 &named.found, error);
        }
        status = status == MOSCHED_OK ? add_neighbours(sheet, task, &named, bytes, error) : status;
    }
    free(named.found.items);
    return status;
}
