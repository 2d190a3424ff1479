#include "core/text/time_column.h"

#include "core/base/math.h"
#include "core/text/calendar.h"
#include "core/text/title.h"

mosched_status ms_time_column_find(ms_table *table, const char *const *titles,
                                   ms_time_column *column, mosched_error *error) {
    ms_span unit = {"", 0};
    *column = (ms_time_column){MS_NONE, 1};
    for (; *titles && column->index == MS_NONE; titles++) {
        MS_TRY(ms_table_titled_column(table, *titles, &column->index, &unit, error));
    }
    if (column->index == MS_NONE) {
        return MOSCHED_OK;
    }
    /* With no brackets, the title may be a unit itself, such as "hours". */
    const double size =
        ms_unit_size(ms_time_unit_name(unit.length ? unit : ms_span_of(titles[-1])), MS_SECONDS);
    if (unit.length && isnan(size)) {
        return MS_BAD(error, ((ms_place){table->path, table->header.line}),
                      "the column '%s' is in '%.*s', which is no unit of time", titles[-1],
                      MS_SHOW(unit));
    }
    column->unit = isnan(size) ? 1 : size;
    ms_table_survey(table, column->index);
    return MOSCHED_OK;
}

mosched_status ms_time_column_read(const ms_table *table, const ms_table_row *row,
                                   ms_time_column column, double low, double *seconds,
                                   mosched_error *error) {
    const char *text = ms_table_cell(table, row, column.index);
    if (!text[0]) {
        return MOSCHED_OK;
    }
    const char last = ms_lower(text[strlen(text) - 1]);
    const double unit = last >= 'a' && last <= 'z' ? 1 : column.unit;
    MS_TRY(ms_table_number(table, row, column.index, MS_BETWEEN(MS_SECONDS, low, MS_LONGEST_TIME),
                           seconds, error));
    *seconds *= unit;
    return MOSCHED_OK;
}

mosched_status ms_time_column_duration(const ms_table *table, const ms_table_row *row,
                                       ms_time_column column, double low, double *seconds,
                                       mosched_error *error) {
    const char *text = ms_table_cell(table, row, column.index);
    return strchr(text, ':') && ms_clock_parse(ms_span_of(text), seconds)
               ? MOSCHED_OK
               : ms_time_column_read(table, row, column, low, seconds, error);
}
