#include "experiments/fit/titles.h"

#include <stdio.h>

#include "core/base/bounds.h"
#include "core/base/suggest.h"
#include "core/text/fields.h"
#include "core/text/input.h"
#include "core/text/title.h"

/* How titles such as freq_mhz spell their units. No node draws megawatts. */
static const struct {
    ms_dimension dimension;
    const char *word, *unit;
} UNIT_WORDS[] = {
    {MS_GIGAHERTZ, "ghz", "GHz"},  {MS_GIGAHERTZ, "mhz", "MHz"},  {MS_GIGAHERTZ, "khz", "kHz"},
    {MS_GIGAHERTZ, "hz", "Hz"},    {MS_WATTS, "w", "W"},          {MS_WATTS, "watts", "W"},
    {MS_WATTS, "mw", "mW"},        {MS_WATTS, "kw", "kW"},        {MS_VOLTS, "v", "V"},
    {MS_VOLTS, "mv", "mV"},        {MS_CELSIUS, "c", "°C"},       {MS_CELSIUS, "celsius", "°C"},
    {MS_CELSIUS, "k", "K"},        {MS_CELSIUS, "kelvin", "K"},   {MS_SECONDS, "ns", "ns"},
    {MS_SECONDS, "us", "us"},      {MS_SECONDS, "ms", "ms"},      {MS_SECONDS, "s", "s"},
    {MS_SECONDS, "sec", "s"},      {MS_SECONDS, "seconds", "s"},  {MS_SECONDS, "minutes", "min"},
    {MS_SECONDS, "min", "min"},    {MS_SECONDS, "h", "h"},        {MS_SECONDS, "hour", "h"},
    {MS_SECONDS, "hours", "h"},    {MS_SECONDS, "day", "d"},      {MS_SECONDS, "days", "d"},
    {MS_SECONDS, "years", "year"}, {MS_PER_SECOND, "fit", "FIT"},
};

/* How well a title suits a column. */
typedef enum match { NO_MATCH, BY_VAGUE_ALIAS, BY_ALIAS, BY_NAME_AND_UNIT, BY_NAME } match;

typedef struct search {
    const ms_data_request *request;
    const ms_fit_column *columns;
} search;

/* The unit that the title's last word names, or NULL. `stem` is what stands before that word. */
static const char *unit_in_words(const ms_fit_column *column, ms_span title, ms_span *stem) {
    size_t start = title.length;
    while (start && !strchr("_ ", title.data[start - 1])) {
        start--;
    }
    *stem = (ms_span){title.data, start ? start - 1 : 0};
    for (size_t i = 0; column->unit && i < MS_COUNT(UNIT_WORDS); i++) {
        if (UNIT_WORDS[i].dimension == column->quantity.dimension &&
            ms_span_is_ignoring_case((ms_span){title.data + start, title.length - start},
                                     UNIT_WORDS[i].word)) {
            return UNIT_WORDS[i].unit;
        }
    }
    return NULL;
}

static match match_of(const search *s, const ms_fit_column *column, const char *title) {
    const ms_span bare = ms_table_bare_title(title);
    const ms_value *given = ms_value_item(s->request->titles, column->name);
    if (given) {
        return given->kind != MS_VALUE_SCALAR                ? NO_MATCH
               : ms_equal_ignoring_case(title, given->text)  ? BY_NAME
               : ms_span_is_ignoring_case(bare, given->text) ? BY_NAME_AND_UNIT
                                                             : NO_MATCH;
    }
    ms_span stem;
    const bool has_unit = unit_in_words(column, bare, &stem);
    if (ms_span_is_ignoring_case(bare, column->name)) {
        return BY_NAME;
    }
    if (has_unit && ms_span_is_ignoring_case(stem, column->name)) {
        return BY_NAME_AND_UNIT;
    }
    for (size_t i = 0; i < MS_MOST_ALIASES && column->aliases[i]; i++) {
        if (ms_span_is_ignoring_case(bare, column->aliases[i]) ||
            (has_unit && ms_span_is_ignoring_case(stem, column->aliases[i]))) {
            return BY_ALIAS;
        }
    }
    return column->vague_alias && ms_span_is_ignoring_case(bare, column->vague_alias)
               ? BY_VAGUE_ALIAS
               : NO_MATCH;
}

static bool is_claimed_by_another(const search *s, const ms_fit_column *column, const char *title) {
    if (ms_value_item(s->request->titles, column->name)) {
        return false;
    }
    for (const ms_fit_column *other = s->columns; other->name; other++) {
        if (ms_value_item(s->request->titles, other->name) && match_of(s, other, title)) {
            return true;
        }
    }
    return false;
}

/* The best title for the column; `rival` is another that is as good. Each may be MS_NONE. */
static size_t best_title(const search *s, const ms_fit_column *column, const ms_table *table,
                         const ms_table_row *row, size_t *rival) {
    size_t found = MS_NONE;
    match best = NO_MATCH;
    *rival = MS_NONE;
    for (size_t i = 0; i < row->cell_count; i++) {
        const char *title = ms_table_cell(table, row, i);
        const match m = match_of(s, column, title);
        if (m != NO_MATCH && m >= best && !is_claimed_by_another(s, column, title)) {
            *rival = m == best ? found : MS_NONE;
            found = i;
            best = m;
        }
    }
    return found;
}

/* The first column that the row should name and does not; else NULL. */
static const ms_fit_column *first_missing(const search *s, const ms_table *table,
                                          const ms_table_row *row) {
    const ms_fit_column *either = NULL;
    bool has_either = false;
    size_t rival = 0;
    for (const ms_fit_column *column = s->columns; column->name; column++) {
        const bool found = best_title(s, column, table, row, &rival) != MS_NONE;
        if (!found &&
            (column->need == MS_REQUIRED || ms_value_get(s->request->titles, column->name))) {
            return column;
        }
        either = !either && column->need == MS_EITHER ? column : either;
        has_either = has_either || (found && column->need == MS_EITHER);
    }
    return has_either ? NULL : either;
}

/* Under the wrong separator a row is one cell, which may start like a title: "time (s),node". */
static bool is_header(const void *context, const ms_table *table, const ms_table_row *row) {
    const bool goes_on = ms_title_parts(ms_table_cell(table, row, 0)).rest[0] != '\0';
    return !(row->cell_count == 1 && goes_on) && !first_missing(context, table, row);
}

static bool looks_like_header(const void *context, const ms_table *table, const ms_table_row *row) {
    (void)context;
    return ms_table_cell(table, row, 0)[0] != '#' && ms_table_cell(table, row, 1)[0];
}

static void add_titles(ms_text *out, const ms_table *table) {
    for (size_t i = 0; i < table->header.cell_count && out->bytes.count < 600; i++) {
        ms_text_addf(out, "%s%.80s", i ? ", " : "; its columns are ",
                     ms_table_cell(table, &table->header, i));
    }
}

static mosched_status refuse_header(const search *s, ms_span text, ms_table *table,
                                    mosched_error *error) {
    ms_table_free(table);
    MS_TRY(ms_table_parse(s->request->path, text, (ms_header_rule){looks_like_header, NULL}, table,
                          error));
    const ms_fit_column *missing = first_missing(s, table, &table->header);
    missing = missing ? missing : s->columns;
    const char *given = ms_value_text(s->request->titles, missing->name);
    ms_text message = {0};
    ms_text_addf(&message, "the file has no column '%.200s'", given ? given : missing->name);
    for (const ms_fit_column *other = missing + 1;
         !given && missing->need == MS_EITHER && other->name; other++) {
        if (other->need == MS_EITHER) {
            ms_text_addf(&message, " or '%s'", other->name);
        }
    }
    add_titles(&message, table);
    if (!given) {
        ms_text_addf(&message, "; name one with --columns '{%s: TITLE}'", missing->name);
    }
    ms_error_set(error, MOSCHED_BAD_INPUT, (ms_place){s->request->path, table->header.line}, "%s",
                 ms_text_string(&message));
    ms_text_free(&message);
    return MOSCHED_BAD_INPUT;
}

static mosched_status check_map(const ms_value *map, const ms_fit_column *columns, const char *flag,
                                mosched_error *error) {
    const char *names[MS_MOST_FIT_COLUMNS + 1] = {NULL};
    for (size_t i = 0; columns[i].name; i++) {
        names[i] = columns[i].name;
    }
    MS_TRY(ms_expect_keys(map, names, flag, error));
    for (const ms_fit_column *column = columns; column->name; column++) {
        const ms_value *item = ms_value_item(map, column->name);
        if (item && (item->kind != MS_VALUE_NULL || column->need == MS_REQUIRED)) {
            MS_TRY(ms_expect(item, MS_VALUE_SCALAR, column->name, error));
        }
    }
    return MOSCHED_OK;
}

static mosched_status check_unit(const ms_fit_column *column, const char *unit, ms_place place,
                                 mosched_error *error) {
    char one[128];
    double unused = 0;
    (void)snprintf(one, sizeof one, "1 %.80s", unit);
    return ms_quantity_parse(one, MS_ANY(column->quantity.dimension), column->name, place, &unused,
                             error);
}

static mosched_status find_unit(const search *s, const ms_fit_column *column, const ms_table *table,
                                ms_arena *arena, ms_column_source *source, mosched_error *error) {
    const ms_value *given = ms_value_get(s->request->units, column->name);
    const ms_span stated = ms_title_parts(source->title).unit;
    ms_span stem;
    if (!column->unit) {
        return given ? MS_BAD(error, given->place, "%s has no unit", column->name) : MOSCHED_OK;
    }
    source->unit = given ? given->text
                   : stated.length
                       ? ms_arena_string(arena, stated.data, stated.length)
                       : unit_in_words(column, ms_table_bare_title(source->title), &stem);
    source->unit_is_assumed = !source->unit;
    source->unit = source->unit ? source->unit : column->unit;
    if (column->quantity.dimension == MS_PER_SECOND && strchr(source->unit, '/')) {
        source->unit = strchr(source->unit, '/'); /* of "1/h" or "errors/h" */
    }
    if (column->kind == MS_CELL_INSTANT &&
        (ms_equal(source->unit, MS_MONTH_FIRST) || ms_equal(source->unit, MS_DAY_FIRST))) {
        return MOSCHED_OK;
    }
    const ms_place place = given ? given->place : (ms_place){table->path, table->header.line};
    const char *respelled = unit_in_words(column, ms_span_of(source->unit), &stem);
    if (respelled && !stem.length && check_unit(column, source->unit, place, NULL) != MOSCHED_OK) {
        source->unit = respelled; /* such as MHZ */
    }
    return check_unit(column, source->unit, place, error);
}

static mosched_status find_source(const search *s, const ms_fit_column *column,
                                  const ms_table *table, ms_arena *arena, ms_column_source *source,
                                  mosched_error *error) {
    size_t rival = MS_NONE;
    *source = (ms_column_source){.index = best_title(s, column, table, &table->header, &rival)};
    if (source->index == MS_NONE) {
        return MOSCHED_OK;
    }
    const char *title = ms_table_cell(table, &table->header, source->index);
    if (rival != MS_NONE) {
        return MS_BAD(
            error, ((ms_place){table->path, table->header.line}),
            "both '%.200s' and '%.200s' could be the %s; choose with --columns '{%s: TITLE}'",
            ms_table_cell(table, &table->header, rival), title, column->name, column->name);
    }
    source->title = ms_arena_string(arena, title, strlen(title));
    return source->title ? find_unit(s, column, table, arena, source, error) : MS_NO_MEMORY(error);
}

mosched_status ms_titled_table_load(const ms_data_request *request, const ms_fit_column *columns,
                                    ms_arena *arena, ms_table *table, ms_column_source *sources,
                                    mosched_error *error) {
    const search s = {request, columns};
    ms_text text = {0};
    *table = (ms_table){0};
    MS_TRY(check_map(request->titles, columns, "--columns", error));
    MS_TRY(check_map(request->units, columns, "--units", error));
    mosched_status status = ms_read_file(request->path, MS_MAX_DOCUMENT_BYTES, &text, NULL, error);
    if (status == MOSCHED_OK) {
        status = ms_table_parse(request->path, ms_text_span(&text), (ms_header_rule){is_header, &s},
                                table, error);
    }
    if (status == MOSCHED_OK && !table->header.line) {
        status = refuse_header(&s, ms_text_span(&text), table, error);
    }
    ms_text_free(&text);
    MS_TRY(status);
    for (size_t i = 0; columns[i].name; i++) {
        MS_TRY(find_source(&s, &columns[i], table, arena, &sources[i], error));
    }
    return arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

mosched_status ms_find_title(const ms_table *table, const ms_fit_column *columns,
                             const ms_column_source *sources, const char *name, const char *flag,
                             size_t *index, mosched_error *error) {
    ms_span unit;
    MS_TRY(ms_table_column(table, name, index, error));
    if (*index == MS_NONE) {
        MS_TRY(ms_table_titled_column(table, name, index, &unit, error));
    }
    for (size_t i = 0; *index == MS_NONE && columns[i].name; i++) {
        *index = ms_equal(columns[i].name, name) ? sources[i].index : MS_NONE;
    }
    if (*index != MS_NONE) {
        return MOSCHED_OK;
    }
    ms_suggestion nearest = ms_suggestion_for(name);
    for (size_t i = 0; i < table->header.cell_count; i++) {
        ms_suggestion_offer(&nearest, ms_table_cell(table, &table->header, i));
    }
    return MS_UNKNOWN(error, ((ms_place){flag, 0}), "column", &nearest);
}
