/* The sheets that tell how the runs went, and how they were measured. */
#include "experiments/paper/parts.h"
#include "experiments/paper/sheet_draft.h"
#include "experiments/report/describe.h"

static const char *rule_text(ms_draft *draft, const ms_success *group) {
    const ms_limit_kind *kind = &MS_LIMITS[group->limit];
    return group->form == MS_LIMIT_ABSOLUTE
               ? ms_draft_text(draft, "%s %s", kind->key,
                               ms_metric_text(kind->metric, group->number).text)
               : ms_draft_text(draft, "%s %s %s", kind->key, ms_form_name(group->form),
                               ms_exact(group->number).text);
}

void ms_draft_successes(ms_draft *draft) {
    const ms_study *study = draft->study;
    const size_t count = study->plan->scheduler_count;
    bool has[MS_LIMIT_BETWEEN + 1] = {false};
    ms_draft_columns(draft, (const char *[]){"Limit", NULL});
    ms_draft_scheduler_columns(draft, "Runs");
    for (size_t g = 0; g < study->successes.count; g++) {
        const ms_success *group = &study->successes.items[g];
        has[group->form] = true;
        ms_draft_label(draft, rule_text(draft, group));
        ms_draft_count(draft, group->runs);
        for (size_t i = 0; i < count; i++) {
            ms_draft_number(draft, 100 * (double)group->successes[i] / (double)group->runs, 1);
        }
        ms_draft_mark_best(draft, ms_last_cells(draft, count), true);
    }
    const char *caption = ms_draft_text(
        draft,
        "Success rate: the percentage of each scheduler's runs under a limit that found a schedule "
        "within all limits. A failed or absent run is no success.%s%s",
        has[MS_LIMIT_TIMES] ? ms_draft_text(draft, " “Times” multiplies %s's value.",
                                            ms_reference_name(study->plan->on_logs))
                            : "",
        has[MS_LIMIT_BETWEEN] ? " “Between” goes from the sparing greedy schedule's value, at 0, "
                                "to HEFT's, at 1."
                              : "");
    ms_draft_finish(draft, (ms_sheet){"success", "Success rate", caption, .label_columns = 1});
}

void ms_draft_coverage(ms_draft *draft) {
    const ms_study *study = draft->study;
    const size_t count = study->plan->scheduler_count;
    ms_draft_scheduler_columns(draft, "A covers B");
    for (size_t a = 0; a < count; a++) {
        ms_draft_label(draft, study->schedulers[a].name);
        for (size_t b = 0; b < count; b++) {
            const double share = study->coverage[a * count + b];
            ms_draft_number(draft, a == b ? NAN : share, 3)->is_best =
                share > study->coverage[b * count + a];
        }
    }
    ms_draft_finish(
        draft, (ms_sheet){"coverage", "Coverage",
                          "Coverage C(A, B): the share of the points of column B that a point of "
                          "row A dominates or equals, in runs of the same repeat; the mean over "
                          "repeats and problems. A front covers all of an empty one, and an empty "
                          "one nothing. The larger of C(A, B) and C(B, A) is bold.",
                          .label_columns = 1});
}

static void add_rounded(ms_draft *draft, double number) {
    const char *text = isnan(number) ? "" : ms_draft_text(draft, "%s", ms_rounded(number, 4).text);
    ms_draft_label(draft, text)->number = number;
}

void ms_draft_effort(ms_draft *draft) {
    ms_draft_columns(draft, (const char *[]){"Scheduler", "With a front", "Empty", "Failed",
                                             "Absent", "Points", "Evaluations", "Seconds",
                                             "Threads", "Points outside", NULL});
    for (size_t i = 0; i < draft->study->plan->scheduler_count; i++) {
        const ms_study_scheduler *scheduler = &draft->study->schedulers[i];
        ms_draft_label(draft, scheduler->name);
        for (ms_outcome outcome = 0; outcome < MS_OUTCOME_COUNT; outcome++) {
            ms_draft_count(draft, scheduler->outcomes[outcome]);
        }
        add_rounded(draft, scheduler->points);
        add_rounded(draft, scheduler->evaluations);
        ms_draft_number(draft, scheduler->seconds, 3);
        add_rounded(draft, scheduler->threads);
        ms_draft_count(draft, scheduler->outside);
    }
    ms_draft_finish(
        draft, (ms_sheet){"effort", "Runs and effort",
                          "How many runs gave a front, found no schedule within the limits, failed "
                          "or are absent; the median size of the front and effort of a finished "
                          "run; and how many points in all lie outside the reference box.",
                          .label_columns = 1});
}

static void add_metric(ms_draft *draft, mosched_metric metric, double value) {
    const char *text =
        isnan(value) ? "" : ms_draft_text(draft, "%s", ms_metric_text(metric, value).text);
    ms_draft_label(draft, text)->number = value;
}

void ms_draft_normalization(ms_draft *draft) {
    const ms_study *study = draft->study;
    ms_draft_columns(draft, (const char *[]){"Problem", "Objective", "Scale", "Ideal", "Nadir",
                                             "Reference set", NULL});
    for (size_t p = 0; p < study->plan->problem_count; p++) {
        const ms_study_problem *problem = &study->problems[p];
        for (size_t k = 0; k < problem->plan->objective_count; k++) {
            const mosched_metric metric = problem->plan->objectives[k];
            ms_draft_label(draft, problem->name);
            ms_draft_label(draft, mosched_metric_name(metric));
            ms_draft_label(draft, problem->frame.spreads[k].logarithmic ? "log" : "linear");
            add_metric(draft, metric, problem->ideal[k]);
            add_metric(draft, metric, problem->nadir[k]);
            ms_draft_count(draft, problem->reference_count);
        }
    }
    const char *caption = ms_draft_text(
        draft,
        "Normalization, shared by all runs on a problem. The ideal becomes 0 and the nadir 1; they "
        "are the best and worst values on the schedulers' pooled fronts (of all runs, with one "
        "objective or where those agree). The reference point is %g in every objective. The "
        "reference set holds the nondominated points of all runs, thinned to at most %zu.",
        study->settings.reference_point, study->settings.reference_size);
    ms_draft_finish(draft, (ms_sheet){"normalization", "Normalization", caption, .label_columns = 3,
                                      .is_per_problem = true});
}
