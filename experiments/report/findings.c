#include "experiments/report/findings.h"

#include <stdlib.h>

#include "experiments/report/rounding.h"
#include "game/compromise.h"

mosched_status ms_findings_begin(ms_findings *findings, const ms_plan *plan,
                                 const ms_plan_problem *problem, mosched_error *error) {
    const size_t objectives = problem->objective_count;
    *findings = (ms_findings){.plan = plan,
                              .problem = problem,
                              .series = calloc(plan->scheduler_count, sizeof(ms_series)),
                              .front = {.objectives = objectives}};
    if (!findings->series) {
        return MS_NO_MEMORY(error);
    }
    findings->series_count = plan->scheduler_count;
    for (size_t i = 0; i < findings->series_count; i++) {
        findings->series[i] = (ms_series){.scheduler = &plan->schedulers[i],
                                          .front = {.objectives = objectives, .release = free}};
    }
    return MOSCHED_OK;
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
static ms_found_point *found_point(size_t id, const ms_plan_scheduler *scheduler,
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

bool ms_same_metrics(const mosched_metrics *a, const mosched_metrics *b) {
    for (size_t i = 0; i < MS_METRIC_COUNT; i++) {
        if (a->value[i] != b->value[i] && !(isnan(a->value[i]) && isnan(b->value[i]))) {
            return false;
        }
    }
    return true;
}

static void count_point(ms_series *series, const mosched_metrics *metrics) {
    series->varies =
        series->varies || (series->points && !ms_same_metrics(&series->latest, metrics));
    series->latest = *metrics;
    series->points++;
    for (size_t metric = 0; metric < MS_METRIC_COUNT; metric++) {
        series->sums.value[metric] += metrics->value[metric];
    }
}

mosched_status ms_findings_add(ms_findings *findings, const ms_plan_run *run, const ms_cell *cell,
                               mosched_error *error) {
    ms_series *series = &findings->series[run->scheduler - findings->plan->schedulers];
    series->runs++;
    series->unmet += cell->status == MS_RUN_NOT_FOUND || cell->status == MS_RUN_INFEASIBLE;
    findings->optimal = findings->optimal || cell->status == MS_RUN_OPTIMAL;
    findings->infeasible = findings->infeasible || cell->status == MS_RUN_INFEASIBLE;
    series->failed += cell->status == MS_RUN_FAILED;
    series->evaluations += cell->evaluations;
    series->seconds += cell->seconds;
    for (size_t i = 0; i < cell->point_count; i++) {
        const ms_score score = ms_problem_score(findings->problem, &cell->points[i].metrics,
                                                cell->points[i].violation);
        ms_found_point *point = found_point(run->first_id + i, run->scheduler, &cell->points[i]);
        if (!point) {
            return MS_NO_MEMORY(error);
        }
        count_point(series, &point->metrics);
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
    *frame = ms_frame_around(all.items, all.count, findings->problem->objective_count);
    for (size_t k = 0; k < frame->objectives; k++) {
        ms_spread *spread = &frame->spreads[k];
        if (ms_is_rounding(spread->width, spread->logarithmic ? 1 : spread->low)) {
            spread->width = 0;
        }
    }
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
