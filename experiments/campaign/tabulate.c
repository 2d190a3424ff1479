#include "experiments/campaign/tabulate.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/text/fields.h"
#include "experiments/campaign/signpost.h"
#include "experiments/report/gap.h"
#include "experiments/setup/errands.h"
#include "experiments/store/cell_walk.h"
#include "experiments/store/manifest.h"
#include "experiments/store/publish.h"
#include "experiments/store/trace_table.h"

enum { MOST_SUMMARIZED = 8, MOST_PLOTTED = 100, MOST_NOTES = 40, LONGEST_PLOT_STEM = 60 };

typedef struct tabulator {
    const ms_tabulation *job;
    ms_result_tables tables;
    ms_frame *frames;     /* by problem; NULL if no run is traced */
    ms_findings findings; /* of the problem at hand; its `problem` is NULL before the first */
    /* These are kept, so that their bounds are proven side by side. */
    ms_findings summarized[MOST_SUMMARIZED];
    size_t summarized_count;
    bool is_met;  /* one of its runs is within the limits */
    size_t unmet; /* problems that are not summarized */
    size_t failed;
    size_t suggested_id; /* the first compromise, or MS_NONE */
    size_t notes_before, notes_left_out;
} tabulator;

static size_t position_of(const tabulator *t, const ms_plan_problem *problem) {
    return (size_t)(problem - t->job->plan->problems);
}

static ms_case case_of(const tabulator *t, const ms_findings *findings) {
    ms_case c = t->job->experiment->cases.items[position_of(t, findings->problem)];
    c.reference = findings->problem->reference;
    return c;
}

static mosched_status prove_bound(void *context, size_t index, mosched_notes *notes,
                                  mosched_error *error) {
    tabulator *t = context;
    ms_findings *findings = &t->summarized[index];
    const ms_case c = case_of(t, findings);
    const bool wants_bound = findings->feasible ? !findings->optimal : findings->infeasible;
    (void)notes;
    return wants_bound && c.workload->graph
               ? ms_case_bound(&c, MOSCHED_BOUND_QUICK, &findings->bound, error)
               : MOSCHED_OK;
}

static mosched_status summarize(void *context, size_t index, mosched_error *error) {
    const tabulator *t = context;
    ms_findings findings = t->summarized[index];
    const ms_case c = case_of(t, &findings);
    findings.c = &c;
    findings.choices = t->job->experiment->schedulers.items;
    ms_summary_write(&findings, t->job->summary);
    return ms_text_check(t->job->summary, error);
}

static mosched_status stage_plot(const tabulator *t, const ms_findings *findings,
                                 mosched_error *error) {
    static const char kept[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
    char stem[LONGEST_PLOT_STEM];
    (void)snprintf(stem, sizeof stem, "%s", findings->problem->workload.label);
    for (char *at = stem; *(at += strspn(at, kept));) {
        *at = '_';
    }
    char name[2 * LONGEST_PLOT_STEM];
    (void)snprintf(name, sizeof name, MS_PLOTS "/%03zu-%s.svg",
                   position_of(t, findings->problem) + 1, stem);
    ms_text svg = {0};
    ms_plot_write(findings, &svg);
    return ms_folder_stage(t->job->folder, t->job->plan->problem_count == 1 ? MS_PLOT : name, &svg,
                           error);
}

static mosched_status leave_problem(tabulator *t, mosched_error *error) {
    ms_findings *findings = &t->findings;
    if (!findings->problem) {
        return MOSCHED_OK;
    }
    const size_t index = position_of(t, findings->problem);
    MS_TRY(ms_findings_end(findings, error));
    MS_TRY(t->frames ? ms_findings_frame(findings, &t->frames[index], error) : MOSCHED_OK);
    if (t->suggested_id == MS_NONE && findings->compromise) {
        t->suggested_id = findings->compromise->id;
    }
    t->unmet += index >= MOST_SUMMARIZED && !t->is_met;
    MS_TRY(index < MOST_PLOTTED ? stage_plot(t, findings, error) : MOSCHED_OK);
    if (index < MOST_SUMMARIZED && t->job->experiment) {
        t->summarized[t->summarized_count++] = *findings;
        *findings = (ms_findings){0};
    }
    return MOSCHED_OK;
}

static mosched_status enter_problem(tabulator *t, const ms_plan_problem *problem,
                                    mosched_error *error) {
    MS_TRY(leave_problem(t, error));
    ms_findings_free(&t->findings);
    t->is_met = false;
    return ms_findings_begin(&t->findings, t->job->plan, problem, error);
}

static mosched_status note(tabulator *t, const ms_plan_run *run, bool failed, const char *message,
                           mosched_error *error) {
    if (mosched_notes_count(t->job->notes) - t->notes_before >= MOST_NOTES) {
        t->notes_left_out++;
        return MOSCHED_OK;
    }
    ms_text who = {0};
    ms_describe_choice(&run->scheduler->choice, &who);
    if (failed) {
        ms_text_add(&who, " on ");
        ms_describe_choice(&run->problem->workload, &who);
    }
    mosched_status status = ms_text_check(&who, error);
    if (status == MOSCHED_OK) {
        status = failed ? ms_note(t->job->notes, error, MS_NOWHERE, "run %zu of %.400s failed: %s",
                                  run->repeat, ms_text_string(&who), message)
                        : ms_note(t->job->notes, error, MS_NOWHERE, "%.400s: %s",
                                  ms_text_string(&who), message);
    }
    ms_text_free(&who);
    return status;
}

static mosched_status pass_on_notes(tabulator *t, const ms_plan_run *run, const ms_cell *cell,
                                    mosched_error *error) {
    if (cell->status == MS_RUN_FAILED) {
        t->failed++;
        MS_TRY(note(t, run, true, cell->failure, error));
    }
    const ms_value *warnings = ms_value_get(&cell->root, "warnings");
    for (size_t i = 0; warnings && i < warnings->count && warnings->items[i].text; i++) {
        MS_TRY(note(t, run, false, warnings->items[i].text, error));
    }
    return MOSCHED_OK;
}

static mosched_status write_rows(void *context, ms_visit *visit, mosched_error *error) {
    const tabulator *t = context;
    (void)error;
    ms_run_rows_write(t->job->plan, visit->run, &visit->cell, &visit->rows);
    return MOSCHED_OK;
}

static mosched_status add_run(void *context, ms_visit *visit, mosched_error *error) {
    tabulator *t = context;
    ms_plan_run *run = &t->job->plan->runs[visit->run - t->job->plan->runs];
    const ms_cell *cell = &visit->cell;
    if (run->problem != t->findings.problem) {
        MS_TRY(enter_problem(t, run->problem, error));
    }
    run->first_id = t->tables.next_id;
    run->points = cell->point_count;
    t->is_met = t->is_met || cell->status == MS_RUN_DONE || cell->status == MS_RUN_OPTIMAL;
    MS_TRY(pass_on_notes(t, run, cell, error));
    if (t->frames || position_of(t, run->problem) < MOST_PLOTTED) {
        MS_TRY(ms_findings_add(&t->findings, run, cell, error));
    }
    return ms_result_tables_add(&t->tables, &visit->rows, error);
}

static mosched_status stage_tables(tabulator *t, mosched_error *error) {
    const ms_tabulation *job = t->job;
    const ms_cell_walk walk = {.plan = job->plan,
                               .folder = job->folder->path,
                               .threads = job->threads,
                               .prepare = write_rows,
                               .take = add_run,
                               .context = t};
    MS_TRY(ms_result_tables_open(job->folder, job->plan, &t->tables, error));
    MS_TRY(ms_cells_walk(&walk, error));
    MS_TRY(leave_problem(t, error));
    MS_TRY(ms_errands_run(
        &(ms_errands){t->summarized_count, job->threads, prove_bound, summarize, t}, NULL, error));
    const size_t count = job->plan->problem_count;
    if (count > MOST_SUMMARIZED && job->experiment) {
        ms_text_addf(job->summary,
                     "The files hold %zu more problem%s; in %zu of them no schedule was found "
                     "within the limits.\n",
                     count - MOST_SUMMARIZED, ms_plural(count - MOST_SUMMARIZED), t->unmet);
    }
    if (count > MOST_PLOTTED) {
        ms_text_addf(job->summary, MS_PLOTS "/ shows the first %d problems.\n", MOST_PLOTTED);
    }
    return t->notes_left_out ? ms_note(job->notes, error, MS_NOWHERE,
                                       "further warnings were left out; " MS_RUNS
                                       " gives the cause of each failure")
                             : MOSCHED_OK;
}

static mosched_status publish(const tabulator *t, mosched_error *error) {
    const ms_tabulation *job = t->job;
    const char *earlier = NULL;
    MS_TRY(ms_manifest_stage(job->folder, job->plan, error));
    MS_TRY(ms_publish(job->folder, job->plan, &earlier, error));
    ms_signpost_write(job->folder, job->plan, earlier, t->suggested_id, job->summary);
    MS_TRY(ms_text_check(job->summary, error));
    return t->failed ? MS_FAIL(error, MOSCHED_FAILED, MS_NOWHERE, "%zu of %zu runs failed",
                               t->failed, ms_plan_tabulated(job->plan))
                     : MOSCHED_OK;
}

mosched_status ms_tabulate(const ms_tabulation *job, mosched_error *error) {
    tabulator t = {
        .job = job, .suggested_id = MS_NONE, .notes_before = mosched_notes_count(job->notes)};
    if (ms_plan_has_traces(job->plan)) {
        t.frames = calloc(job->plan->problem_count, sizeof *t.frames);
        if (!t.frames) {
            return MS_NO_MEMORY(error);
        }
    }
    mosched_status status = ms_result_tables_close(&t.tables, stage_tables(&t, error), error);
    if (status == MOSCHED_OK && t.frames) {
        status = ms_trace_table_stage(job->folder, job->plan, t.frames, job->threads, error);
    }
    ms_findings_free(&t.findings);
    for (size_t i = 0; i < t.summarized_count; i++) {
        ms_findings_free(&t.summarized[i]);
    }
    free(t.frames);
    return status == MOSCHED_OK ? publish(&t, error) : status;
}
