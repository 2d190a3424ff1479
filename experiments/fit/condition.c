#include "experiments/fit/condition.h"

#include <fnmatch.h>

#include "core/text/calendar.h"
#include "experiments/fit/cells.h"

static const char *trimmed(ms_arena *arena, const char *text, size_t length) {
    while (length && text[length - 1] == ' ') {
        length--;
    }
    const char *copy = ms_arena_string(arena, text, length);
    return copy ? copy + strspn(copy, " ") : "";
}

/* The whole text is a value too, since a cell may hold commas. */
static const char **values_in(const char *text, ms_arena *arena) {
    const char **values = MS_NEW(arena, const char *, strlen(text) + 3);
    for (size_t count = 1; values; count++) {
        values[0] = count == 1 ? trimmed(arena, text, strlen(text)) : values[0];
        const size_t length = strcspn(text, ",");
        values[count] = trimmed(arena, text, length);
        if (!text[length]) {
            break;
        }
        text += length + 1;
    }
    return values;
}

mosched_status ms_condition_parse(const char *text, const char *flag, ms_arena *arena,
                                  ms_condition *condition, mosched_error *error) {
    const ms_place place = {flag, 0};
    const char *sign = text + strcspn(text, "=!<>");
    if (sign == text || !*sign || (*sign == '!' && sign[1] != '=')) {
        return MS_BAD(error, place,
                      "'%.200s' is no condition; write one like cpu=7, run!=idle or 'time>=60'",
                      text);
    }
    *condition = (ms_condition){.title = trimmed(arena, text, (size_t)(sign - text)),
                                .if_less = *sign == '<' || *sign == '!',
                                .if_equal = *sign == '=' || (*sign != '!' && sign[1] == '='),
                                .if_more = *sign == '>' || *sign == '!',
                                .values = values_in(sign + 1 + (sign[1] == '='), arena),
                                .bound = NAN};
    if (!condition->values || arena->failed) {
        return MS_NO_MEMORY(error);
    }
    const ms_span bound = ms_span_of(condition->values[0]);
    if (condition->if_less != condition->if_more && !ms_number_parse(bound, &condition->bound) &&
        !ms_date_parse(bound, &condition->bound)) {
        return MS_BAD(error, place, "'%.*s' is not a plain number or a date", MS_SHOW(bound));
    }
    return MOSCHED_OK;
}

static bool matches(const ms_table *table, const char *cell, const char *value) {
    double wanted = 0;
    double found = NAN;
    return ms_equal(cell, value) || fnmatch(value, cell, 0) == 0 ||
           (ms_number_parse(ms_span_of(value), &wanted) &&
            ms_table_parse_number(table, cell, "", 0, MS_ANY(MS_PLAIN), &found, NULL) ==
                MOSCHED_OK &&
            found == wanted);
}

mosched_status ms_condition_test(const ms_condition *condition, const ms_table *table,
                                 const ms_table_row *row, bool *holds, mosched_error *error) {
    const char *cell = ms_table_cell(table, row, condition->column);
    if (isnan(condition->bound)) {
        bool found = false;
        for (const char *const *value = condition->values; *value && !found; value++) {
            found = matches(table, cell, *value);
        }
        *holds = found == condition->if_equal;
        return MOSCHED_OK;
    }
    double number = NAN;
    if (!ms_cell_is_missing(cell) && !ms_date_parse(ms_span_of(cell), &number)) {
        MS_TRY(ms_table_number(table, row, condition->column, MS_ANY(MS_PLAIN), &number, error));
    }
    *holds = (condition->if_less && number < condition->bound) ||
             (condition->if_equal && number == condition->bound) ||
             (condition->if_more && number > condition->bound);
    return MOSCHED_OK;
}
