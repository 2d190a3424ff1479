#include "experiments/stats/point_columns.h"

#include "core/base/suggest.h"
#include "core/text/fields.h"
#include "core/text/title.h"
#include "core/text/words.h"
#include "experiments/store/plan.h"

static const char *const RUN_LABELS[] = {"scheduler", "algorithm", "run", "set", "seed", NULL};
static const char *const PROBLEM_LABELS[] = {"workload", "platform", "problem", NULL};
static const char *const OTHER_TITLES[] = {"", "id", "index", "Unnamed: 0", "feasible", NULL};

static bool is_among(const char *name, const char *const *names) {
    while (*names && !ms_equal_ignoring_case(name, *names)) {
        names++;
    }
    return *names;
}

static const char *title_of(const ms_point_table *points, size_t index) {
    return ms_table_cell(&points->table, &points->table.header, index);
}

static size_t titled(const ms_point_table *points, const char *name) {
    size_t index = MS_NONE;
    ms_span unit;
    if (ms_table_column(&points->table, name, &index, NULL) == MOSCHED_OK && index == MS_NONE) {
        (void)ms_table_titled_column(&points->table, name, &index, &unit, NULL);
    }
    return index;
}

bool ms_is_fronts_table(const ms_point_table *points) {
    bool all = true;
    for (const char *const *name = MS_KEYS("scheduler", "id", "makespan", "feasible"); *name;
         name++) {
        all = all && titled(points, *name) != MS_NONE;
    }
    return all;
}

size_t ms_point_column_index(const ms_point_table *points, const char *name) {
    double number = 0;
    if (!name[strspn(name, "0123456789")] && ms_number_parse(ms_span_of(name), &number)) {
        return number >= 1 && number <= (double)points->width ? (size_t)number - 1 : MS_NONE;
    }
    return titled(points, name);
}

/* A title serves as the name only where it leads back to the column. */
static void add_column(const ms_point_table *points, size_t index, ms_arena *arena,
                       ms_point_columns *columns) {
    const char *title = title_of(points, index);
    const bool is_apt = title[0] && ms_point_column_index(points, title) == index;
    const ms_digits number = ms_exact((double)index + 1);
    const char *name = is_apt ? title : number.text;
    columns->items[columns->count++] =
        (ms_point_column){index, ms_arena_string(arena, name, strlen(name))};
}

static mosched_status fail_to_find(const ms_point_table *points, const char *name,
                                   mosched_error *error) {
    const ms_place place = {points->table.path, points->table.header.line};
    if (!place.line || !name[strspn(name, "0123456789")]) {
        return MS_BAD(error, place, "there is no column '%.80s'; %s numbered from 1 to %zu", name,
                      place.line ? "they are" : "with no header, they are", points->width);
    }
    ms_suggestion nearest = ms_suggestion_for(name);
    for (size_t i = 0; i < points->width; i++) {
        ms_suggestion_offer(&nearest, title_of(points, i));
    }
    return MS_UNKNOWN(error, place, "column", &nearest);
}

static bool has_column(ms_point_columns columns, size_t index) {
    bool any = false;
    for (size_t i = 0; i < columns.count; i++) {
        any = any || columns.items[i].index == index;
    }
    return any;
}

mosched_status ms_point_columns_named(const ms_point_table *points, ms_column_names names,
                                      ms_arena *arena, ms_point_columns *columns,
                                      mosched_error *error) {
    *columns = (ms_point_columns){MS_NEW(arena, ms_point_column, names.count), 0};
    for (size_t i = 0; !arena->failed && i < names.count; i++) {
        size_t index = 0;
        MS_TRY(ms_table_column(&points->table, names.items[i], &index, error)); /* not twice */
        index = ms_point_column_index(points, names.items[i]);
        if (index == MS_NONE) {
            return fail_to_find(points, names.items[i], error);
        }
        if (has_column(*columns, index)) {
            return MS_BAD(error, ((ms_place){points->table.path, 0}),
                          "the column '%.80s' is chosen twice", names.items[i]);
        }
        add_column(points, index, arena, columns);
    }
    return arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

/* Without its unit, unless the brackets tell columns apart, as in f(1) and f(2). */
static size_t titled_like(const ms_point_table *points, const char *title, ms_arena *arena) {
    const ms_span bare = ms_title_parts(title).name;
    const char *name = ms_arena_string(arena, bare.data, bare.length);
    size_t index = MS_NONE;
    ms_span unit;
    const bool is_clear =
        name && name[0] &&
        ms_table_titled_column(&points->table, name, &index, &unit, NULL) == MOSCHED_OK;
    return is_clear ? index : MS_NONE;
}

static bool units_differ(const char *title, const char *other) {
    const ms_span a = ms_title_parts(title).unit;
    const ms_span b = ms_title_parts(other).unit;
    return a.length && b.length && (a.length != b.length || memcmp(a.data, b.data, a.length) != 0);
}

mosched_status ms_point_columns_like(const ms_point_table *points, ms_point_columns others,
                                     ms_arena *arena, ms_point_columns *columns,
                                     mosched_error *error) {
    *columns = (ms_point_columns){MS_NEW(arena, ms_point_column, others.count), 0};
    for (size_t i = 0; !arena->failed && i < others.count; i++) {
        const char *name = others.items[i].name;
        size_t index = titled(points, name);
        index = index == MS_NONE ? titled_like(points, name, arena) : index;
        if (index == MS_NONE || has_column(*columns, index)) {
            columns->count = 0;
            break;
        }
        if (units_differ(name, title_of(points, index))) {
            return MS_BAD(error, ((ms_place){points->table.path, points->table.header.line}),
                          "the column '%.80s' has another unit than '%.80s'; convert one of them",
                          title_of(points, index), name);
        }
        add_column(points, index, arena, columns);
    }
    return arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

static bool is_usual_label(const ms_point_table *points, size_t index) {
    const char *title = title_of(points, index);
    return !points->is_header_a_comment &&
           (is_among(title, RUN_LABELS) || is_among(title, PROBLEM_LABELS));
}

/* Such as remarks. One number among the text makes the text an error instead. */
static bool holds_only_text(const ms_table *table, size_t index) {
    bool has_text = false;
    for (size_t i = 0; i < table->rows.count; i++) {
        const char *text = ms_table_cell(table, &table->rows.items[i], index);
        if (ms_looks_numeric(ms_span_of(text))) {
            return false;
        }
        has_text = has_text || text[0];
    }
    return has_text;
}

mosched_status ms_usual_objectives(const ms_point_table *points, ms_arena *arena,
                                   ms_point_columns *columns, mosched_error *error) {
    *columns = (ms_point_columns){MS_NEW(arena, ms_point_column, points->width), 0};
    const bool has_titles = points->table.header.line && !points->is_header_a_comment;
    for (size_t i = 0; !arena->failed && i < points->width; i++) {
        if (!is_usual_label(points, i) &&
            !(has_titles && (is_among(title_of(points, i), OTHER_TITLES) ||
                             holds_only_text(&points->table, i)))) {
            add_column(points, i, arena, columns);
        }
    }
    return arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

static bool is_setting(const char *title, ms_column_names swept) {
    bool any = false;
    for (size_t i = 0; i < MS_LIMIT_COUNT; i++) {
        any = any || ms_equal(title, MS_LIMITS[i].key);
    }
    for (size_t i = 0; i < swept.count; i++) {
        any =
            any || ms_equal(title, ms_equal(swept.items[i], "seed") ? "base_seed" : swept.items[i]);
    }
    return any;
}

mosched_status ms_label_columns(const ms_point_table *points, ms_column_names swept,
                                ms_arena *arena, ms_point_columns *columns, mosched_error *error) {
    *columns = (ms_point_columns){MS_NEW(arena, ms_point_column, points->width), 0};
    const bool is_ours = ms_is_fronts_table(points);
    for (size_t i = 0; !arena->failed && i < points->width; i++) {
        if (is_usual_label(points, i) || (is_ours && is_setting(title_of(points, i), swept))) {
            add_column(points, i, arena, columns);
        }
    }
    return arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

bool ms_labels_problem(const char *name) {
    return !is_among(name, RUN_LABELS) && !ms_equal(name, "base_seed") &&
           !ms_starts_with(name, MS_OPTION_COLUMN);
}
