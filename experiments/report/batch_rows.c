#include "experiments/report/batch_rows.h"

#include "core/model/options.h"

static void add_row(ms_batch_rows *t, const char *title, const char *what,
                    const ms_found_point *point) {
    t->rows[t->count++] = (ms_batch_row){title, what, point};
    t->names_schedulers = t->names_schedulers || (title && t->findings->series_count > 1);
}

static void add_best_rows(ms_batch_rows *t) {
    const ms_findings *findings = t->findings;
    if (findings->front.members.count == 1) {
        add_row(t, findings->feasible ? "best" : "nearest miss", "", findings->compromise);
        return;
    }
    for (size_t i = 0; i < findings->c->goal->objective_count; i++) {
        const mosched_metric objective = findings->c->objectives[i];
        add_row(t, "best ", mosched_metric_name(objective),
                ms_extreme(&findings->front, objective, ms_is_maximized(objective) ? -1 : 1));
    }
    add_row(t, "compromise: ", "Nash", findings->compromise);
    add_row(t, "compromise: ", "Kalai-Smorodinsky", findings->kalai);
}

ms_batch_rows ms_batch_rows_of(const ms_findings *findings) {
    ms_batch_rows t = {.findings = findings};
    size_t singles = 0;
    size_t points = 0;
    for (size_t i = 0; i < findings->series_count; i++) {
        singles += findings->series[i].front.members.count == 1;
        points += findings->series[i].front.members.count;
    }
    for (size_t i = 0; singles <= MS_MOST_LISTED && i < findings->series_count; i++) {
        if (findings->series[i].front.members.count == 1) {
            add_row(&t, NULL, NULL, ms_found_at(&findings->series[i].front, 0));
        }
    }
    if (t.count < points) {
        add_best_rows(&t);
    }
    return t;
}

static bool is_swept(const ms_choice *choice, const char *column) {
    const ms_swept *swept = choice->swept;
    while (swept && !ms_equal(swept->column, column)) {
        swept = swept->next;
    }
    return swept != NULL;
}

void ms_describe_batch_scheduler(const ms_findings *findings, const ms_found_point *point,
                                 ms_text *rows) {
    static const char *const columns[] = {"schedulers.predictor", "schedulers.moldable",
                                          "schedulers.placement", "schedulers.power"};
    const ms_scheduler_choice *scheduler =
        &findings->choices[point->scheduler - findings->plan->schedulers];
    const mosched_descriptor *descriptor = scheduler->options->descriptor;
    const char *label = scheduler->choice.label;
    const bool is_labelled = !ms_span_is((ms_span){label, strcspn(label, "#")}, descriptor->name);
    const char *joint = " with ";
    ms_describe_choice(&scheduler->choice, rows);
    for (size_t i = 0; i < MS_COUNT(columns) && !is_labelled; i++) {
        const size_t index = ms_option_index(descriptor, strchr(columns[i], '.') + 1);
        const char *policy = scheduler->options->values[index].text;
        if (policy && !ms_equal(policy, ms_option_at(descriptor, index)->preset) &&
            !is_swept(&scheduler->choice, columns[i])) {
            ms_text_addf(rows, "%s%s", joint, policy);
            joint = ", ";
        }
    }
}

void ms_batch_row_begin(const ms_batch_rows *t, const ms_batch_row *r, ms_text *rows) {
    if (r->title) {
        ms_text_addf(rows, "%s%s", r->title, r->what);
    } else {
        ms_describe_batch_scheduler(t->findings, r->point, rows);
    }
    ms_text_addf(rows, "\t%zu", r->point->id);
}
