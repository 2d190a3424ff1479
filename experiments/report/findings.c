#include "experiments/report/findings.h"

#include <stdlib.h>

#include "core/model/problem.h"
#include "game/compromise.h"

mosched_status ms_findings_begin(ms_findings *findings, const ms_experiment *experiment,
                                 const ms_case *c, mosched_error *error) {
    const size_t objectives = c->goal->objective_count;
    *findings = (ms_findings){.c = c,
                              .series = calloc(experiment->schedulers.count, sizeof(ms_series)),
                              .front = {.objectives = objectives}};
    if (!findings->series) {
        return MS_NO_MEMORY(error);
    }
    findings->series_count = experiment->schedulers.count;
    for (size_t i = 0; i < findings->series_count; i++) {
        findings->series[i] = (ms_series){.scheduler = &experiment->schedulers.items[i],
                                          .front = {.objectives = objectives, .release = free}};
    }
    return MOSCHED_OK;
}

ms_score ms_case_score(const ms_case *c, const mosched_metrics *metrics, double violation) {
    ms_score score = {.violation = violation};
    for (size_t i = 0; i < c->goal->objective_count; i++) {
        score.objective[i] = ms_objective_value(metrics, c->objectives[i]);
    }
    return score;
}

bool ms_case_allows(const ms_case *c, const mosched_metrics *metrics) {
    bool allowed = true;
    for (size_t i = 0; i < MS_LIMIT_COUNT; i++) {
        allowed = allowed && ms_within_limit(MS_LIMITS[i].metric,
                                             metrics->value[MS_LIMITS[i].metric], c->limits[i]);
    }
    return allowed;
}

const char *ms_reference_name(const ms_case *c) {
    return c->workload->log ? MS_LOG_REFERENCE : "HEFT";
}

static void describe_chosen(const ms_value *chosen, ms_text *out) {
    for (size_t i = 0; chosen && i < chosen->count; i++) {
        const ms_value *item = &chosen->items[i];
        double number = 0;
        const bool has_fraction =
            ms_number_parse(ms_span_of(item->text), &number) && number != floor(number);
        ms_text_add(out, i ? ", " : "");
        ms_text_add_printable(out, item->key);
        ms_text_add_char(out, ' ');
        ms_text_add_printable(out, has_fraction ? ms_rounded(number, 4).text : item->text);
    }
}

/* NULL if memory ran out. */
static ms_found_point *found_point(size_t id, const ms_scheduler_choice *scheduler,
                                   const ms_cell_point *stored) {
    ms_text chosen = {0};
    describe_chosen(stored->batch.chosen, &chosen);
    const size_t bytes = chosen.bytes.count + 1;
    ms_found_point *point = chosen.failed ? NULL : malloc(sizeof *point + bytes);
    if (point) {
        *point = (ms_found_point){id, scheduler, stored->metrics, stored->certificate, {0}};
        memcpy(point->joules, stored->batch.joules, sizeof point->joules);
        memcpy(point->chosen, ms_text_string(&chosen), bytes);
    }
    ms_text_free(&chosen);
    return point;
}

mosched_status ms_findings_add(ms_findings *findings, const ms_scheduler_choice *scheduler,
                               const ms_cell *cell, size_t first_id, mosched_error *error) {
    ms_series *series = &findings->series[scheduler - findings->series[0].scheduler];
    series->runs++;
    series->unmet += cell->status == MS_RUN_NOT_FOUND || cell->status == MS_RUN_INFEASIBLE;
    findings->optimal = findings->optimal || cell->status == MS_RUN_OPTIMAL;
    findings->infeasible = findings->infeasible || cell->status == MS_RUN_INFEASIBLE;
    series->failed += cell->status == MS_RUN_FAILED;
    series->evaluations += cell->evaluations;
    series->seconds += cell->seconds;
    for (size_t i = 0; i < cell->point_count; i++) {
        const ms_score score =
            ms_case_score(findings->c, &cell->points[i].metrics, cell->points[i].violation);
        ms_found_point *point = found_point(first_id + i, scheduler, &cell->points[i]);
        if (!point) {
            return MS_NO_MEMORY(error);
        }
        MS_TRY(ms_archive_add(&series->front, &score, point, error));
    }
    return MOSCHED_OK;
}

mosched_status ms_findings_end(ms_findings *findings, mosched_error *error) {
    for (size_t i = 0; i < findings->series_count; i++) {
        const ms_archive *front = &findings->series[i].front;
        for (size_t j = 0; j < front->members.count; j++) {
            MS_TRY(ms_archive_add(&findings->front, &front->members.items[j].score,
                                  front->members.items[j].solution, error));
        }
    }
    const ms_archive *front = &findings->front;
    if (front->members.count) {
        findings->feasible = front->members.items[0].score.violation == 0;
        const ms_compromises found =
            ms_compromises_of(front->members.items, front->members.count, front->objectives);
        findings->compromise = ms_found_at(front, found.nash);
        findings->kalai = ms_found_at(front, found.kalai);
    }
    return MOSCHED_OK;
}

mosched_status ms_findings_frame(const ms_findings *findings, ms_frame *frame,
                                 mosched_error *error) {
    MS_ARRAY(ms_member) all = {0};
    bool fine = true;
    for (size_t i = 0; i < findings->series_count; i++) {
        const ms_archive *front = &findings->series[i].front;
        for (size_t j = 0; fine && j < front->members.count; j++) {
            fine = MS_PUSH(all, front->members.items[j]);
        }
    }
    *frame = ms_frame_around(all.items, all.count, findings->c->goal->objective_count);
    free(all.items);
    return fine ? MOSCHED_OK : MS_NO_MEMORY(error);
}

void ms_findings_free(ms_findings *findings) {
    ms_archive_free(&findings->front);
    for (size_t i = 0; i < findings->series_count; i++) {
        ms_archive_free(&findings->series[i].front);
    }
    free(findings->series);
    mosched_bound_free(findings->bound);
}

static void describe_swept(const ms_swept *swept, ms_text *out) {
    const char *dot = strchr(swept->column, '.'); /* the section is clear from where it stands */
    ms_text_add_printable(out, dot ? dot + 1 : swept->column);
    ms_text_add_char(out, ' ');
    ms_text_add_printable(out, swept->text);
}

void ms_describe_choice(const ms_choice *choice, ms_text *out) {
    ms_text_add_printable(out, choice->label);
    for (const ms_swept *swept = choice->swept; swept; swept = swept->next) {
        ms_text_add(out, swept == choice->swept ? " [" : ", ");
        describe_swept(swept, out);
    }
    ms_text_add(out, choice->swept ? "]" : "");
}

void ms_describe_goal(const ms_case *c, ms_text *out) {
    const char *separator = "";
    for (size_t i = 0; i < MS_LIMIT_COUNT; i++) {
        const ms_limit_rule *rule = &c->goal->limits[i];
        if (rule->form != MS_LIMIT_NONE) {
            ms_text_addf(out, "%s%s %s", separator, MS_LIMITS[i].key,
                         ms_metric_text(MS_LIMITS[i].metric, c->limits[i]).text);
            separator = ", ";
        }
        if (rule->form == MS_LIMIT_TIMES || rule->form == MS_LIMIT_BETWEEN) {
            ms_text_addf(out, " (%s: %s)", rule->form == MS_LIMIT_TIMES ? "times" : "between",
                         ms_exact(rule->number).text);
        }
    }
    ms_text_add(out, separator[0] ? "" : "no limits");
    for (const ms_swept *swept = c->goal->choice.swept; swept; swept = swept->next) {
        if (!ms_starts_with(swept->column, "constraints")) {
            ms_text_add(out, ", ");
            describe_swept(swept, out);
        }
    }
}
