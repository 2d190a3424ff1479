/* The schedulers over all problems. Each problem gives one number, the median of the repeats. */
#include "experiments/stats/friedman.h"
#include "experiments/stats/study_parts.h"

typedef struct summing {
    ms_study *study;
    size_t schedulers;
    double *losses; /* a row for each problem that has the measure */
    size_t rows;
    double *own, *other; /* by row, or by one scheduler's runs */
    double *mean_ranks;
    ms_contrast **signed_ranks, **post_hocs;
    ms_study_run *runs; /* one scheduler's */
} summing;

static void tally_scheduler(const summing *s, size_t index) {
    ms_study_scheduler *scheduler = &s->study->schedulers[index];
    size_t count = 0;
    for (size_t p = 0; p < s->study->plan->problem_count; p++) {
        const ms_study_problem *problem = &s->study->problems[p];
        for (size_t i = 0; i < problem->plan->repeats; i++) {
            s->runs[count++] = problem->entries[index].runs[i];
            scheduler->outside += problem->entries[index].runs[i].outside;
        }
    }
    const ms_run_tally tally = ms_tally_runs(s->runs, count, s->own);
    memcpy(scheduler->outcomes, tally.outcomes, sizeof tally.outcomes);
    scheduler->points = tally.points;
    scheduler->evaluations = tally.evaluations;
    scheduler->seconds = tally.seconds;
    scheduler->threads = tally.threads;
}

static void gather(summing *s, ms_measure measure) {
    s->rows = 0;
    for (size_t p = 0; p < s->study->plan->problem_count; p++) {
        const ms_study_entry *entries = s->study->problems[p].entries;
        if (isnan(entries[0].summary[measure].median)) {
            continue;
        }
        for (size_t i = 0; i < s->schedulers; i++) {
            s->losses[s->rows * s->schedulers + i] =
                ms_as_loss(measure, entries[i].summary[measure].median);
            s->study->schedulers[i]
                .standing[measure]
                .verdicts[entries[i].contrast[measure].verdict]++;
        }
        s->rows++;
    }
}

static ms_numbers column(const summing *s, size_t index, double *room) {
    for (size_t row = 0; row < s->rows; row++) {
        room[row] = s->losses[row * s->schedulers + index];
    }
    return (ms_numbers){room, s->rows};
}

static mosched_status contrast_with_baseline(const summing *s, size_t index,
                                             const ms_friedman *friedman, mosched_error *error) {
    const size_t baseline = s->study->baseline;
    const ms_numbers own = column(s, index, s->own);
    const ms_numbers other = column(s, baseline, s->other);
    double ahead = 0;
    for (size_t row = 0; row < s->rows; row++) {
        ahead += (1 - MS_ORDER(own.values[row], other.values[row])) / 2.0;
    }
    ms_rank_test test;
    MS_TRY(ms_signed_rank_test(own, other, &test, error));
    *s->signed_ranks[index] = (ms_contrast){MS_METHOD_SIGNED_RANK, test.p, NAN,
                                            ahead / (double)s->rows, ms_verdict_of(test.direction)};
    *s->post_hocs[index] =
        (ms_contrast){MS_METHOD_MEAN_RANKS,
                      ms_friedman_post_hoc(friedman, s->mean_ranks[index], s->mean_ranks[baseline]),
                      NAN, ahead / (double)s->rows,
                      /* A post-hoc test counts only after Friedman's has found a difference. */
                      ms_verdict_of(friedman->p <= s->study->settings.alpha
                                        ? MS_ORDER(s->mean_ranks[index], s->mean_ranks[baseline])
                                        : 0)};
    return MOSCHED_OK;
}

static mosched_status stand(summing *s, ms_measure measure, mosched_error *error) {
    ms_study *study = s->study;
    gather(s, measure);
    ms_friedman friedman;
    MS_TRY(ms_friedman_test((ms_blocks){s->losses, s->rows, s->schedulers}, s->mean_ranks,
                            &friedman, error));
    const bool is_tested = s->rows > 1 && s->schedulers > 1;
    study->friedman[measure] =
        (ms_omnibus){s->rows, is_tested ? friedman.statistic : NAN, is_tested ? friedman.p : NAN};
    for (size_t i = 0; i < s->schedulers; i++) {
        ms_standing *standing = &study->schedulers[i].standing[measure];
        standing->median = ms_as_loss(measure, ms_median_of(s->own, column(s, i, s->own).count));
        standing->mean_rank = s->mean_ranks[i];
        standing->signed_rank = standing->post_hoc = MS_NO_CONTRAST;
        s->signed_ranks[i] = &standing->signed_rank;
        s->post_hocs[i] = &standing->post_hoc;
        if (is_tested && i != study->baseline) {
            MS_TRY(contrast_with_baseline(s, i, &friedman, error));
        }
    }
    MS_TRY(ms_judge_family(s->signed_ranks, s->schedulers, study->settings.alpha, error));
    return ms_judge_family(s->post_hocs, s->schedulers, study->settings.alpha, error);
}

mosched_status ms_study_sum_up(ms_study *study, mosched_error *error) {
    const ms_plan *plan = study->plan;
    const size_t each = plan->run_count / plan->scheduler_count;
    ms_arena arena = {0};
    summing s = {.study = study,
                 .schedulers = plan->scheduler_count,
                 .losses = MS_NEW(&arena, double, plan->problem_count * plan->scheduler_count),
                 .own = MS_NEW(&arena, double, each),
                 .other = MS_NEW(&arena, double, each),
                 .mean_ranks = MS_NEW(&arena, double, plan->scheduler_count),
                 .signed_ranks = MS_NEW(&arena, ms_contrast *, plan->scheduler_count),
                 .post_hocs = MS_NEW(&arena, ms_contrast *, plan->scheduler_count),
                 .runs = MS_NEW(&arena, ms_study_run, each)};
    mosched_status status = arena.failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
    for (size_t i = 0; status == MOSCHED_OK && i < plan->scheduler_count; i++) {
        tally_scheduler(&s, i);
    }
    for (ms_measure measure = 0; status == MOSCHED_OK && measure < MS_MEASURE_COUNT; measure++) {
        status = stand(&s, measure, error);
    }
    ms_arena_free(&arena);
    return status;
}
