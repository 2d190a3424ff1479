#include "experiments/setup/tariff_table.h"

#include <stdio.h>

#include "core/base/bounds.h"
#include "core/text/calendar.h"
#include "core/text/input.h"
#include "core/text/table.h"
#include "core/text/title.h"
#include "core/text/words.h"
#include "experiments/setup/paths.h"
#include "experiments/setup/platform_tariff.h"

typedef struct reader {
    const ms_value *source;
    ms_quantity per_kwh;
    ms_table table;
    bool has_titles;
    size_t time_column, value_column;
    double time_unit, value_unit;
    size_t empty, empty_line; /* rows with no value, and the first of them */
} reader;

/* An interval such as "01.01.2020 00:00 - 01.01.2020 01:00" counts from its start. */
static bool parse_date(const char *text, double *seconds) {
    const char *dash = strstr(text, " - ");
    return ms_date_parse((ms_span){text, dash ? (size_t)(dash - text) : strlen(text)}, seconds);
}

static bool has_two_cells(const void *context, const ms_table *table, const ms_table_row *row) {
    (void)context;
    const char *first = ms_table_cell(table, row, 0);
    size_t filled = 0;
    for (size_t i = 1; i < row->cell_count; i++) {
        filled += ms_table_cell(table, row, i)[0] != '\0';
    }
    return filled > 0 && !(first[0] == '#' && row->cell_count > 2);
}

static const char *title_of(const reader *r, size_t column) {
    return r->has_titles ? ms_table_cell(&r->table, &r->table.header, column) : "";
}

static bool mentions(const char *title, const char *word) {
    const size_t length = strlen(word);
    for (; strlen(title) >= length; title++) {
        if (ms_span_is_ignoring_case((ms_span){title, length}, word)) {
            return true;
        }
    }
    return false;
}

static bool is_small(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/* As in "per_hour" and "perHour". */
static bool parts_words(char left, char right) {
    return is_small(left) ? !is_small(right)
                          : !is_capital(left) || !(is_small(right) || is_capital(right));
}

/* Whole words only: there is no "cent" in "Central", and no "lb" in "Melbourne". */
static bool has_word(const char *title, const char *const *words) {
    for (; *words; words++) {
        const size_t length = strlen(*words);
        for (const char *at = title; strlen(at) >= length; at++) {
            if (ms_span_is_ignoring_case((ms_span){at, length}, *words) &&
                (at == title || parts_words(at[-1], at[0])) &&
                parts_words(at[length - 1], at[length])) {
                return true;
            }
        }
    }
    return false;
}

static mosched_status fail_on_column(const reader *r, ms_place place, const char *problem,
                                     mosched_error *error) {
    ms_text titles = {0};
    for (size_t i = 0; r->has_titles && i < r->table.header.cell_count; i++) {
        ms_text_addf(&titles, "%s'%.60s'", i ? ", " : "; its columns are ", title_of(r, i));
    }
    ms_error_set(error, MOSCHED_BAD_INPUT, place, "'%.300s' %s%.500s", ms_base_name(r->table.path),
                 problem, ms_text_string(&titles));
    ms_text_free(&titles);
    return MOSCHED_BAD_INPUT;
}

/* Leaves `column` as it is, unless the key names one. */
static mosched_status find_named(const reader *r, const char *key, size_t *column,
                                 mosched_error *error) {
    const ms_value *name = ms_value_get(r->source, key);
    ms_span unit;
    if (!name) {
        return MOSCHED_OK;
    }
    MS_TRY(ms_expect(name, MS_VALUE_SCALAR, key, error));
    MS_TRY(ms_table_column(&r->table, name->text, column, error));
    MS_TRY(*column == MS_NONE ? ms_table_titled_column(&r->table, name->text, column, &unit, error)
                              : MOSCHED_OK);
    char problem[128];
    (void)snprintf(problem, sizeof problem, "has no column '%.80s'", name->text);
    return *column != MS_NONE ? MOSCHED_OK : fail_on_column(r, name->place, problem, error);
}

/* 0 if there is none. */
static size_t first_dated_column(const ms_table *table, const ms_table_row *row) {
    double seconds = 0;
    for (size_t i = 0; !strchr(ms_table_cell(table, row, 0), ':') && i < row->cell_count; i++) {
        if (parse_date(ms_table_cell(table, row, i), &seconds)) {
            return i;
        }
    }
    return 0;
}

static mosched_status find_columns(reader *r, mosched_error *error) {
    size_t others = 0;
    MS_TRY(find_named(r, "time_column", &r->time_column, error));
    for (size_t i = 0; i < r->table.header.cell_count; i++) {
        if (i != r->time_column && ms_table_cell(&r->table, &r->table.header, i)[0]) {
            r->value_column = i;
            others++;
        }
    }
    if (others != 1 && !ms_value_get(r->source, "column")) {
        return fail_on_column(r, r->source->place,
                              "has several columns of values, so 'column' must name one", error);
    }
    return find_named(r, "column", &r->value_column, error);
}

/* Of a bare number under a title such as "price_per_mwh" or "Intensity [kgCO2/kWh]". */
static double unit_by_title(const char *title, ms_dimension dimension) {
    const double per_energy = mentions(title, "mwh") ? 1e-3 : 1;
    if (dimension == MS_MONEY_PER_KWH) {
        const bool in_cents = has_word(
            title, MS_KEYS("cent", "cents", "eurocent", "eurocents", "pence", "¢", "ct/", "ct_kwh",
                           "ct_per", "ct per", "c/kwh", "c_per_kwh", "p/kwh", "p_per_kwh"));
        return per_energy * (in_cents ? 0.01 : 1);
    }
    if (has_word(title, MS_KEYS("kg", "kgco2"))) {
        return per_energy * 1e3;
    }
    if (has_word(title, MS_KEYS("lb", "lbs", "lbco2", "lbsco2"))) {
        return per_energy * 453.59237;
    }
    const bool in_tonnes = has_word(title, MS_KEYS("t/mwh", "t_per_mwh", "tco2", "tco₂", "t co2",
                                                   "t co₂", "t_co2", "tonne", "tonnes"));
    return per_energy * (in_tonnes ? 1e6 : 1);
}

static double time_unit_by_title(const char *title) {
    if (mentions(title, "hour") || has_word(title, MS_KEYS("h", "hr", "hrs"))) {
        return MS_SECONDS_PER_HOUR;
    }
    if (mentions(title, "minute") || has_word(title, MS_KEYS("min", "mins"))) {
        return 60;
    }
    return has_word(title, MS_KEYS("day", "days")) && !has_word(title, MS_KEYS("of"))
               ? MS_SECONDS_PER_DAY
               : 1;
}

static mosched_status unit_of(ms_span name, ms_dimension dimension, const char *what,
                              ms_place place, double *unit, mosched_error *error) {
    char one[128];
    (void)snprintf(one, sizeof one, "1 %.*s", MS_SHOW(name));
    return ms_quantity_parse(one, MS_ANY(dimension), what, place, unit, error);
}

static mosched_status find_units(reader *r, bool has_clock, mosched_error *error) {
    const ms_value *unit = ms_value_get(r->source, "unit");
    const char *title = title_of(r, r->time_column);
    const ms_span stated = ms_title_parts(title).unit;
    r->value_unit = unit_by_title(title_of(r, r->value_column), r->per_kwh.dimension);
    r->time_unit = time_unit_by_title(title);
    if (stated.length && !has_clock) {
        MS_TRY(unit_of(stated, MS_SECONDS, "the time",
                       (ms_place){r->table.path, r->table.header.line}, &r->time_unit, error));
    }
    MS_TRY(unit ? ms_expect(unit, MS_VALUE_SCALAR, "unit", error) : MOSCHED_OK);
    return unit ? unit_of(ms_span_of(unit->text), r->per_kwh.dimension, "the tariff", unit->place,
                          &r->value_unit, error)
                : MOSCHED_OK;
}

/* `unit` is for a number that has none of its own. */
static mosched_status read_number(const reader *r, const char *text, const char *what, size_t line,
                                  ms_quantity range, double unit, double *number,
                                  mosched_error *error) {
    MS_TRY(ms_table_parse_number(&r->table, text, what, line, range, number, error));
    *number *= strchr("0123456789.,", text[strlen(text) - 1]) ? unit : 1;
    return MOSCHED_OK;
}

static mosched_status read_time(const reader *r, const ms_table_row *row, bool has_dates,
                                double *time, mosched_error *error) {
    const char *text = ms_table_cell(&r->table, row, r->time_column);
    const ms_place place = {r->table.path, row->line};
    if (!text[0]) {
        return MS_BAD(error, place, "this row has no time");
    }
    if (has_dates || strchr(text, '/')) {
        return parse_date(text, time)
                   ? MOSCHED_OK
                   : MS_BAD(error, place, "'%.80s' is not a date such as 2024-06-01 14:30", text);
    }
    if (strchr(text, ':')) {
        return ms_tariff_clock_parse(text, time)
                   ? MOSCHED_OK
                   : MS_BAD(error, place, "'%.80s' is not a time such as 14:30 or 2024-06-01 14:30",
                            text);
    }
    return read_number(r, text, "the time", row->line, MS_ANY(MS_SECONDS), r->time_unit, time,
                       error);
}

static bool is_missing(const char *text) {
    static const char *const words[] = {"", "-", "na", "n/a", "n/e", "nan", "null", "#n/a"};
    for (size_t i = 0; i < MS_COUNT(words); i++) {
        if (ms_equal_ignoring_case(text, words[i])) {
            return true;
        }
    }
    return false;
}

static mosched_status read_row(reader *r, const ms_table_row *row, ms_tariff_rows *rows,
                               mosched_error *error) {
    const char *text = ms_table_cell(&r->table, row, r->value_column);
    ms_keyed *time = &rows->times[rows->count];
    MS_TRY(ms_table_check_row(&r->table, &r->table.header, row, error));
    MS_TRY(read_time(r, row, rows->has_dates, &time->key, error));
    if (is_missing(text)) {
        r->empty_line = r->empty++ ? r->empty_line : row->line;
        return MOSCHED_OK;
    }
    time->index = rows->count;
    return read_number(r, text, "the value", row->line, r->per_kwh, r->value_unit,
                       &rows->values[rows->count++], error);
}

/* A local clock repeats an hour when summer time ends. */
static mosched_status sort_rows(const reader *r, ms_tariff_rows *rows, mosched_notes *notes,
                                mosched_error *error) {
    const size_t all = rows->count;
    ms_sort_keyed(rows->times, rows->times + all, all);
    rows->count = 1;
    for (size_t i = 1; i < all; i++) {
        if (rows->times[i].key > rows->times[rows->count - 1].key) {
            rows->times[rows->count++] = rows->times[i];
        }
    }
    const size_t repeats = all - rows->count;
    MS_TRY(repeats ? ms_note(notes, error, (ms_place){r->table.path, 0},
                             "%zu row%s with the time of an earlier one left out", repeats,
                             ms_plural(repeats))
                   : MOSCHED_OK);
    return r->empty ? ms_note(notes, error, (ms_place){r->table.path, r->empty_line},
                              "%zu row%s with no value, where the one before holds on", r->empty,
                              ms_plural(r->empty))
                    : MOSCHED_OK;
}

static mosched_status read_table(reader *r, ms_arena *arena, mosched_notes *notes,
                                 ms_tariff_rows *rows, mosched_error *error) {
    const ms_table *table = &r->table;
    const ms_place start = {table->path, 1};
    double number = 0;
    if (!table->header.line) {
        return MS_BAD(error, start, "a tariff needs a column of times and one of values");
    }
    const char *corner = ms_table_cell(table, &table->header, 0);
    r->has_titles = ms_number_scan(ms_span_of(corner), 0, &number) == 0;
    const ms_table_row *first = table->rows.count ? table->rows.items : &table->header;
    r->time_column = first_dated_column(table, first);
    MS_TRY(find_columns(r, error));
    const size_t most = table->rows.count + 1;
    *rows = (ms_tariff_rows){MS_NEW(arena, ms_keyed, 2 * most), MS_NEW(arena, double, most), 0,
                             parse_date(ms_table_cell(table, first, r->time_column), &number)};
    const bool has_clock =
        rows->has_dates || strpbrk(ms_table_cell(table, first, r->time_column), ":/");
    MS_TRY(arena->failed ? MS_NO_MEMORY(error) : find_units(r, has_clock, error));
    ms_table_survey(&r->table, r->value_column);
    MS_TRY(r->has_titles ? MOSCHED_OK : read_row(r, &table->header, rows, error));
    for (size_t i = 0; i < table->rows.count; i++) {
        MS_TRY(read_row(r, &table->rows.items[i], rows, error));
    }
    return rows->count ? sort_rows(r, rows, notes, error)
                       : MS_BAD(error, start, "this tariff has no values");
}

mosched_status ms_tariff_rows_read(const ms_value *source, ms_quantity per_kwh, ms_arena *arena,
                                   mosched_notes *notes, ms_tariff_rows *rows,
                                   mosched_error *error) {
    const char *path = ms_path_of(arena, ms_value_item(source, "file"));
    reader r = {.source = source, .per_kwh = per_kwh};
    ms_text text = {0};
    mosched_status status =
        path ? ms_read_file(path, MS_MAX_DOCUMENT_BYTES, &text, NULL, error) : MS_NO_MEMORY(error);
    if (status == MOSCHED_OK) {
        status = ms_table_parse(path, ms_text_span(&text), (ms_header_rule){has_two_cells, NULL},
                                &r.table, error);
    }
    if (status == MOSCHED_OK) {
        status = read_table(&r, arena, notes, rows, error);
    }
    ms_table_free(&r.table);
    ms_text_free(&text);
    return status;
}
