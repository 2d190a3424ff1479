#include "core/model/schedule_csv.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/sort.h"
#include "core/base/suggest.h"
#include "core/model/schedule.h"
#include "core/text/fields.h"
#include "core/text/table.h"

#define FREQUENCY_TOLERANCE 1e-6 /* relative, so that single precision and rounding pass */
#define FINISH_TOLERANCE 1e-6
#define ROUNDED_SHARE 0.01 /* a start that is early by less may only have been rounded */

enum { TASK, NODE, FREQUENCY, START, FINISH, ROOM, SCHEDULE, COLUMNS };
static const char *const COLUMN_NAMES[COLUMNS] = {
    "task", "node", "frequency", "start", "finish", "room_temperature", "schedule"};

void ms_schedule_write_csv(const mosched_schedule *schedule, ms_text *out) {
    const mosched_problem *problem = schedule->problem;
    const size_t last = ms_room_is_searched(&problem->platform->room) ? ROOM : FINISH;
    for (size_t i = 0; i <= last; i++) {
        ms_text_addf(out, "%s%c", COLUMN_NAMES[i], i < last ? ',' : '\n');
    }
    for (size_t i = 0; i < schedule->count; i++) {
        const ms_entry *entry = &schedule->entries[i];
        ms_csv_add_text(out, mosched_graph_task_name(problem->graph, entry->step.task));
        ms_text_add_char(out, ',');
        ms_csv_add_text(out, mosched_platform_node_name(problem->platform, entry->step.node));
        ms_text_addf(out, ",%s,%s,%s",
                     ms_exact(mosched_platform_frequency(problem->platform, entry->step.node,
                                                         entry->step.level))
                         .text,
                     ms_exact(entry->start).text, ms_exact(ms_entry_finish(schedule, entry)).text);
        if (last == ROOM) {
            ms_text_addf(out, ",%s", ms_exact(mosched_schedule_room_temperature(schedule)).text);
        }
        ms_text_add_char(out, '\n');
    }
}

typedef struct reader {
    ms_table table;
    size_t column[COLUMNS];
    double unit[COLUMNS]; /* of a bare number */
    ms_starts starts;
    mosched_schedule *schedule;
    size_t *row_of;      /* by task */
    ms_names labels;     /* of the schedules */
    size_t *schedule_of; /* by row */
    ms_keyed *rows;      /* by their schedule's number */
} reader;

static ms_place place_of(const reader *r, const ms_table_row *row) {
    return (ms_place){r->table.path, row->line};
}

static mosched_status read_name(const reader *r, const ms_table_row *row, size_t column,
                                const ms_names *names, size_t *index, mosched_error *error) {
    const char *text = ms_table_cell(&r->table, row, r->column[column]);
    if (!text[0]) {
        return MS_BAD(error, place_of(r, row), "this row has no %s", COLUMN_NAMES[column]);
    }
    *index = ms_names_find(names, ms_span_of(ms_csv_unguarded(text)));
    *index = *index == MS_NONE ? ms_names_find(names, ms_span_of(text)) : *index;
    if (*index != MS_NONE) {
        return MOSCHED_OK;
    }
    ms_suggestion nearest = ms_suggestion_for(text);
    ms_suggestion_offer_names(&nearest, names);
    return MS_UNKNOWN(error, place_of(r, row), COLUMN_NAMES[column], &nearest);
}

static ms_dimension dimension_of(size_t column) {
    return column == FREQUENCY ? MS_GIGAHERTZ : MS_SECONDS;
}

/* Leaves `number` as it is for an empty cell. */
static mosched_status read_number(const reader *r, const ms_table_row *row, size_t column,
                                  double *number, mosched_error *error) {
    const char *text = ms_table_cell(&r->table, row, r->column[column]);
    const ms_quantity range = {dimension_of(column), 0, INFINITY, column == FREQUENCY};
    MS_TRY(ms_table_number(&r->table, row, r->column[column], range, number, error));
    if (text[0] && strchr("0123456789.,", text[strlen(text) - 1])) { /* it has no unit of its own */
        *number *= r->unit[column];
    }
    return MOSCHED_OK;
}

static mosched_status read_level(const reader *r, const ms_table_row *row, size_t node,
                                 size_t *level, mosched_error *error) {
    const mosched_platform *platform = r->schedule->problem->platform;
    const ms_node_type *type = ms_type_of(platform, node);
    *level = type->level_count - 1;
    double frequency = type->levels[*level].frequency;
    MS_TRY(read_number(r, row, FREQUENCY, &frequency, error));
    for (size_t i = 0; i < type->level_count; i++) {
        *level = fabs(type->levels[i].frequency - frequency) <
                         fabs(type->levels[*level].frequency - frequency)
                     ? i
                     : *level;
    }
    const double nearest = type->levels[*level].frequency;
    if (fabs(nearest - frequency) > FREQUENCY_TOLERANCE * nearest) {
        return MS_INVALID(error, place_of(r, row),
                          "%s has no level of frequency %s; the nearest is %s",
                          mosched_platform_node_name(platform, node), ms_exact(frequency).text,
                          ms_exact(nearest).text);
    }
    return MOSCHED_OK;
}

/* It is one decision for the whole schedule, so one row may give it for all. */
static mosched_status read_room(const reader *r, const ms_table_row *row, mosched_error *error) {
    const double known = r->schedule->room_temperature;
    double celsius = NAN;
    MS_TRY(ms_table_number(&r->table, row, r->column[ROOM], MS_TEMPERATURE, &celsius, error));
    if (isnan(celsius)) {
        return MOSCHED_OK;
    }
    if (!isnan(known) && celsius != known) {
        return MS_INVALID(
            error, place_of(r, row),
            "a schedule has one room_temperature, but this is %s and an earlier one %s",
            ms_exact(celsius).text, ms_exact(known).text);
    }
    return ms_error_locate(error,
                           mosched_schedule_set_room_temperature(r->schedule, celsius, error),
                           place_of(r, row));
}

static mosched_status read_row(const reader *r, size_t index, mosched_error *error) {
    const mosched_problem *problem = r->schedule->problem;
    const ms_table_row *row = &r->table.rows.items[index];
    size_t task = 0;
    size_t node = 0;
    size_t level = 0;
    double start = MOSCHED_EARLIEST;
    MS_TRY(read_name(r, row, TASK, &problem->graph->names, &task, error));
    MS_TRY(read_name(r, row, NODE, &problem->platform->node_names, &node, error));
    MS_TRY(read_level(r, row, node, &level, error));
    if (r->starts == MS_STARTS_AS_GIVEN) {
        MS_TRY(read_number(r, row, START, &start, error));
    }
    MS_TRY(read_room(r, row, error));
    r->row_of[task] = index;
    const mosched_step step = {(uint32_t)task, (uint16_t)node, (uint16_t)level};
    return ms_error_locate(error, mosched_schedule_add(r->schedule, step, start, error),
                           place_of(r, row));
}

static mosched_status compare_finishes(const reader *r, mosched_notes *notes,
                                       mosched_error *error) {
    size_t differing = 0;
    const ms_entry *first = NULL;
    for (size_t i = 0; i < r->schedule->count; i++) {
        const ms_entry *entry = &r->schedule->entries[i];
        const double finish = ms_entry_finish(r->schedule, entry);
        double stated = finish;
        MS_TRY(read_number(r, &r->table.rows.items[r->row_of[entry->step.task]], FINISH, &stated,
                           error));
        if (fabs(stated - finish) > FINISH_TOLERANCE * fmax(finish, 1) && differing++ == 0) {
            first = entry;
        }
    }
    return !first ? MOSCHED_OK
                  : ms_note(notes, error,
                            place_of(r, &r->table.rows.items[r->row_of[first->step.task]]),
                            "the finish of %zu task%s is not the model's, which was used instead; "
                            "here that is %s",
                            differing, ms_plural(differing),
                            ms_exact(ms_entry_finish(r->schedule, first)).text);
}

/* A misspelt "frequncy" would otherwise be scored, in silence, at the top level. */
static mosched_status note_unused_columns(const reader *r, mosched_notes *notes,
                                          mosched_error *error) {
    for (size_t column = 0; column < r->table.header.cell_count; column++) {
        ms_suggestion nearest =
            ms_suggestion_for(ms_table_cell(&r->table, &r->table.header, column));
        bool used = !nearest.typed[0];
        for (size_t i = 0; i < COLUMNS; i++) {
            used = used || r->column[i] == column;
            if (r->column[i] == MS_NONE) {
                ms_suggestion_offer(&nearest, COLUMN_NAMES[i]);
            }
        }
        if (!used) {
            MS_TRY(ms_note(notes, error, place_of(r, &r->table.header),
                           "the column '%.80s' is not used%s", nearest.typed,
                           nearest.nearest ? ms_suggestion_hint(&nearest) : ""));
        }
    }
    return MOSCHED_OK;
}

/* By start, then by finish. */
static mosched_status sort_by_time(const reader *r, mosched_error *error) {
    const size_t count = r->table.rows.count;
    for (size_t column = FINISH; column >= START; column--) {
        for (size_t i = 0; i < count; i++) {
            r->rows[i].key = 0;
            MS_TRY(read_number(r, &r->table.rows.items[r->rows[i].index], column, &r->rows[i].key,
                               error));
        }
        ms_sort_keyed(r->rows, r->rows + count, count);
    }
    return MOSCHED_OK;
}

static mosched_status group_rows(reader *r, mosched_error *error) {
    const size_t count = r->table.rows.count;
    r->rows = calloc(count + 1, 2 * sizeof *r->rows);
    r->schedule_of = calloc(count + 1, sizeof *r->schedule_of);
    if (!r->rows || !r->schedule_of) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        const char *label = ms_table_cell(&r->table, &r->table.rows.items[i], r->column[SCHEDULE]);
        /* A spreadsheet's merged cells leave the label on a schedule's first row alone. */
        r->schedule_of[i] =
            i && !label[0] ? r->schedule_of[i - 1] : ms_names_add(&r->labels, ms_span_of(label));
        r->rows[i].index = i;
        MS_TRY(r->schedule_of[i] == MS_NONE ? MS_NO_MEMORY(error) : MOSCHED_OK);
    }
    MS_TRY(r->starts == MS_STARTS_AS_ORDER ? sort_by_time(r, error) : MOSCHED_OK);
    for (size_t i = 0; i < count; i++) {
        r->rows[i].key = (double)r->schedule_of[r->rows[i].index];
    }
    ms_sort_keyed(r->rows, r->rows + count, count);
    return MOSCHED_OK;
}

static mosched_status find_column(reader *r, size_t column, mosched_error *error) {
    ms_span unit;
    char one[128];
    MS_TRY(
        ms_table_titled_column(&r->table, COLUMN_NAMES[column], &r->column[column], &unit, error));
    if (column >= FREQUENCY && column <= ROOM) {
        ms_table_survey(&r->table, r->column[column]);
    }
    if (column < FREQUENCY || column > FINISH) {
        return MOSCHED_OK;
    }
    (void)snprintf(one, sizeof one, "1%s%.*s", unit.length ? " " : "", MS_SHOW(unit));
    return ms_quantity_parse(one, MS_ANY(dimension_of(column)),
                             ms_table_cell(&r->table, &r->table.header, r->column[column]),
                             place_of(r, &r->table.header), &r->unit[column], error);
}

/* Free the reader even after a failure. */
static mosched_status open_reader(reader *r, const char *path, mosched_notes *notes,
                                  mosched_error *error) {
    r->row_of = calloc(r->schedule->problem->graph->tasks.count, sizeof *r->row_of);
    MS_TRY(r->row_of ? ms_table_load(path, MS_KEYS("task", "node"), &r->table, error)
                     : MS_NO_MEMORY(error));
    for (size_t i = 0; i < COLUMNS; i++) {
        MS_TRY(find_column(r, i, error));
    }
    MS_TRY(note_unused_columns(r, notes, error));
    return group_rows(r, error);
}

static void free_reader(reader *r) {
    ms_table_free(&r->table);
    ms_names_free(&r->labels);
    free(r->row_of);
    free(r->schedule_of);
    free(r->rows);
}

/* Reads the schedule whose rows start at `*next`, and moves that past them. */
static mosched_status read_schedule(const reader *r, size_t *next, mosched_notes *notes,
                                    mosched_error *error) {
    const ms_keyed first = r->rows[*next];
    mosched_schedule_clear(r->schedule);
    for (; *next < r->table.rows.count && r->rows[*next].key == first.key; ++*next) {
        MS_TRY(read_row(r, r->rows[*next].index, error));
    }
    const mosched_status status = mosched_schedule_complete(r->schedule, error);
    const size_t culprit = r->schedule->culprit;
    if (status == MOSCHED_OK) {
        return r->starts == MS_STARTS_AS_GIVEN ? compare_finishes(r, notes, error) : MOSCHED_OK;
    }
    ms_place place = {r->table.path, 0};
    if (culprit != MS_NONE && r->schedule->position_of[culprit] != MS_UNSCHEDULED) {
        place = place_of(r, &r->table.rows.items[r->row_of[culprit]]);
    } else if (ms_names_count(&r->labels) > 1) {
        place = place_of(r, &r->table.rows.items[first.index]);
    }
    if (error && r->schedule->too_early_by > 0 &&
        r->schedule->too_early_by <
            ROUNDED_SHARE * fmax(ms_entry_of(r->schedule, culprit)->start, 1)) {
        const mosched_error cause = *error;
        ms_error_set(error, status, MS_NOWHERE,
                     "%s; if the times were rounded, write them in full, or import them with "
                     "'starts: order'",
                     cause.message);
    }
    return ms_error_locate(error, status, place);
}

mosched_status ms_schedule_read_csv(const char *path, mosched_schedule *schedule,
                                    mosched_notes *notes, mosched_error *error) {
    reader r = {.schedule = schedule};
    size_t next = 0;
    mosched_status status = open_reader(&r, path, notes, error);
    if (status == MOSCHED_OK && ms_names_count(&r.labels) > 1) {
        status = MS_BAD(error, place_of(&r, &r.table.header),
                        "this holds %zu schedules; to score them all, run the scheduler 'import'",
                        ms_names_count(&r.labels));
    }
    if (status == MOSCHED_OK) {
        status = read_schedule(&r, &next, notes, error);
    }
    free_reader(&r);
    return status;
}

static mosched_status read_schedules(reader *r, const char *path, ms_schedule_sink sink,
                                     mosched_notes *notes, mosched_error *error) {
    size_t next = 0;
    MS_TRY(open_reader(r, path, notes, error));
    do {
        MS_TRY(read_schedule(r, &next, notes, error));
        MS_TRY(sink.take(sink.context, r->schedule, error));
    } while (next < r->table.rows.count);
    return MOSCHED_OK;
}

mosched_status ms_schedules_read_csv(const char *path, const mosched_problem *problem,
                                     ms_starts starts, ms_schedule_sink sink, mosched_notes *notes,
                                     mosched_error *error) {
    reader r = {.starts = starts};
    MS_TRY(mosched_schedule_create(problem, &r.schedule, error));
    const mosched_status status = read_schedules(&r, path, sink, notes, error);
    mosched_schedule_free(r.schedule);
    free_reader(&r);
    return status;
}
