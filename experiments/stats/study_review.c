/* The objections that a reviewer would raise. Each is one warning, however many problems it has. */
#include <stdio.h>

#include "experiments/stats/study_parts.h"

typedef struct phrase {
    char text[300];
} phrase;

static phrase some_problems(const ms_study *study, size_t count, const ms_study_problem *example) {
    phrase words;
    if (count == 1) {
        (void)snprintf(words.text, sizeof words.text, "%.200s", example->name);
    } else {
        (void)snprintf(words.text, sizeof words.text, "%zu of %zu problems, such as %.200s", count,
                       study->plan->problem_count, example->name);
    }
    return words;
}

enum { ENOUGH_REPEATS = 10, ENOUGH_PROBLEMS = 6 };

#define NOTABLE_SECONDS 1.0 /* shorter runs differ by the machine's noise */

static void review_outcomes(ms_study *study) {
    static const char *const WHAT[MS_OUTCOME_COUNT] = {
        [MS_OUTCOME_EMPTY] = "found no schedule within the limits",
        [MS_OUTCOME_FAILED] = "failed (runs.csv says why)",
        [MS_OUTCOME_ABSENT] = "are absent (run or merge the other shards)"};
    for (ms_outcome outcome = MS_OUTCOME_ABSENT; outcome > MS_OUTCOME_FRONT; outcome--) {
        const ms_study_scheduler *worst = study->schedulers;
        size_t total = 0;
        for (size_t i = 0; i < study->plan->scheduler_count; i++) {
            const ms_study_scheduler *scheduler = &study->schedulers[i];
            total += scheduler->outcomes[outcome];
            worst = scheduler->outcomes[outcome] > worst->outcomes[outcome] ? scheduler : worst;
        }
        if (total) {
            ms_study_warn(study,
                          "%zu of %zu runs %s, %zu of them of %.200s. They count as the worst in "
                          "every measure.",
                          total, study->plan->run_count, WHAT[outcome], worst->outcomes[outcome],
                          worst->name);
        }
    }
}

static void review_outside(ms_study *study) {
    size_t outside = 0;
    size_t points = 0;
    size_t whole_fronts = 0;
    for (const ms_study_run *run = study->runs; run < study->runs + study->plan->run_count; run++) {
        outside += run->outside;
        points += run->points;
        whole_fronts += run->points && run->outside == run->points;
    }
    if (outside) {
        char whole[64] = "";
        if (whole_fronts) {
            (void)snprintf(whole, sizeof whole, "; in %zu run%s all do", whole_fronts,
                           ms_plural(whole_fronts));
        }
        ms_study_warn(study,
                      "%zu of %zu points lie outside the reference box and add no hypervolume%s. A "
                      "larger reference point takes more of them in.",
                      outside, points, whole);
    }
}

typedef enum effort { EVALUATIONS, SECONDS, THREADS, POINTS, EFFORT_COUNT } effort;

/* The searches with the least and the most of something on a problem. */
typedef struct gap {
    size_t problem, least, most;
    double low, high;
} gap;

/* One schedule takes next to no effort, and everyone knows; so only searches are compared. */
static gap gap_on(const ms_study *study, size_t problem, effort kind) {
    gap found = {problem, 0, 0, INFINITY, 0};
    for (size_t i = 0; i < study->plan->scheduler_count; i++) {
        const ms_study_entry *entry = &study->problems[problem].entries[i];
        const double values[] = {entry->evaluations, entry->seconds, entry->threads, entry->points};
        const bool counts =
            values[kind] > 0 && (study->plan->schedulers[i].searches || kind == POINTS);
        if (counts && values[kind] < found.low) {
            found.low = values[kind];
            found.least = i;
        }
        if (counts && values[kind] > found.high) {
            found.high = values[kind];
            found.most = i;
        }
    }
    return found;
}

static void review_effort(ms_study *study, effort kind) {
    static const struct {
        const char *subject, *unit, *advice;
        double ratio;
    } KINDS[EFFORT_COUNT] = {
        {"The searches' evaluations", "evaluations", "Give them the same `evaluations`.", 1.1},
        {"The searches' times", "s", "Say so, or give them the same `seconds`.", 2},
        {"The searches' threads", "threads", "Their times cannot be compared.", 1},
        {"The sizes of the fronts", "points", "Every indicator favours the larger front.", 2}};
    gap widest = {.low = 1};
    size_t problems = 0;
    for (size_t p = 0; p < study->plan->problem_count; p++) {
        const gap found = gap_on(study, p, kind);
        if (found.high > KINDS[kind].ratio * found.low &&
            (kind != SECONDS || found.high >= NOTABLE_SECONDS)) {
            problems++;
            widest = found.high / found.low > widest.high / widest.low ? found : widest;
        }
    }
    if (problems) {
        ms_study_warn(study,
                      "%s are unequal on %s: %.200s has a median of %s "
                      "%s and %.200s of %s. %s",
                      KINDS[kind].subject,
                      some_problems(study, problems, &study->problems[widest.problem]).text,
                      study->schedulers[widest.most].name, ms_rounded(widest.high, 3).text,
                      KINDS[kind].unit, study->schedulers[widest.least].name,
                      ms_rounded(widest.low, 3).text, KINDS[kind].advice);
    }
}

/* The fewest observations with which a test can be significant after Holm's correction. Its least
 * p is 2 / 2^n for signed ranks, and 2 / C(2n, n) for the rank sum of two samples. */
static size_t fewest_for_significance(const ms_study *study, ms_method method) {
    double p = 2 * ((double)study->plan->scheduler_count - 1);
    size_t count = 0;
    while (p > study->settings.alpha) {
        count++;
        p *= method == MS_METHOD_SIGNED_RANK ? 0.5 : (double)count / (double)(4 * count - 2);
    }
    return count;
}

static void review_repeats(ms_study *study) {
    size_t fewest = MS_NONE;
    ms_method weakest = MS_METHOD_RANK_SUM;
    for (size_t p = 0; p < study->plan->problem_count; p++) {
        const ms_study_problem *problem = &study->problems[p];
        for (size_t i = 0; i < study->plan->scheduler_count; i++) {
            const ms_study_entry *entry = &problem->entries[i];
            const bool ran = entry->outcomes[MS_OUTCOME_FRONT] + entry->outcomes[MS_OUTCOME_EMPTY];
            if (ran && !entry->is_deterministic && problem->plan->repeats < fewest) {
                fewest = problem->plan->repeats;
            }
            if (entry->contrast[MS_MEASURE_HYPERVOLUME].method == MS_METHOD_SIGNED_RANK) {
                weakest = MS_METHOD_SIGNED_RANK;
            }
        }
    }
    const size_t needed = fewest_for_significance(study, weakest);
    const size_t enough = needed > ENOUGH_REPEATS ? needed : ENOUGH_REPEATS;
    if (fewest < enough) {
        ms_study_warn(
            study,
            "%zu repeat%s too few for schedulers that draw random numbers%s. Use at "
            "least %zu; 30 is usual.",
            fewest, fewest == 1 ? " is" : "s are",
            fewest < needed ? ": even runs that never overlap may not differ significantly" : "",
            enough);
    }
}

/* A lone run agrees with itself, so its scheduler passes for deterministic. */
static void review_single_draws(ms_study *study) {
    size_t problems = 0;
    const ms_study_problem *example = NULL;
    for (size_t p = 0; p < study->plan->problem_count; p++) {
        const ms_study_problem *problem = &study->problems[p];
        bool is_drawn = false;
        for (size_t i = 0; problem->plan->repeats == 1 && i < study->plan->scheduler_count; i++) {
            is_drawn = is_drawn || problem->entries[i].runs->met_failures;
        }
        example = is_drawn && !example ? problem : example;
        problems += is_drawn;
    }
    if (example) {
        ms_study_warn(study,
                      "Nodes fail and there is one repeat on %s. Unless the failures are "
                      "recorded, a win or a loss may be luck; use at least %d repeats.",
                      some_problems(study, problems, example).text, ENOUGH_REPEATS);
    }
}

static void review_problems(ms_study *study) {
    const size_t problems = study->plan->problem_count;
    size_t workloads = 1;
    for (size_t p = 1; p < problems; p++) {
        workloads += !ms_same_choice(&study->plan->problems[p].workload,
                                     &study->plan->problems[p - 1].workload);
    }
    const size_t rivals = study->plan->scheduler_count - 1;
    const size_t needed = fewest_for_significance(study, MS_METHOD_SIGNED_RANK);
    if (problems < needed || problems < ENOUGH_PROBLEMS) {
        ms_study_warn(study,
                      "%zu problem%s too few for a claim across problems: with %zu rival%s, the "
                      "signed-rank test needs %zu to be significant at %g, and Friedman's p is "
                      "only approximate.",
                      problems, problems == 1 ? " is" : "s are", rivals, ms_plural(rivals), needed,
                      study->settings.alpha);
    }
    if (problems >= ENOUGH_PROBLEMS && workloads < problems) {
        ms_study_warn(study,
                      "The %zu problems share %zu workload%s. The tests across problems take them "
                      "as independent, so their p-values may be too small.",
                      problems, workloads, ms_plural(workloads));
    }
}

/* Names the reference point that changes the most. */
static void review_first_places(ms_study *study) {
    size_t flips[MS_OTHER_REFERENCES] = {0};
    size_t worst = 0;
    for (size_t which = 0; which < MS_OTHER_REFERENCES; which++) {
        for (size_t p = 0; p < study->plan->problem_count; p++) {
            flips[which] += study->problems[p].flips[which];
        }
        worst = flips[which] > flips[worst] ? which : worst;
    }
    if (flips[worst]) {
        const ms_study_problem *example = study->problems;
        while (!example->flips[worst]) {
            example++;
        }
        ms_study_warn(study,
                      "The best median hypervolume goes to another scheduler if the reference "
                      "point is %g in place of %g, on %s.",
                      MS_OTHER_REFERENCE_POINTS[worst], study->settings.reference_point,
                      some_problems(study, flips[worst], example).text);
    }
}

/* True if it warned. */
static bool review_mean_ranks(ms_study *study, size_t which) {
    const size_t count = study->plan->scheduler_count;
    double *sums = MS_NEW(&study->arena, double, count);
    for (size_t i = 0; sums && i < study->plan->problem_count * count; i++) {
        sums[i % count] += study->problems[i / count].entries[i % count].other_rank[which];
    }
    for (size_t i = 0; sums && i < count * count; i++) {
        const ms_study_scheduler *a = &study->schedulers[i / count];
        const ms_study_scheduler *b = &study->schedulers[i % count];
        if (sums[i / count] > sums[i % count] &&
            a->standing[MS_MEASURE_HYPERVOLUME].mean_rank <
                b->standing[MS_MEASURE_HYPERVOLUME].mean_rank) {
            ms_study_warn(study,
                          "The ranking by hypervolume flips with the reference point: %.200s is "
                          "ahead of %.200s at %g, and behind it at %g.",
                          a->name, b->name, study->settings.reference_point,
                          MS_OTHER_REFERENCE_POINTS[which]);
            return true;
        }
    }
    return false;
}

void ms_study_review(ms_study *study) {
    review_outcomes(study);
    review_outside(study);
    review_repeats(study);
    if (study->plan->scheduler_count == 1) {
        ms_study_warn(study, "There is one scheduler, so it is measured against its own best.");
        return;
    }
    review_single_draws(study);
    review_problems(study);
    for (effort kind = 0; kind < EFFORT_COUNT; kind++) {
        review_effort(study, kind);
    }
    review_first_places(study);
    size_t which = 0;
    while (which < MS_OTHER_REFERENCES && !review_mean_ranks(study, which)) {
        which++;
    }
}
