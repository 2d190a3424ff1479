/* What a spreadsheet's columns and cells mean. */
#include <stdio.h>

#include "core/text/calendar.h"
#include "core/text/fields.h"
#include "core/text/title.h"
#include "core/text/words.h"
#include "workloads/readers/sheet.h"

#define DIGITS "0123456789"

enum { LONGEST_NUMBER = 200 };

static const char *const ROLE_KEYS[MS_SHEET_ROLES + 1] = {
    "task",     "work", "parents", "children", "bytes", "beta", "release", "cores",
    "deadline", "due",  "weight",  "site",     "input", "from", "to"};

/* In lower case, without spaces or punctuation; the most usual first. */
static const char *const *const NAMES[MS_SHEET_ROLES] = {
    [MS_SHEET_TASK] = MS_KEYS("task", "taskid", "id", "taskname", "name", "job", "jobid",
                              "activity", "node", "tasks"),
    [MS_SHEET_WORK] =
        MS_KEYS("work", "runtime", "duration", "time", "seconds", "executiontime", "exectime",
                "processingtime", "runtimeinseconds", "weight", "cost", "length"),
    [MS_SHEET_PARENTS] = MS_KEYS("parents", "predecessors", "dependencies", "dependson", "parent",
                                 "predecessor", "immediatepredecessors", "immediatepredecessor",
                                 "parenttasks", "deps", "depends", "preds", "after", "requires"),
    [MS_SHEET_CHILDREN] = MS_KEYS("children", "successors", "successor", "immediatesuccessors"),
    [MS_SHEET_BYTES] =
        MS_KEYS("bytes", "data", "inputbytes", "datasize", "size", "communication", "comm"),
    [MS_SHEET_BETA] = MS_KEYS("beta", "β"),
    [MS_SHEET_RELEASE] = MS_KEYS("release", "releasetime", "arrival", "arrivaltime"),
    [MS_SHEET_CORES] = MS_KEYS("cores", "cpus"),
    [MS_SHEET_DEADLINE] = MS_KEYS("deadline"),
    [MS_SHEET_DUE] = MS_KEYS("due", "duetime", "duedate"),
    [MS_SHEET_WEIGHT] = MS_KEYS("weight"),
    [MS_SHEET_SITE] = MS_KEYS("inputsite", "site"),
    [MS_SHEET_INPUT] = MS_KEYS("inputbytes", "input", "inputsize"),
    [MS_SHEET_FROM] =
        MS_KEYS("from", "source", "src", "parent", "fromtask", "sourcetask", "parenttask"),
    [MS_SHEET_TO] = MS_KEYS("to", "target", "destination", "dst", "child", "totask", "targettask",
                            "destinationtask", "childtask"),
};

/* "Run time (s)" is "runtime". */
static bool is_called(const char *header, const char *name) {
    const ms_span bare = ms_title_parts(header).name;
    for (header = bare.data; header < bare.data + bare.length; header++) {
        if (!strchr(" _-.:#\t\r\n", *header) && !ms_starts_with(header, "\xC2\xA0") &&
            *header != '\xA0' && ms_lower(*header) != *name++) {
            return false;
        }
    }
    return !*name;
}

static bool is_called_any(const char *header, const char *const *names) {
    while (*names && !is_called(header, *names)) {
        names++;
    }
    return *names != NULL;
}

bool ms_sheet_is_summary(const char *name) {
    return is_called_any(name, MS_KEYS("total", "sum", "average", "avg", "mean"));
}

bool ms_sheet_is_bookkeeping(const char *header) {
    return ms_equal(header, "#") || ms_sheet_is_summary(header) ||
           is_called_any(header, MS_KEYS("no", "nr", "number", "index", "row", "taskno",
                                         "tasknumber", "min", "max", "deadline", "priority", "rank",
                                         "input", "inputsize"));
}

mosched_status ms_sheet_check_columns(const ms_value *settings, mosched_error *error) {
    const ms_value *columns = ms_value_get(settings, "columns");
    MS_TRY(ms_expect_keys(columns, ROLE_KEYS, "columns", error));
    for (size_t i = 0; columns && i < columns->count; i++) {
        MS_TRY(ms_expect(&columns->items[i], MS_VALUE_SCALAR, "a column's name", error));
    }
    return MOSCHED_OK;
}

size_t ms_sheet_find(const ms_value *settings, const ms_table *table, const ms_table_row *header,
                     ms_sheet_role role, size_t from) {
    const char *given = ms_value_text(ms_value_get(settings, "columns"), ROLE_KEYS[role]);
    for (const char *const *name = NAMES[role]; header && *name; name++) {
        for (size_t column = from; column < header->cell_count; column++) {
            const char *text = ms_table_cell(table, header, column);
            if (given ? ms_equal_ignoring_case(text, given) : is_called(text, *name)) {
                return column;
            }
        }
    }
    return MS_NONE;
}

bool ms_sheet_is_blank(const char *text) {
    for (const char *const *word =
             MS_KEYS("", "-", "--", "–", "—", "none", "n/a", "na", "nan", "null", "[]");
         *word; word++) {
        if (ms_equal_ignoring_case(text, *word)) {
            return true;
        }
    }
    return false;
}

bool ms_sheet_is_infinite(const char *text) {
    return ms_equal_ignoring_case(text, "inf") || ms_equal_ignoring_case(text, "infinity") ||
           ms_equal(text, "∞");
}

bool ms_sheet_is_whole(const char *text, const char *digits) {
    if (!ms_starts_with(text, digits)) {
        return false;
    }
    const char *rest = text + strlen(digits);
    return !*rest || ((*rest == '.' || *rest == ',') && !rest[1 + strspn(rest + 1, "0")]);
}

bool ms_sheet_is_number(const char *text) {
    double number = 0;
    const size_t length = ms_number_scan(ms_span_of(text), 0, &number);
    return length &&
           text[length + strspn(text + length, DIGITS ",.'  \xC2\xA0\xE2\x80\xAF")] == '\0';
}

/* Such as "2024-01-02", "1/2/24" or "2-Jan-24"; a time of day may follow. */
bool ms_sheet_is_date(const char *text) {
    const char *rest = text + strspn(text, DIGITS);
    if (rest == text || !*rest || !strchr("/-.", *rest)) {
        return false;
    }
    const size_t middle = strcspn(rest + 1, "/-.");
    const bool is_month_or_day = strspn(rest + 1, DIGITS) ? middle <= 2 : middle >= 3;
    return is_month_or_day && rest[1 + middle] == *rest;
}

static ms_unit_name unit_of(const char *header, ms_dimension dimension) {
    const ms_span unit = ms_title_parts(header).unit;
    if (dimension == MS_SECONDS) {
        return ms_time_unit_name(unit);
    }
    ms_unit_name name; /* letter case matters here: Mb is not MB */
    (void)snprintf(name.text, sizeof name.text, "%.*s", MS_SHOW(unit));
    return name;
}

double ms_sheet_unit(const char *header, ms_dimension dimension) {
    return ms_unit_size(unit_of(header, dimension), dimension);
}

mosched_status ms_sheet_note_unknown_unit(const ms_sheet *sheet, size_t column,
                                          ms_dimension dimension, mosched_error *error) {
    if (!sheet->header) {
        return MOSCHED_OK;
    }
    const char *header = ms_table_cell(sheet->table, sheet->header, column);
    return ms_title_parts(header).unit.length == 0 || !isnan(ms_sheet_unit(header, dimension))
               ? MOSCHED_OK
               : ms_note(sheet->reading->notes, error, ms_sheet_place(sheet, sheet->header),
                         "'%.80s' names no known unit; its bare numbers are taken as %s", header,
                         dimension == MS_BYTES ? "bytes" : "seconds");
}

bool ms_sheet_is_clock(const char *text) {
    double seconds = 0;
    return strchr(text, ':') != strrchr(text, ':') && ms_clock_parse(ms_span_of(text), &seconds);
}

/* By "1:30" spreadsheets mean hours and minutes, and Slurm minutes and seconds. */
static mosched_status read_clock(const char *text, const char *name, ms_place place,
                                 double *seconds, mosched_error *error) {
    return ms_sheet_is_clock(text) && ms_clock_parse(ms_span_of(text), seconds)
               ? MOSCHED_OK
               : MS_BAD(error, place,
                        "%.80s is '%.80s'; write hours, minutes and seconds, as in 1:30:00, or a "
                        "number with its unit",
                        name, text);
}

mosched_status ms_sheet_number(const ms_sheet *sheet, const ms_table_row *row, size_t column,
                               const char *text, ms_dimension dimension, double *number,
                               mosched_error *error) {
    const char *name =
        sheet->header ? ms_table_cell(sheet->table, sheet->header, column) : "a value";
    char with_unit[LONGEST_NUMBER + 1 + sizeof(ms_unit_name)];
    if (dimension == MS_SECONDS && strchr(text, ':')) {
        return read_clock(text, name, ms_sheet_place(sheet, row), number, error);
    }
    /* Brackets may hold a remark, such as a node type's "(GPU)": only a unit that fits is one. */
    if (!isnan(ms_sheet_unit(name, dimension)) && ms_sheet_is_number(text) &&
        strlen(text) < LONGEST_NUMBER) {
        (void)snprintf(with_unit, sizeof with_unit, "%s %s", text, unit_of(name, dimension).text);
        text = with_unit;
    }
    *number = NAN;
    return ms_table_parse_number(sheet->table, text, name, row->line, MS_NOT_NEGATIVE(dimension),
                                 number, error);
}
