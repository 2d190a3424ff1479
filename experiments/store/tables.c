#include "experiments/store/tables.h"

#include <inttypes.h>

#include "core/model/decisions.h"
#include "core/text/fields.h"
#include "core/text/table.h"

/* These metrics come before `feasible` and the limits; the parts of them come after. */
enum { HEADLINE_METRICS = MOSCHED_PEAK_TEMPERATURE + 1 };

#define CERTIFICATE_COLUMNS ",equilibrium,max_gain"
#define OPTION_COLUMN                                                                              \
    "schedulers." /* and then the option's path, whether it is swept or searched */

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

static bool add_searched_columns(ms_names *columns, const mosched_options *options) {
    ms_names paths = {0};
    ms_text column = {0};
    bool fine = ms_decision_paths(options, &paths);
    for (size_t i = 0; fine && i < ms_names_count(&paths); i++) {
        ms_text_truncate(&column, 0);
        ms_text_addf(&column, OPTION_COLUMN "%s", ms_names_get(&paths, i));
        fine = !column.failed && ms_names_add(columns, ms_text_span(&column)) != MS_NONE;
    }
    ms_text_free(&column);
    ms_names_free(&paths);
    return fine;
}

static bool find_columns(const ms_experiment *experiment, ms_result_tables *tables) {
    bool fine = find_swept_columns(experiment, &tables->swept_columns);
    tables->swept_count = ms_names_count(&tables->swept_columns);
    for (size_t i = 0; fine && tables->on_logs && i < experiment->schedulers.count; i++) {
        fine =
            add_searched_columns(&tables->swept_columns, experiment->schedulers.items[i].options);
    }
    return fine;
}

static size_t metric_count(const ms_result_tables *tables) {
    return tables->on_logs ? MS_METRIC_COUNT : MS_GRAPH_METRIC_COUNT;
}

static size_t limit_count(const ms_result_tables *tables) {
    return tables->on_logs ? MS_LIMIT_COUNT : MS_GRAPH_LIMIT_COUNT;
}

static void add_text(ms_text *out, const char *text) {
    ms_text_add_char(out, ',');
    ms_csv_add_text(out, text);
}

static void add_number(ms_text *out, double number) {
    ms_text_addf(out, ",%s", isnan(number) ? "" : ms_exact(number).text);
}

static void end_header(ms_result_tables *tables, size_t columns) {
    for (size_t i = 0; i < columns; i++) {
        const char *column = ms_names_get(&tables->swept_columns, i);
        add_text(&tables->text,
                 ms_equal(column, "seed") ? "base_seed" : column); /* each run has a seed too */
    }
    ms_text_add_char(&tables->text, '\n');
}

void ms_result_tables_end_header(ms_result_tables *tables) {
    end_header(tables, tables->swept_count);
}

static void add_limit_names(ms_result_tables *tables) {
    for (size_t i = 0; i < limit_count(tables); i++) {
        add_text(&tables->text, MS_LIMITS[i].key);
    }
}

static void add_front_names(ms_result_tables *tables) {
    ms_text *out = &tables->text;
    ms_text_add(out, "workload,platform,scheduler,run,id");
    for (size_t i = 0; i < metric_count(tables); i++) {
        if (i == HEADLINE_METRICS) {
            add_text(out, "feasible");
            add_limit_names(tables);
        }
        add_text(out, mosched_metric_name((mosched_metric)i));
    }
    for (size_t i = 0; tables->on_logs && i < MS_POWER_STATES; i++) {
        add_text(out, ms_state_column(i));
    }
    ms_text_add(out, tables->on_logs ? ",energy_saved,cost_saved" : "");
    ms_text_add(out, CERTIFICATE_COLUMNS);
    end_header(tables, ms_names_count(&tables->swept_columns));
}

mosched_status ms_result_tables_open(const ms_folder *folder, const ms_experiment *experiment,
                                     ms_result_tables *tables, mosched_error *error) {
    *tables = (ms_result_tables){.on_logs = ms_is_on_logs(experiment)};
    ms_text *out = &tables->text;
    if (!find_columns(experiment, tables)) {
        return MS_NO_MEMORY(error);
    }
    MS_TRY(ms_staged_open(folder, MS_FRONTS, &tables->fronts, error));
    MS_TRY(ms_staged_open(folder, MS_RUNS, &tables->runs, error));
    add_front_names(tables);
    MS_TRY(ms_staged_write(&tables->fronts, out, error));
    ms_text_add(out, "workload,scheduler,run,seed,status,points,evaluations,seconds,platform");
    add_limit_names(tables);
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
    for (size_t i = 0; i < tables->swept_count; i++) {
        add_text(&tables->text, swept_text(run, ms_names_get(&tables->swept_columns, i)));
    }
    ms_text_add_char(&tables->text, '\n');
}

static void end_point(ms_result_tables *tables, const ms_run_ref *run, const ms_value *chosen) {
    for (size_t i = 0; i < ms_names_count(&tables->swept_columns); i++) {
        const char *column = ms_names_get(&tables->swept_columns, i);
        const char *text = ms_starts_with(column, OPTION_COLUMN)
                               ? ms_value_text(chosen, column + strlen(OPTION_COLUMN))
                               : NULL;
        add_text(&tables->text, text ? text : swept_text(run, column));
    }
    ms_text_add_char(&tables->text, '\n');
}

static void add_limits(ms_result_tables *tables, const ms_case *c) {
    for (size_t i = 0; i < limit_count(tables); i++) {
        add_number(&tables->text, c->limits[i]);
    }
}

static void add_accounts(ms_text *out, const ms_case *c, const ms_cell_point *point) {
    for (size_t i = 0; i < MS_POWER_STATES; i++) {
        add_number(out, point->batch.joules[i]);
    }
    add_number(out, c->reference.value[MOSCHED_ENERGY] - point->metrics.value[MOSCHED_ENERGY]);
    add_number(out, c->reference.value[MOSCHED_COST] - point->metrics.value[MOSCHED_COST]);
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
    for (size_t i = 0; i < metric_count(tables); i++) {
        if (i == HEADLINE_METRICS) {
            add_text(out, point->violation == 0 ? "true" : "false");
            add_limits(tables, run->c);
        }
        add_number(out, point->metrics.value[i]);
    }
    if (tables->on_logs) {
        add_accounts(out, run->c, point);
    }
    add_certificates(out, point, 1);
    end_point(tables, run, point->batch.chosen);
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
    add_limits(tables, run->c);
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
