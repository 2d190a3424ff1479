#include "workloads/readers/sheet_layout.h"

#include "core/text/fields.h"
#include "core/text/title.h"
#include "core/text/words.h"

static bool holds_numbers(const ms_sheet_layout *l, size_t column) {
    size_t numbers = 0;
    size_t texts = 0;
    for (size_t row = 0; row < l->sheet.row_count; row++) {
        double number = 0;
        const char *text = ms_sheet_cell(l, row, column);
        const bool numeric =
            ms_number_scan(ms_span_of(text), 0, &number) && !ms_sheet_is_date(text);
        numbers += numeric;
        texts += !numeric && !ms_sheet_is_forbidden(text);
    }
    return numbers && numbers >= texts;
}

static bool column_has(const ms_sheet_layout *l, size_t column, ms_span name) {
    for (size_t row = 0; row < l->sheet.row_count; row++) {
        if (ms_span_is_ignoring_case(name, ms_sheet_cell(l, row, column))) {
            return true;
        }
    }
    return false;
}

/* Of "id" and "name", the key is the one that the first parent or child is found in. */
static void choose_key(ms_sheet_layout *l) {
    const ms_sheet *s = &l->sheet;
    const size_t edges = l->column[ms_sheet_edge_role(l)];
    size_t row = 0;
    while (row < s->row_count && ms_sheet_is_blank(ms_sheet_cell(l, row, edges))) {
        row++;
    }
    const char *names = row < s->row_count ? ms_sheet_cell(l, row, edges) : "";
    const size_t opening = strspn(names, "['\"");
    names += opening;
    const ms_span first = ms_trimmed((ms_span){names, strcspn(names, opening ? ",;|]'\"" : ",;|")});
    ms_span rest = first;
    const ms_span first_word = ms_take_word(&rest);
    if (first.length == 0 || column_has(l, l->column[MS_SHEET_TASK], first) ||
        column_has(l, l->column[MS_SHEET_TASK], first_word)) {
        return;
    }
    for (size_t column = 0; column < l->width; column++) {
        if (ms_sheet_find(s->reading->settings, s->table, s->header, MS_SHEET_TASK, column) ==
                column &&
            (column_has(l, column, first) || column_has(l, column, first_word))) {
            l->column[MS_SHEET_TASK] = column;
            return;
        }
    }
}

static bool has_role(const ms_sheet_layout *l, size_t column) {
    for (size_t role = 0; role < MS_COUNT(l->column); role++) {
        if (l->column[role] == column) {
            return true;
        }
    }
    return false;
}

/* "Time (CPU)" beside "Time (GPU)" is a cost matrix, and no column of work. */
static bool work_is_one_of_several(const ms_sheet_layout *l) {
    const ms_sheet *s = &l->sheet;
    const size_t work = l->column[MS_SHEET_WORK];
    const char *title = ms_sheet_title(l, work);
    const ms_title parts = ms_title_parts(title);
    const size_t other =
        parts.unit.length && isnan(ms_sheet_unit(title, MS_SECONDS))
            ? ms_sheet_find(s->reading->settings, s->table, s->header, MS_SHEET_WORK, work + 1)
            : MS_NONE;
    return other != MS_NONE &&
           strncmp(title, ms_sheet_title(l, other), (size_t)(parts.unit.data - title)) == 0;
}

/* A time that is faulty or in doubt counts too, so that it is refused and not passed over. */
static bool is_meant_as_time(const char *text) {
    const ms_span unit = ms_trimmed(ms_span_of(text + strspn(text, "0123456789+-,.eE")));
    const bool has_unit =
        unit.data > text && !isnan(ms_unit_size(ms_time_unit_name(unit), MS_SECONDS));
    return has_unit || ms_sheet_is_clock(text) || ms_sheet_is_infinite(text) ||
           (ms_sheet_is_number(text) && !ms_sheet_is_date(text));
}

/* Plans often have a column of calendar dates under such a name. */
static bool holds_no_times(const ms_sheet_layout *l, size_t column) {
    bool blank = true;
    for (size_t row = 0; row < l->sheet.row_count; row++) {
        if (is_meant_as_time(ms_sheet_cell(l, row, column))) {
            return false;
        }
        blank = blank && ms_sheet_is_blank(ms_sheet_cell(l, row, column));
    }
    return !blank;
}

/* "weight" also means work, and "input bytes" the edges'. Their companions tell which is meant. */
static void settle_terms(ms_sheet_layout *l, const ms_value *given) {
    size_t *column = l->column;
    if (!ms_value_get(given, "deadline") && holds_no_times(l, column[MS_SHEET_DEADLINE])) {
        column[MS_SHEET_DEADLINE] = MS_NONE;
    }
    if (!ms_value_get(given, "due") && holds_no_times(l, column[MS_SHEET_DUE])) {
        column[MS_SHEET_DUE] = MS_NONE;
    }
    const bool clashes = column[MS_SHEET_WEIGHT] == column[MS_SHEET_WORK];
    if (!ms_value_get(given, "weight") &&
        (column[MS_SHEET_DUE] == MS_NONE || (clashes && ms_value_get(given, "work")))) {
        column[MS_SHEET_WEIGHT] = MS_NONE;
    } else if (clashes) {
        column[MS_SHEET_WORK] = MS_NONE;
    }
    if (column[MS_SHEET_INPUT] == MS_NONE && column[MS_SHEET_PARENTS] == MS_NONE &&
        column[MS_SHEET_CHILDREN] == MS_NONE) {
        column[MS_SHEET_INPUT] = column[MS_SHEET_BYTES];
    }
    if (column[MS_SHEET_SITE] == MS_NONE || column[MS_SHEET_INPUT] == MS_NONE) {
        column[MS_SHEET_SITE] = column[MS_SHEET_INPUT] = MS_NONE;
    } else if (column[MS_SHEET_INPUT] == column[MS_SHEET_BYTES]) {
        column[MS_SHEET_BYTES] = MS_NONE;
    }
}

static mosched_status find_roles(ms_sheet_layout *l, mosched_error *error) {
    const ms_sheet *s = &l->sheet;
    const ms_value *given = ms_value_get(s->reading->settings, "columns");
    for (ms_sheet_role role = 0; role < MS_SHEET_FROM; role++) {
        const size_t column = l->column[role] =
            ms_sheet_find(s->reading->settings, s->table, s->header, role, 0);
        size_t only = 0;
        if (column != MS_NONE) {
            MS_TRY(ms_table_column(s->table, ms_sheet_title(l, column), &only, error));
        }
    }
    for (size_t i = 0; given && i < given->count; i++) {
        size_t column = MS_NONE;
        MS_TRY(ms_table_column(s->table, given->items[i].text, &column, error));
        if (column == MS_NONE && !ms_equal(given->items[i].key, "from") &&
            !ms_equal(given->items[i].key, "to")) {
            return MS_BAD(error, given->items[i].place, "%.800s has no column '%.80s'",
                          s->table->path, given->items[i].text);
        }
    }
    settle_terms(l, given);
    if (l->column[MS_SHEET_TASK] == MS_NONE && s->header && !has_role(l, 0) &&
        (!ms_sheet_title(l, 0)[0] || !holds_numbers(l, 0))) {
        l->column[MS_SHEET_TASK] = 0;
    }
    if (l->column[MS_SHEET_PARENTS] != MS_NONE) {
        l->column[MS_SHEET_CHILDREN] = MS_NONE; /* it would repeat the edges */
    }
    if (work_is_one_of_several(l)) {
        l->column[MS_SHEET_WORK] = MS_NONE;
    }
    choose_key(l);
    return MOSCHED_OK;
}

/* An unnamed column before the tasks' names is the index that data frames are saved with. */
static bool is_bookkeeping(const ms_sheet_layout *l, size_t column) {
    const size_t key = l->column[MS_SHEET_TASK];
    return ms_sheet_title(l, column)[0] ? ms_sheet_is_bookkeeping(ms_sheet_title(l, column))
                                        : key != MS_NONE && column < key;
}

/* Names such as P1, P2 and P3 leave no doubt that the columns are node types. */
static bool types_are_numbered(const ms_sheet_layout *l) {
    const char *first = ms_sheet_title(l, l->types.items[0]);
    const size_t stem = strcspn(first, "0123456789");
    for (size_t i = 0; i < l->types.count; i++) {
        const char *title = ms_sheet_title(l, l->types.items[i]);
        if (!first[stem] || strncmp(title, first, stem) != 0) {
            return false;
        }
    }
    return true;
}

/* Without a column of work, each other column of numbers is a node type; a single one is the work.
 */
static mosched_status find_times(ms_sheet_layout *l, mosched_error *error) {
    const ms_sheet *s = &l->sheet;
    const ms_place place = ms_sheet_place(s, s->header ? s->header : s->rows);
    for (size_t column = 0; column < l->width; column++) {
        const bool is_key =
            ms_sheet_find(NULL, s->table, s->header, MS_SHEET_TASK, column) == column;
        const bool is_type = !has_role(l, column) && !is_key &&
                             l->column[MS_SHEET_WORK] == MS_NONE && holds_numbers(l, column) &&
                             !is_bookkeeping(l, column);
        if (is_type && !MS_PUSH(l->types, column)) {
            return MS_NO_MEMORY(error);
        }
        if (!is_type && !has_role(l, column) &&
            (ms_sheet_title(l, column)[0] || holds_numbers(l, column))) {
            ms_tally_add(&l->unused, place.line, ms_span_of(ms_sheet_title(l, column)));
        }
    }
    if (l->column[MS_SHEET_WORK] == MS_NONE && l->types.count == 0) {
        return MS_BAD(error, place,
                      "no column holds the tasks' work; call it 'work', or name it with columns: "
                      "{work: NAME}");
    }
    if (l->types.count == 1) {
        l->column[MS_SHEET_WORK] = l->types.items[--l->types.count];
        return ms_note(s->reading->notes, error, place,
                       "the column '%.80s' is taken as the tasks' work, in seconds unless brackets "
                       "give a unit",
                       ms_sheet_title(l, l->column[MS_SHEET_WORK]));
    }
    if (!s->header) {
        return ms_note(s->reading->notes, error, place,
                       "there is no header, so every row is taken as a task, and %zu columns as "
                       "its times on node types",
                       l->types.count);
    }
    return l->types.count && !types_are_numbered(l)
               ? ms_note(s->reading->notes, error, place,
                         "no column is called 'work', so %zu columns of numbers, from '%.80s' on, "
                         "are taken as times on node types",
                         l->types.count, ms_sheet_title(l, l->types.items[0]))
               : MOSCHED_OK;
}

/* In a table of tasks, "average" may well be the last step; below a cost matrix it is not. */
static bool is_summary_row(const ms_sheet_layout *l, const char *name) {
    return ms_equal_ignoring_case(name, "total") || ms_equal_ignoring_case(name, "sum") ||
           (l->column[MS_SHEET_WORK] == MS_NONE && ms_sheet_is_summary(name));
}

/* A last row called "Total" that names no parent is the spreadsheet's, not the graph's. */
static void drop_total(ms_sheet_layout *l) {
    const size_t last = l->sheet.row_count - 1;
    const char *name = ms_sheet_cell(l, last, l->column[MS_SHEET_TASK]);
    const bool is_named = name[0] != '\0';
    for (size_t column = 0; !is_named && column < l->width && !is_summary_row(l, name); column++) {
        name = ms_sheet_cell(l, last, column);
    }
    if (last && is_summary_row(l, name) &&
        ms_sheet_is_blank(ms_sheet_cell(l, last, l->column[MS_SHEET_PARENTS]))) {
        ms_tally_add(&l->totals, l->sheet.rows[last].line, ms_span_of(name));
        l->sheet.row_count--;
    }
}

mosched_status ms_sheet_lay_out(ms_sheet_layout *l, mosched_error *error) {
    MS_TRY(find_roles(l, error));
    drop_total(l);
    return find_times(l, error);
}
