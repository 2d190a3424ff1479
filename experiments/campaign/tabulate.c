/* The second half of a campaign: everything that is made from the cells, in a fixed order. */
#include <stdio.h>

#include "core/text/fields.h"
#include "experiments/campaign/campaign.h"
#include "experiments/report/gap.h"
#include "experiments/report/prices.h"
#include "experiments/setup/reference.h"
#include "experiments/store/manifest.h"
#include "experiments/store/price_table.h"
#include "experiments/store/trace_table.h"

enum { MOST_SUMMARIZED = 8, LONGEST_PLOT_STEM = 60 };

typedef struct tabulator {
    const ms_experiment *experiment;
    const ms_folder *folder;
    ms_campaign_tally *tally;
    ms_text *summary;
    mosched_notes *notes;
    ms_result_tables tables;
    ms_json manifest;
    ms_case c; /* the one at hand, with its reference */
} tabulator;

/* A cell holds what its scheduler knew. The bounds may know that it never had a chance. */
static mosched_status settle_status(ms_cell *cell, ms_findings *findings, mosched_error *error) {
    const ms_case *c = findings->c;
    if (cell->status != MS_RUN_NOT_FOUND || c->workload->log || ms_case_allows(c, &c->reference)) {
        return MOSCHED_OK;
    }
    if (!findings->bound) {
        MS_TRY(ms_case_bound(c, MOSCHED_BOUND_FLOORS, &findings->bound, error));
    }
    cell->status = mosched_bound_is_infeasible(findings->bound) ? MS_RUN_INFEASIBLE : cell->status;
    return MOSCHED_OK;
}

static mosched_status summarize(const tabulator *t, ms_findings *findings, mosched_error *error) {
    const bool wants_bound =
        findings->feasible ? !findings->optimal : findings->infeasible && !findings->bound;
    if (wants_bound && findings->c->workload->graph) {
        mosched_bound_free(findings->bound);
        MS_TRY(ms_case_bound(findings->c, MOSCHED_BOUND_QUICK, &findings->bound, error));
    }
    ms_summary_write(findings, t->summary);
    return MOSCHED_OK;
}

static mosched_status add_cell(tabulator *t, const ms_run_ref *run, ms_cell *cell,
                               ms_findings *findings, mosched_error *error) {
    MS_TRY(settle_status(cell, findings, error));
    if (cell->status == MS_RUN_FAILED) {
        t->tally->failed++;
        MS_TRY(ms_note(t->notes, error, MS_NOWHERE, "run %zu of %.200s on %.200s failed: %s",
                       run->repeat, run->scheduler->choice.label, run->c->workload->choice.label,
                       cell->failure));
    }
    const ms_value *warnings = ms_value_get(&cell->root, "warnings");
    for (size_t i = 0; warnings && i < warnings->count && warnings->items[i].text; i++) {
        MS_TRY(ms_note(t->notes, error, MS_NOWHERE, "%.200s: %s", run->scheduler->choice.label,
                       warnings->items[i].text));
    }
    ms_manifest_add_run(&t->manifest, &run->key, cell->point_count);
    MS_TRY(ms_findings_add(findings, run->scheduler, cell, t->tables.next_id, error));
    return ms_result_tables_add(&t->tables, run, cell, error);
}

static mosched_status stage_plot(const tabulator *t, const ms_findings *findings, size_t index,
                                 mosched_error *error) {
    static const char kept[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
    char stem[LONGEST_PLOT_STEM];
    (void)snprintf(stem, sizeof stem, "%s", findings->c->workload->choice.label);
    for (char *at = stem; *(at += strspn(at, kept));) {
        *at = '_';
    }
    char name[2 * LONGEST_PLOT_STEM];
    (void)snprintf(name, sizeof name, MS_PLOTS "/%03zu-%s.svg", index + 1, stem);
    ms_text svg = {0};
    ms_plot_write(findings, &svg);
    return ms_folder_stage(t->folder, t->experiment->cases.count == 1 ? MS_PLOT : name, &svg,
                           error);
}

/* The cells are read again, since their scale is known only once all have been seen. */
static mosched_status add_traces(tabulator *t, const ms_findings *findings, mosched_error *error) {
    ms_frame frame;
    MS_TRY(ms_findings_frame(findings, &frame, error));
    for (size_t i = 0; i < ms_runs_in_case(t->experiment, findings->c); i++) {
        const ms_run_ref run = ms_run_of(t->experiment, findings->c, i);
        if (ms_is_traced(run.scheduler)) {
            ms_cell cell;
            mosched_status status = ms_cell_load(t->folder->path, &run.key, &cell, error);
            if (status == MOSCHED_OK) {
                status = ms_trace_table_add(&t->tables, &run, &cell, &frame, error);
            }
            ms_cell_free(&cell);
            MS_TRY(status);
        }
    }
    return MOSCHED_OK;
}

static void take_reference_from_runs(const tabulator *t, ms_case *c) {
    for (size_t i = 0; !c->has_reference && i < t->experiment->schedulers.count; i++) {
        const ms_run_ref run = ms_run_of(t->experiment, c, i * c->goal->repeats);
        ms_cell cell = {0};
        if (ms_is_reference(t->experiment, run.scheduler->options) &&
            ms_cell_load(t->folder->path, &run.key, &cell, NULL) == MOSCHED_OK &&
            cell.point_count) {
            c->reference = cell.points[0].metrics;
            c->has_reference = true;
        }
        ms_cell_free(&cell);
    }
}

/* Moves on to a case. A log's reference is simulated only if nothing at hand gives it. */
static mosched_status enter_case(tabulator *t, size_t index, mosched_error *error) {
    const ms_case previous = t->c;
    t->c = t->experiment->cases.items[index];
    ms_reference_share(&previous, &t->c);
    take_reference_from_runs(t, &t->c);
    if (t->c.has_reference) {
        return MOSCHED_OK;
    }
    mosched_problem *problem = NULL;
    MS_TRY(ms_case_problem(&t->c, &problem, error));
    const mosched_status status = ms_reference_simulate(t->experiment, problem, &t->c, error);
    mosched_problem_free(problem);
    return status;
}

static mosched_status tabulate_case(tabulator *t, size_t index, ms_findings *findings,
                                    mosched_error *error) {
    const ms_case *c = &t->c;
    MS_TRY(ms_findings_begin(findings, t->experiment, c, error));
    for (size_t i = 0; i < ms_runs_in_case(t->experiment, c); i++) {
        const ms_run_ref run = ms_run_of(t->experiment, c, i);
        ms_cell cell;
        mosched_status status = ms_cell_load(t->folder->path, &run.key, &cell, error);
        if (status == MOSCHED_OK) {
            status = add_cell(t, &run, &cell, findings, error);
        }
        ms_cell_free(&cell);
        MS_TRY(status);
    }
    MS_TRY(ms_findings_end(findings, error));
    MS_TRY(t->tables.traces.stream ? add_traces(t, findings, error) : MOSCHED_OK);
    if (t->tally->suggested_id == MS_NONE && findings->compromise) {
        t->tally->suggested_id = findings->compromise->id;
    }
    if (index < MOST_SUMMARIZED) {
        MS_TRY(summarize(t, findings, error));
    }
    return stage_plot(t, findings, index, error);
}

static void summarize_markets(const ms_experiment *experiment, ms_text *summary) {
    const size_t count = experiment->markets.count;
    for (size_t i = 0; i < count && i < MOST_SUMMARIZED; i++) {
        ms_prices_write(experiment->markets.items[i], summary);
        ms_text_add_char(summary, '\n');
    }
    if (count > MOST_SUMMARIZED) {
        ms_text_addf(summary, MS_PRICES " holds %zu more market%s.\n\n", count - MOST_SUMMARIZED,
                     ms_plural(count - MOST_SUMMARIZED));
    }
}

static mosched_status tabulate_cases(tabulator *t, mosched_error *error) {
    const size_t count = t->experiment->cases.count;
    size_t unmet = 0;
    MS_TRY(ms_result_tables_open(t->folder, t->experiment, &t->tables, error));
    MS_TRY(ms_trace_table_open(t->folder, t->experiment, &t->tables, error));
    for (size_t i = 0; i < count; i++) {
        MS_TRY(enter_case(t, i, error));
        ms_findings findings;
        const mosched_status status = tabulate_case(t, i, &findings, error);
        unmet += i >= MOST_SUMMARIZED && !findings.feasible;
        ms_findings_free(&findings);
        MS_TRY(status);
    }
    if (count > MOST_SUMMARIZED) {
        ms_text_addf(t->summary,
                     "The files hold %zu more problem%s; in %zu of them no schedule was found "
                     "within the limits.\n",
                     count - MOST_SUMMARIZED, ms_plural(count - MOST_SUMMARIZED), unmet);
    }
    return MOSCHED_OK;
}

mosched_status ms_campaign_tabulate(const ms_experiment *experiment, const ms_folder *folder,
                                    ms_campaign_tally *tally, ms_text *summary,
                                    mosched_notes *notes, mosched_error *error) {
    ms_text manifest = {0};
    tabulator t = {.experiment = experiment,
                   .folder = folder,
                   .tally = tally,
                   .summary = summary,
                   .notes = notes,
                   .manifest = {.out = &manifest}};
    MS_TRY(ms_price_table_stage(folder, experiment, error));
    summarize_markets(experiment, summary);
    ms_manifest_begin(&t.manifest, &experiment->sources);
    const mosched_status status =
        ms_result_tables_close(&t.tables, tabulate_cases(&t, error), error);
    if (status != MOSCHED_OK) {
        ms_text_free(&manifest);
        return status;
    }
    ms_manifest_end(&t.manifest);
    MS_TRY(ms_folder_stage(folder, MS_MANIFEST, &manifest, error));
    ms_text resolved = {0};
    ms_resolved_write(&experiment->resolved, &experiment->sources, &resolved);
    return ms_folder_stage(folder, MS_RESOLVED, &resolved, error);
}
