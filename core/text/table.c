#include "core/text/table.h"

#include <csv.h>
#include <stdlib.h>

#include "core/base/bounds.h"
#include "core/text/input.h"
#include "core/text/title.h"
#include "core/text/words.h"

enum { MOST_TITLE_LINES = 100, FIELD_GROWTH = 1 << 16 };

typedef struct parser {
    ms_table *table;
    ms_header_rule rule;
    ms_table_row row; /* being read */
    size_t line, most_rows;
    bool has_text, failed;
} parser;

const char *ms_table_cell(const ms_table *table, const ms_table_row *row, size_t column) {
    return column < row->cell_count
               ? table->bytes.bytes.items + table->cells.items[row->first_cell + column]
               : "";
}

ms_span ms_table_bare_title(const char *title) {
    return ms_title_parts(title + strspn(title, "# ")).name;
}

static size_t find_column(const ms_table *table, const ms_table_row *header, const char *name,
                          bool bare, size_t from) {
    for (size_t column = from; column < header->cell_count; column++) {
        const char *title = ms_table_cell(table, header, column);
        if (ms_span_is_ignoring_case(bare ? ms_table_bare_title(title) : ms_span_of(title), name)) {
            return column;
        }
    }
    return MS_NONE;
}

static bool names_all(const void *context, const ms_table *table, const ms_table_row *row) {
    for (const char *const *name = context; *name; name++) {
        if (find_column(table, row, *name, true, 0) == MS_NONE) {
            return false;
        }
    }
    return true;
}

static void on_field(void *text, size_t length, void *context) {
    parser *p = context;
    ms_table *table = p->table;
    p->failed = p->failed || !MS_PUSH(table->cells, table->bytes.bytes.count);
    ms_text_add_span(&table->bytes, (ms_span){text, length});
    ms_text_add_char(&table->bytes, '\0');
    p->failed = p->failed || table->bytes.failed;
    p->has_text = p->has_text || length;
    if (p->row.cell_count++ == 0) {
        p->row.line = p->line;
    }
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    parser *p = context;
    if (p->has_text && !p->failed) {
        if (p->table->header.line) {
            p->failed = !MS_PUSH(p->table->rows, p->row);
        } else if (p->rule.accepts(p->rule.context, p->table, &p->row)) {
            p->table->header = p->row;
        } else {
            p->table->title = p->row;
        }
    }
    p->row = (ms_table_row){.first_cell = p->table->cells.count};
    p->has_text = false;
}

static int is_padding(unsigned char c) {
    return c == ' ';
}

static bool restart(struct csv_parser *csv, char separator) {
    csv_free(csv);
    if (csv_init(csv, CSV_STRICT | CSV_STRICT_FINI) != 0) {
        return false;
    }
    csv_set_delim(csv, (unsigned char)separator);
    csv_set_blk_size(csv, FIELD_GROWTH);
    if (separator == '\t') {
        csv_set_space_func(csv, is_padding);
    }
    return true;
}

/* Feeds libcsv line by line, which gives the line numbers. Stops early if no header shows. */
static mosched_status parse_lines(parser *p, struct csv_parser *csv, ms_span text,
                                  mosched_error *error) {
    const ms_table *table = p->table;
    while (text.length && !p->failed &&
           (table->header.line ? table->rows.count < p->most_rows : p->line < MOST_TITLE_LINES)) {
        const char *start = text.data;
        const size_t content = ms_take_line(&text).length;
        const size_t length = (size_t)(text.data - start);
        p->line++;
        if (csv_parse(csv, start, length, on_field, on_row, p) != length) {
            if (csv_error(csv) == CSV_EPARSE && table->header.line) {
                return MS_BAD(error, ((ms_place){table->path, p->line}),
                              "a quote is out of place; quote the whole field, and double any "
                              "quote inside it");
            }
            /* A title need not be CSV. */
            p->failed = csv_error(csv) != CSV_EPARSE || !restart(csv, table->separator);
            p->has_text = false;
            on_row(0, p);
        }
        p->table->ends_in_mid_line = content == length;
    }
    if (csv_fini(csv, on_field, on_row, p) != 0 && table->header.line) {
        return MS_BAD(error, ((ms_place){table->path, p->line}),
                      "the file is cut off inside a quoted field");
    }
    return p->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

static bool is_short(const ms_table *table, const ms_table_row *header, const ms_table_row *row) {
    return ms_table_cell(table, header, row->cell_count)[0] != '\0';
}

/* People who type a table may leave out its empty last fields, and its last line break. A short
 * last row is a sign of a cut only below rows that are all full. */
static bool is_cut_off(const ms_table *table, const ms_table_row *header, const ms_table_row *row) {
    bool cut = table->ends_in_mid_line && row->first_cell + row->cell_count == table->cells.count &&
               is_short(table, header, row) && row > table->rows.items;
    for (const ms_table_row *above = table->rows.items; cut && above < row; above++) {
        cut = above->line < header->line || !is_short(table, header, above);
    }
    return cut;
}

mosched_status ms_table_check_row(const ms_table *table, const ms_table_row *header,
                                  const ms_table_row *row, mosched_error *error) {
    const ms_place place = {table->path, row->line};
    for (size_t column = header->cell_count; column < row->cell_count; column++) {
        if (ms_table_cell(table, row, column)[0]) {
            return MS_BAD(error, place,
                          "this row has %zu fields, but the header has %zu; quote a field that "
                          "holds the separator",
                          row->cell_count, header->cell_count);
        }
    }
    if (is_cut_off(table, header, row)) {
        return MS_BAD(error, place,
                      "the file is cut off in the middle of this row; if it is whole, end it with "
                      "a line break");
    }
    return MOSCHED_OK;
}

static mosched_status fail_without_header(const char *path, const char *const *required,
                                          mosched_error *error) {
    ms_text names = {0};
    for (size_t i = 0; required[i]; i++) {
        ms_text_addf(&names, "%s'%s'", i ? " and " : "", required[i]);
    }
    ms_error_set(error, MOSCHED_BAD_INPUT, (ms_place){path, 1},
                 "no header row names the columns %s", ms_text_string(&names));
    ms_text_free(&names);
    return MOSCHED_BAD_INPUT;
}

mosched_status ms_table_parse_start(const char *path, ms_span text, ms_header_rule rule,
                                    size_t rows, ms_table *table, mosched_error *error) {
    *table = (ms_table){0};
    /* The comma comes last, because it may be a decimal mark under any of the others. */
    for (const char *separator = "\t;|,"; *separator && !table->header.line; separator++) {
        ms_table_free(table);
        *table = (ms_table){.path = path, .separator = *separator};
        parser p = {.table = table, .rule = rule, .most_rows = rows};
        struct csv_parser csv = {0};
        const mosched_status status =
            restart(&csv, *separator) ? parse_lines(&p, &csv, text, error) : MS_NO_MEMORY(error);
        csv_free(&csv);
        MS_TRY(status);
    }
    return MOSCHED_OK;
}

mosched_status ms_table_parse(const char *path, ms_span text, ms_header_rule rule, ms_table *table,
                              mosched_error *error) {
    return ms_table_parse_start(path, text, rule, SIZE_MAX, table, error);
}

mosched_status ms_table_load(const char *path, const char *const *required, ms_table *table,
                             mosched_error *error) {
    *table = (ms_table){0};
    ms_text text = {0};
    mosched_status status = ms_read_file(path, MS_MAX_DOCUMENT_BYTES, &text, NULL, error);
    if (status == MOSCHED_OK) {
        status = ms_table_parse(path, ms_text_span(&text), (ms_header_rule){names_all, required},
                                table, error);
    }
    ms_text_free(&text);
    MS_TRY(status);
    for (size_t i = 0; i < table->rows.count; i++) {
        MS_TRY(ms_table_check_row(table, &table->header, &table->rows.items[i], error));
    }
    return table->header.line ? MOSCHED_OK : fail_without_header(path, required, error);
}

void ms_table_free(ms_table *table) {
    ms_text_free(&table->bytes);
    free(table->cells.items);
    free(table->rows.items);
    *table = (ms_table){0};
}

static mosched_status only_column(const ms_table *table, const char *name, bool bare,
                                  size_t *column, mosched_error *error) {
    *column = find_column(table, &table->header, name, bare, 0);
    if (*column != MS_NONE &&
        find_column(table, &table->header, name, bare, *column + 1) != MS_NONE) {
        return MS_BAD(error, ((ms_place){table->path, table->header.line}),
                      "the column '%s' is there twice", name);
    }
    return MOSCHED_OK;
}

mosched_status ms_table_column(const ms_table *table, const char *name, size_t *column,
                               mosched_error *error) {
    return only_column(table, name, false, column, error);
}

mosched_status ms_table_titled_column(const ms_table *table, const char *name, size_t *column,
                                      ms_span *unit, mosched_error *error) {
    MS_TRY(only_column(table, name, true, column, error));
    *unit = ms_title_parts(ms_table_cell(table, &table->header, *column)).unit;
    return MOSCHED_OK;
}

/* Apostrophes are skipped, so that guarded text cannot be confused with a user's own. */
static bool needs_guard(const char *text) {
    const char *start = text + strspn(text, "'");
    double number = 0;
    return *start && strchr("=+-@\t\r", *start) && !ms_number_parse(ms_span_of(start), &number);
}

void ms_csv_add_text(ms_text *out, const char *text) {
    /* Also other programs' separators and the padding that readers trim. */
    const bool quote = strpbrk(text, ",;\t\"\r\n") || text[0] == ' ' || ms_ends_with(text, " ");
    ms_text_add(out, quote ? "\"" : "");
    ms_text_add(out, needs_guard(text) ? "'" : "");
    for (; *text; text++) {
        ms_text_add_span(out, *text == '"' ? ms_span_of("\"\"") : (ms_span){text, 1});
    }
    ms_text_add(out, quote ? "\"" : "");
}

const char *ms_csv_unguarded(const char *text) {
    return text + (text[0] == '\'' && needs_guard(text));
}
