#include "experiments/stats/point_file.h"

#include <stdio.h>

#include "core/base/names.h"
#include "core/model/metrics.h"

enum { MOST_COLUMNS = 1000 };

/* What becomes of a row. */
typedef struct fate {
    size_t set; /* MS_NONE for a row that is passed over */
    bool is_feasible;
} fate;

typedef struct reader {
    const ms_point_request *request;
    ms_arena *arena;
    ms_point_file *file;
    ms_point_table points;
    ms_point_columns filtered;
    size_t feasible_column;
    fate *fates;
    ms_names set_keys, problem_keys;
    ms_text key;
} reader;

static const char *cell(const reader *r, const ms_table_row *row, size_t column) {
    return ms_table_cell(&r->points.table, row, column);
}

static ms_place place_of(const reader *r, const ms_table_row *row) {
    return (ms_place){r->request->path, row->line};
}

/* Of names, a file lacks them if it has none. Of numbers, if it is too narrow for one. */
static bool lacks_objectives(const reader *r) {
    const ms_column_names names = r->request->objectives;
    size_t found = 0;
    for (size_t i = 0; i < names.count; i++) {
        found += ms_point_column_index(&r->points, names.items[i]) != MS_NONE;
    }
    return found == 0 || (found < names.count && !r->points.table.header.line);
}

static mosched_status choose_objectives(reader *r, mosched_error *error) {
    const ms_point_request *request = r->request;
    ms_point_columns *objectives = &r->file->objectives;
    const ms_place place = {request->path, r->points.table.header.line};
    const bool is_ours = ms_is_fronts_table(&r->points);
    if (request->leader) {
        MS_TRY(ms_point_columns_like(&r->points, *request->leader, r->arena, objectives, error));
        if (objectives->count) {
            return MOSCHED_OK;
        }
    }
    if (request->objectives.count && (is_ours || !request->leader || !lacks_objectives(r))) {
        return ms_point_columns_named(&r->points, request->objectives, r->arena, objectives, error);
    }
    if (is_ours) {
        return MS_BAD(error, place,
                      "choose among these metrics, as in --objectives makespan,energy,hazard");
    }
    MS_TRY(ms_usual_objectives(&r->points, r->arena, objectives, error));
    return objectives->count ? MOSCHED_OK : MS_BAD(error, place, "no column holds an objective");
}

static bool names_maximized_metric(const char *name) {
    mosched_metric metric = MOSCHED_MAKESPAN;
    return ms_metric_find(name, MS_NOWHERE, &metric, NULL) == MOSCHED_OK &&
           (metric == MOSCHED_RELIABILITY || ms_is_maximized(metric));
}

static mosched_status choose_maximized(reader *r, mosched_error *error) {
    ms_point_file *file = r->file;
    ms_point_columns chosen;
    MS_TRY(ms_point_columns_named(&r->points, r->request->maximized, r->arena, &chosen, error));
    file->is_maximized = MS_NEW(r->arena, bool, file->objectives.count);
    if (!file->is_maximized) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < chosen.count; i++) {
        size_t k = 0;
        while (k < file->objectives.count &&
               file->objectives.items[k].index != chosen.items[i].index) {
            k++;
        }
        if (k == file->objectives.count) {
            return MS_BAD(error, ((ms_place){r->request->path, 0}),
                          "the column '%.80s' is to be maximized, but is not an objective",
                          chosen.items[i].name);
        }
        file->is_maximized[k] = true;
    }
    for (size_t k = 0; ms_is_fronts_table(&r->points) && k < file->objectives.count; k++) {
        file->is_maximized[k] |= names_maximized_metric(file->objectives.items[k].name);
    }
    return MOSCHED_OK;
}

static mosched_status choose_columns(reader *r, mosched_error *error) {
    if (r->points.width > MOST_COLUMNS) {
        return MS_BAD(error, place_of(r, r->points.table.rows.items),
                      "this line has %zu columns, and %d is the most; put each point on a line",
                      r->points.width, MOST_COLUMNS);
    }
    MS_TRY(choose_objectives(r, error));
    MS_TRY(choose_maximized(r, error));
    MS_TRY(ms_label_columns(&r->points, r->request->swept, r->arena, &r->file->labels, error));
    r->feasible_column =
        r->points.is_header_a_comment ? MS_NONE : ms_point_column_index(&r->points, "feasible");
    for (size_t k = 0; k < r->file->objectives.count; k++) {
        ms_table_survey(&r->points.table, r->file->objectives.items[k].index);
    }
    return ms_point_columns_named(&r->points, r->request->filtered, r->arena, &r->filtered, error);
}

/* As where files were joined. */
static bool repeats_header(const reader *r, const ms_table_row *row) {
    bool same = r->points.table.header.line;
    for (size_t i = 0; same && i < r->points.width; i++) {
        same = ms_equal(cell(r, row, i), cell(r, &r->points.table.header, i));
    }
    return same;
}

static bool is_wanted(const reader *r, const ms_table_row *row) {
    bool wanted = true;
    for (size_t i = 0; wanted && i < r->filtered.count; i++) {
        const char *text = ms_csv_unguarded(cell(r, row, r->filtered.items[i].index));
        wanted = ms_equal(text, r->request->wanted.items[i]);
    }
    return wanted;
}

static mosched_status check_width(const reader *r, const ms_table_row *row, mosched_error *error) {
    const size_t width = ms_row_width(&r->points.table, row);
    const bool has_header = r->points.table.header.line;
    if (width > r->points.width || (width < r->points.width && !has_header)) {
        return MS_BAD(error, place_of(r, row), "this line has %zu value%s, but %s has %zu", width,
                      ms_plural(width), has_header ? "the header" : "the first point",
                      r->points.width);
    }
    return MOSCHED_OK;
}

static mosched_status read_feasible(const reader *r, const ms_table_row *row, bool *is_feasible,
                                    mosched_error *error) {
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes"};
    const char *text = r->feasible_column == MS_NONE ? "true" : cell(r, row, r->feasible_column);
    for (size_t i = 0; i < MS_COUNT(words); i++) {
        if (ms_equal_ignoring_case(text, words[i])) {
            *is_feasible = i % 2;
            return MOSCHED_OK;
        }
    }
    return MS_BAD(error, place_of(r, row), "feasible must be true or false, not '%.80s'", text);
}

static size_t number_by_labels(reader *r, const ms_table_row *row, bool of_problem) {
    ms_text_truncate(&r->key, 0);
    for (size_t i = 0; i < r->file->labels.count; i++) {
        const ms_point_column *label = &r->file->labels.items[i];
        if (!of_problem || ms_labels_problem(label->name)) {
            ms_csv_add_text(&r->key, cell(r, row, label->index));
            ms_text_add_char(&r->key, ',');
        }
    }
    ms_names *keys = of_problem ? &r->problem_keys : &r->set_keys;
    return r->key.failed ? MS_NONE : ms_names_add(keys, ms_text_span(&r->key));
}

/* Labels say which set a row is in. Without any, a gap between lines starts the next. */
static mosched_status assign_sets(reader *r, mosched_error *error) {
    const ms_table *table = &r->points.table;
    ms_point_file *file = r->file;
    bool has_gap = true;
    for (size_t i = 0; i < table->rows.count; i++) {
        const ms_table_row *row = &table->rows.items[i];
        const bool is_header = repeats_header(r, row);
        has_gap = has_gap || is_header || row->line > row[-1].line + 1;
        r->fates[i].set = MS_NONE;
        MS_TRY(check_width(r, row, error));
        if (is_header || !is_wanted(r, row)) {
            continue;
        }
        MS_TRY(read_feasible(r, row, &r->fates[i].is_feasible, error));
        const size_t set =
            file->labels.count ? number_by_labels(r, row, false) : file->set_count - !has_gap;
        if (set == MS_NONE ||
            (set == file->set_count && number_by_labels(r, row, true) == MS_NONE)) {
            return MS_NO_MEMORY(error);
        }
        file->set_count += set == file->set_count;
        r->fates[i].set = set;
        has_gap = false;
    }
    file->problem_count = ms_names_count(&r->problem_keys);
    return MOSCHED_OK;
}

static void open_set(const reader *r, const ms_table_row *row, ms_point_set *set) {
    const ms_point_columns labels = r->file->labels;
    set->line = row->line;
    set->labels = labels.count ? MS_NEW(r->arena, const char *, labels.count) : NULL;
    for (size_t i = 0; set->labels && i < labels.count; i++) {
        const char *text = ms_csv_unguarded(cell(r, row, labels.items[i].index));
        set->labels[i] = ms_arena_string(r->arena, text, strlen(text));
    }
}

/* Leaves each set with its place among the points, and a count of 0 to fill. */
static void lay_out_sets(const reader *r) {
    ms_point_file *file = r->file;
    for (size_t i = 0; i < r->points.table.rows.count; i++) {
        if (r->fates[i].set != MS_NONE) {
            ms_point_set *set = &file->sets[r->fates[i].set];
            if (!set->line) {
                open_set(r, &r->points.table.rows.items[i], set);
            }
            set->count += r->fates[i].is_feasible;
            set->infeasible += !r->fates[i].is_feasible;
        }
    }
    for (ms_point_set *set = file->sets; set < file->sets + file->set_count; set++) {
        set->first = file->count;
        file->count += set->count;
        file->infeasible += set->infeasible;
        set->count = 0;
    }
}

static mosched_status read_cell(const reader *r, const ms_table_row *row, const char *text,
                                const char *name, double *number, mosched_error *error) {
    return text[0] ? ms_table_parse_number(&r->points.table, text, name, row->line,
                                           MS_ANY(MS_PLAIN), number, error)
                   : MS_BAD(error, place_of(r, row), "%s is empty", name);
}

static mosched_status read_point(const reader *r, const ms_table_row *row, double *point,
                                 mosched_error *error) {
    for (size_t k = 0; k < r->file->objectives.count; k++) {
        const ms_point_column *column = &r->file->objectives.items[k];
        const char *text = cell(r, row, column->index);
        if (read_cell(r, row, text, "", &point[k], NULL) != MOSCHED_OK) {
            char name[100]; /* made only for the message, since it would double the time */
            (void)snprintf(name, sizeof name, "column %.80s", column->name);
            return read_cell(r, row, text, name, &point[k], error);
        }
        point[k] = r->file->is_maximized[k] ? -point[k] : point[k];
    }
    return MOSCHED_OK;
}

static mosched_status read_rows(reader *r, mosched_error *error) {
    const ms_table *table = &r->points.table;
    ms_point_file *file = r->file;
    r->fates = MS_NEW(r->arena, fate, table->rows.count);
    MS_TRY(r->fates ? assign_sets(r, error) : MS_NO_MEMORY(error));
    file->sets = MS_NEW(r->arena, ms_point_set, file->set_count);
    if (file->sets) {
        lay_out_sets(r);
    }
    file->values = MS_ROOM(r->arena, double, file->count * file->objectives.count);
    for (size_t i = 0; !r->arena->failed && i < table->rows.count; i++) {
        if (r->fates[i].set != MS_NONE && r->fates[i].is_feasible) {
            ms_point_set *set = &file->sets[r->fates[i].set];
            double *point = file->values + (set->first + set->count++) * file->objectives.count;
            MS_TRY(read_point(r, &table->rows.items[i], point, error));
        }
    }
    return r->arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

static mosched_status read_file(reader *r, mosched_error *error) {
    MS_TRY(ms_point_table_load(r->request->path, &r->points, error));
    if (r->points.table.rows.count == 0) {
        return MOSCHED_OK;
    }
    MS_TRY(choose_columns(r, error));
    MS_TRY(read_rows(r, error));
    return r->file->set_count ? MOSCHED_OK
                              : MS_BAD(error, ((ms_place){r->request->path, 0}),
                                       "no row has the values that are asked for");
}

mosched_status ms_point_file_read(const ms_point_request *request, ms_arena *arena,
                                  ms_point_file *file, mosched_error *error) {
    *file = (ms_point_file){0};
    reader r = {.request = request, .arena = arena, .file = file};
    const mosched_status status = read_file(&r, error);
    ms_table_free(&r.points.table);
    ms_names_free(&r.set_keys);
    ms_names_free(&r.problem_keys);
    ms_text_free(&r.key);
    return status;
}
