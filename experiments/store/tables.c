#include "experiments/store/tables.h"

#include <inttypes.h>

#include "core/text/table.h"

/* These metrics come before `feasible` and the limits; the parts of them come after. */
enum { HEADLINE_METRICS = MOSCHED_PEAK_TEMPERATURE + 1 };

#define CERTIFICATE_COLUMNS ",equilibrium,max_gain"

static bool add_columns(ms_names *columns, const ms_choice *choice) {
    for (const ms_swept *swept = choice->swept; swept; swept = swept->next) {
        if (ms_names_add(columns, ms_span_of(swept->column)) == MS_NONE) {
            return false;
        }
    }
    return true;
}

static bool find_swept_columns(const ms_experiment *experiment, ms_names *columns) {
    bool fine = true;
    for (size_t i = 0; fine && i < experiment->cases.count; i++) {
        const ms_case *c = &experiment->cases.items[i];
        fine = add_columns(columns, &c->workload->choice) &&
               add_columns(columns, &c->platform->choice) && add_columns(columns, &c->goal->choice);
    }
    for (size_t i = 0; fine && i < experiment->schedulers.count; i++) {
        fine = add_columns(columns, &experiment->schedulers.items[i].choice);
    }
    return fine;
}

static void add_text(ms_text *out, const char *text) {
    ms_text_add_char(out, ',');
    ms_csv_add_text(out, text);
}

static void add_number(ms_text *out, double number) {
    ms_text_addf(out, ",%s", isnan(number) ? "" : ms_exact(number).text);
}

void ms_result_tables_end_header(ms_result_tables *tables) {
    for (size_t i = 0; i < ms_names_count(&tables->swept_columns); i++) {
        const char *column = ms_names_get(&tables->swept_columns, i);
        add_text(&tables->text,
                 ms_equal(column, "seed") ? "base_seed" : column); /* each run has a seed too */
    }
    ms_text_add_char(&tables->text, '\n');
}

static void add_limit_names(ms_text *out) {
    for (size_t i = 0; i < MS_LIMIT_COUNT; i++) {
        add_text(out, MS_LIMITS[i].key);
    }
}

mosched_status ms_result_tables_open(const ms_folder *folder, const ms_experiment *experiment,
                                     ms_result_tables *tables, mosched_error *error) {
    *tables = (ms_result_tables){0};
    ms_text *out = &tables->text;
    if (!find_swept_columns(experiment, &tables->swept_columns)) {
        return MS_NO_MEMORY(error);
    }
    MS_TRY(ms_staged_open(folder, MS_FRONTS, &tables->fronts, error));
    MS_TRY(ms_staged_open(folder, MS_RUNS, &tables->runs, error));
    ms_text_add(out, "workload,platform,scheduler,run,id");
    for (size_t i = 0; i < MS_METRIC_COUNT; i++) {
        if (i == HEADLINE_METRICS) {
            add_text(out, "feasible");
            add_limit_names(out);
        }
        add_text(out, mosched_metric_name((mosched_metric)i));
    }
    ms_text_add(out, CERTIFICATE_COLUMNS);
    ms_result_tables_end_header(tables);
    MS_TRY(ms_staged_write(&tables->fronts, out, error));
    ms_text_add(out, "workload,scheduler,run,seed,status,points,evaluations,seconds,platform");
    add_limit_names(out);
    ms_text_add(out, CERTIFICATE_COLUMNS);
    ms_result_tables_end_header(tables);
    return ms_staged_write(&tables->runs, out, error);
}

static const char *swept_text(const ms_run_ref *run, const char *column) {
    const ms_choice *choices[] = {&run->c->workload->choice, &run->c->platform->choice,
                                  &run->c->goal->choice, &run->scheduler->choice};
    for (size_t i = 0; i < MS_COUNT(choices); i++) {
        for (const ms_swept *swept = choices[i]->swept; swept; swept = swept->next) {
            if (ms_equal(swept->column, column)) {
                return swept->text;
            }
        }
    }
    return "";
}

void ms_result_tables_end_row(ms_result_tables *tables, const ms_run_ref *run) {
    for (size_t i = 0; i < ms_names_count(&tables->swept_columns); i++) {
        add_text(&tables->text, swept_text(run, ms_names_get(&tables->swept_columns, i)));
    }
    ms_text_add_char(&tables->text, '\n');
}

static void add_limits(ms_text *out, const ms_case *c) {
    for (size_t i = 0; i < MS_LIMIT_COUNT; i++) {
        add_number(out, c->limits[i]);
    }
}

static void add_certificates(ms_text *out, const ms_cell_point *points, size_t count) {
    ms_certificates sum = {.max_gain = NAN};
    for (size_t i = 0; i < count; i++) {
        ms_certificates_add(&sum, points[i].certificate);
    }
    const char *verdict = sum.equilibria == count ? "true" : "false";
    add_text(out, sum.equilibria || sum.unsettled ? verdict : "");
    add_number(out, sum.max_gain);
}

void ms_result_tables_begin_row(ms_result_tables *tables, const ms_run_ref *run) {
    ms_csv_add_text(&tables->text, run->c->workload->choice.label);
    add_text(&tables->text, run->c->platform->choice.label);
    add_text(&tables->text, run->scheduler->choice.label);
    ms_text_addf(&tables->text, ",%zu", run->repeat);
}

static void add_point(ms_result_tables *tables, const ms_run_ref *run, const ms_cell_point *point) {
    ms_text *out = &tables->text;
    ms_result_tables_begin_row(tables, run);
    ms_text_addf(out, ",%zu", tables->next_id++);
    for (size_t i = 0; i < MS_METRIC_COUNT; i++) {
        if (i == HEADLINE_METRICS) {
            add_text(out, point->violation == 0 ? "true" : "false");
            add_limits(out, run->c);
        }
        add_number(out, point->metrics.value[i]);
    }
    add_certificates(out, point, 1);
    ms_result_tables_end_row(tables, run);
}

mosched_status ms_result_tables_add(ms_result_tables *tables, const ms_run_ref *run,
                                    const ms_cell *cell, mosched_error *error) {
    ms_text *out = &tables->text;
    for (size_t i = 0; i < cell->point_count; i++) {
        add_point(tables, run, &cell->points[i]);
    }
    MS_TRY(ms_staged_write(&tables->fronts, out, error));
    ms_csv_add_text(out, run->c->workload->choice.label);
    add_text(out, run->scheduler->choice.label);
    ms_text_addf(out, ",%zu,%" PRIu64 ",%s,%zu", run->repeat, run->seed,
                 ms_run_status_name(cell->status), cell->point_count);
    add_number(out, cell->evaluations);
    add_number(out, cell->seconds);
    add_text(out, run->c->platform->choice.label);
    add_limits(out, run->c);
    add_certificates(out, cell->points, cell->point_count);
    ms_result_tables_end_row(tables, run);
    return ms_staged_write(&tables->runs, out, error);
}

mosched_status ms_result_tables_close(ms_result_tables *tables, mosched_status status,
                                      mosched_error *error) {
    ms_names_free(&tables->swept_columns);
    ms_text_free(&tables->text);
    status = ms_staged_close(&tables->traces, status, error);
    return ms_staged_close(&tables->runs, ms_staged_close(&tables->fronts, status, error), error);
}
