/* The order of a study's steps, and how they share the threads. */
#include <stdio.h>
#include <stdlib.h>

#include "core/base/math.h"
#include "experiments/stats/study_parts.h"

enum {
    FEWEST_IN_PARALLEL = 8, /* fewer problems take turns, and their runs share the threads */
    MOST_COVERED = 32,      /* schedulers, for the coverage of all pairs */
    PROBLEMS_AT_ONCE = 256
};

const ms_measure_kind MS_MEASURES[MS_MEASURE_COUNT] = {
    [MS_MEASURE_HYPERVOLUME] = {"hypervolume", "Hypervolume", true},
    [MS_MEASURE_IGD] = {"igd", "IGD", false},
    [MS_MEASURE_IGD_PLUS] = {"igd_plus", "IGD+", false},
    [MS_MEASURE_EPSILON] = {"epsilon", "Additive epsilon", false},
    [MS_MEASURE_SLR] = {"slr", "Schedule length ratio", false},
    [MS_MEASURE_SPEEDUP] = {"speedup", "Speedup", true},
};

const double MS_OTHER_REFERENCE_POINTS[MS_OTHER_REFERENCES] = {1.01, 2};

const char *ms_outcome_name(ms_outcome outcome) {
    static const char *const NAMES[MS_OUTCOME_COUNT] = {"front", "empty", "failed", "absent"};
    return NAMES[outcome];
}

mosched_status ms_study_each(size_t count, ms_study_step *step, void *context,
                             mosched_error *error) {
    size_t first_failure = MS_NONE;
    mosched_status status = MOSCHED_OK;
#pragma omp parallel for schedule(dynamic) if (count >= FEWEST_IN_PARALLEL)
    for (size_t i = 0; i < count; i++) {
        mosched_error own;
        const mosched_status result = step(context, i, &own);
        if (result != MOSCHED_OK) {
#pragma omp critical(ms_study_failure)
            if (i < first_failure) {
                first_failure = i;
                status = MS_FAIL(error, result, MS_NOWHERE, "%s", own.message);
            }
        }
    }
    return status;
}

void *ms_study_keep(ms_study *study, size_t count, size_t size) {
    void *memory = NULL;
#pragma omp critical(ms_study_memory)
    memory = ms_arena_alloc(&study->arena, count, size);
    return memory;
}

void ms_study_warn(ms_study *study, const char *format, ...) {
    char sentence[MOSCHED_MESSAGE_SIZE];
    const ms_locale locale = ms_locale_enter();
    va_list values;
    va_start(values, format);
    (void)vsnprintf(sentence, sizeof sentence, format, values);
    va_end(values);
    ms_locale_leave(locale);
    ms_make_printable(sentence);
    const char *kept = ms_arena_string(&study->arena, sentence, strlen(sentence));
    study->arena.failed = !kept || !MS_PUSH(study->warnings, kept) || study->arena.failed;
}

/* Some problems in a row. Their coverage is added up afterwards, in order, so that the sum's last
 * digit does not depend on the threads. */
typedef struct batch {
    ms_study *study;
    const ms_study_visitor *visitor;
    size_t first, pairs;
    double *coverage;
} batch;

static mosched_status take_steps(ms_problem_work *work, const ms_study_visitor *visitor,
                                 mosched_error *error) {
    MS_TRY(ms_study_load(work, error));
    MS_TRY(ms_study_level_points(work, error));
    MS_TRY(ms_study_pool(work, error));
    MS_TRY(ms_study_measure(work, error));
    MS_TRY(ms_study_level_measures(work, error));
    MS_TRY(ms_study_trace(work, error));
    MS_TRY(ms_study_contrast(work, error));
    mosched_status status = MOSCHED_OK;
    if (visitor) {
#pragma omp critical(ms_study_visit)
        status = visitor->visit(visitor->context, work->study, work->problem, work->stored, error);
    }
    return status;
}

static mosched_status study_problem(void *context, size_t index, mosched_error *error) {
    const batch *b = context;
    const ms_plan *plan = b->study->plan;
    const ms_plan_problem *planned = &plan->problems[b->first + index];
    ms_problem_work work = {.study = b->study,
                            .problem = &b->study->problems[b->first + index],
                            .planned = &plan->runs[planned->first_run],
                            .runs = &b->study->runs[planned->first_run],
                            .count = ms_runs_of_problem(plan, planned),
                            .schedulers = plan->scheduler_count,
                            .repeats = planned->repeats,
                            .objectives = planned->objective_count,
                            .coverage = b->pairs ? &b->coverage[index * b->pairs] : NULL};
    const mosched_status status = take_steps(&work, b->visitor, error);
    ms_study_unload(&work);
    return status;
}

static mosched_status study_problems(ms_study *study, const ms_study_visitor *visitor,
                                     mosched_error *error) {
    const size_t problems = study->plan->problem_count;
    const size_t schedulers = study->plan->scheduler_count;
    batch b = {study, visitor, 0, schedulers <= MOST_COVERED ? schedulers * schedulers : 0, NULL};
    b.coverage = MS_NEW(&study->arena, double, ms_min_size(problems, PROBLEMS_AT_ONCE) * b.pairs);
    study->coverage = b.pairs ? MS_NEW(&study->arena, double, b.pairs) : NULL;
    if (study->arena.failed) {
        return MS_NO_MEMORY(error);
    }
    for (; b.first < problems; b.first += PROBLEMS_AT_ONCE) {
        const size_t count = ms_min_size(problems - b.first, PROBLEMS_AT_ONCE);
        MS_TRY(ms_study_each(count, study_problem, &b, error));
        for (size_t i = 0; i < count * b.pairs; i++) {
            study->coverage[i % b.pairs] += b.coverage[i];
        }
    }
    for (size_t i = 0; i < b.pairs; i++) {
        study->coverage[i] /= (double)problems;
    }
    return MOSCHED_OK;
}

static mosched_status check_settings(const ms_study_settings *settings, mosched_error *error) {
    if (!(settings->alpha > 0 && settings->alpha < 1)) {
        return MS_BAD(error, MS_NOWHERE, "the significance level must be above 0 and below 1");
    }
    if (!(settings->reference_point >= 1 && settings->reference_point <= 1000)) {
        return MS_BAD(error, MS_NOWHERE,
                      "the reference point must be from 1, which is the nadir, to 1000");
    }
    return settings->reference_size > 0
               ? MOSCHED_OK
               : MS_BAD(error, MS_NOWHERE, "the reference set needs at least one point");
}

static mosched_status lay_out(ms_study *study, mosched_error *error) {
    const ms_plan *plan = study->plan;
    if (plan->run_count == 0) {
        return MS_BAD(error, ((ms_place){plan->home, 0}), "there is no run to analyse");
    }
    study->runs = MS_NEW(&study->arena, ms_study_run, plan->run_count);
    study->problems = MS_NEW(&study->arena, ms_study_problem, plan->problem_count);
    study->schedulers = MS_NEW(&study->arena, ms_study_scheduler, plan->scheduler_count);
    ms_study_entry *entries =
        MS_NEW(&study->arena, ms_study_entry, plan->problem_count * plan->scheduler_count);
    if (study->arena.failed) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < plan->problem_count; i++) {
        study->problems[i].plan = &plan->problems[i];
        study->problems[i].entries = &entries[i * plan->scheduler_count];
    }
    for (size_t i = 0; i < plan->scheduler_count; i++) {
        study->schedulers[i].plan = &plan->schedulers[i];
    }
    return MOSCHED_OK;
}

mosched_status ms_study_make(const ms_plan *plan, const ms_study_settings *settings,
                             const ms_study_visitor *visitor, ms_study *study,
                             mosched_error *error) {
    *study = (ms_study){.plan = plan, .settings = *settings};
    MS_TRY(check_settings(settings, error));
    MS_TRY(lay_out(study, error));
    MS_TRY(ms_study_name(study, error));
    MS_TRY(study_problems(study, visitor, error));
    MS_TRY(ms_study_sum_up(study, error));
    MS_TRY(ms_study_count_successes(study, error));
    ms_study_review(study);
    return study->arena.failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

void ms_study_free(ms_study *study) {
    free(study->successes.items);
    free(study->warnings.items);
    ms_arena_free(&study->arena);
    *study = (ms_study){0};
}
