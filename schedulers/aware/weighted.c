/* A greedy list scheduler, swept over its weights. Each evaluation is one schedule: tasks go by
 * upward rank to the node and level with the least weighted sum of energy, hazard, cost, finish and
 * lateness against a target makespan. It takes O(e + v (p + t l)) for t node types.
 *
 * The weights are drawn at random over several orders of magnitude. The schedules are those that
 * seed the genetic searches, so this shows what those add. */
#include "schedulers/builtins.h"
#include "schedulers/search/seeding.h"
#include "schedulers/toolkit/list_run.h"

enum { USUAL_SCHEDULES = 1000, BATCH_PER_THREAD = 4, ARCHIVE_PER_POINT = 4 };

/* One schedule of a batch, and the means to make it. */
typedef struct slot {
    ms_listing listing;
    mosched_evaluator *evaluator;
    const mosched_step *plan; /* NULL if time ran out first */
    const mosched_metrics *metrics;
} slot;

typedef struct sweep {
    mosched_run *run;
    slot *slots;
    size_t slot_count;
    mosched_metrics heft;
    mosched_archive *archive;
} sweep;

static void fill_slot(const sweep *s, slot *into, uint64_t index) {
    into->plan = NULL;
    if (index == 0 || mosched_effort_left(mosched_run_effort(s->run))) {
        mosched_random random = mosched_random_derived(mosched_run_seed(s->run), 0, index);
        into->plan = ms_seed_plan(&into->listing, &s->heft, (size_t)index, &random);
        into->metrics = mosched_evaluate_plan(into->evaluator, into->plan);
    }
}

/* Offers in the order of the index, so that the threads change nothing. */
static mosched_status run_batch(const sweep *s, uint64_t first, size_t count,
                                mosched_error *error) {
#pragma omp parallel for schedule(dynamic) num_threads((int)mosched_run_threads(s->run))
    for (size_t i = 0; i < count; i++) {
        fill_slot(s, &s->slots[i], first + i);
    }
    for (size_t i = 0; i < count; i++) {
        if (s->slots[i].plan) {
            MS_TRY(mosched_archive_offer(s->archive, s->slots[i].plan, s->slots[i].metrics, error));
            mosched_effort_spend(mosched_run_effort(s->run), 1);
        }
    }
    return MOSCHED_OK;
}

static mosched_status run_sweep(sweep *s, mosched_error *error) {
    const mosched_problem *problem = mosched_run_problem(s->run);
    for (size_t i = 0; i < s->slot_count; i++) {
        MS_TRY(ms_listing_init(&s->slots[i].listing, problem, error));
        MS_TRY(mosched_evaluator_create(problem, &s->slots[i].evaluator, error));
    }
    MS_TRY(mosched_archive_create(problem, ARCHIVE_PER_POINT * mosched_run_points(s->run),
                                  &s->archive, error));
    s->heft =
        *mosched_evaluate_plan(s->slots->evaluator, ms_list_earliest_finish(&s->slots->listing));
    for (uint64_t first = 0, left = 1; left;
         left = mosched_effort_left(mosched_run_effort(s->run))) {
        const size_t count = left < s->slot_count ? (size_t)left : s->slot_count;
        MS_TRY(run_batch(s, first, count, error));
        first += count;
    }
    return mosched_run_propose_archive(s->run, s->archive, error);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    const size_t threads = mosched_run_threads(run);
    sweep s = {.run = run, .slot_count = threads > 1 ? BATCH_PER_THREAD * threads : 1};
    s.slots = MS_RUN_NEW(run, slot, s.slot_count);
    const mosched_status status = s.slots ? run_sweep(&s, error) : MS_NO_MEMORY(error);
    for (size_t i = 0; s.slots && i < s.slot_count; i++) {
        mosched_evaluator_free(s.slots[i].evaluator);
        ms_listing_free(&s.slots[i].listing);
    }
    mosched_archive_free(s.archive);
    return status;
}

const mosched_scheduler ms_weighted = {
    .descriptor = {MOSCHED_SCHEDULER("weighted", MOSCHED_FEATURE_GRAPHS | MOSCHED_FEATURE_SEARCH),
                   .summary = "greedy schedules over many weights; a front within the limits"},
    .schedule = schedule,
    .evaluations = USUAL_SCHEDULES,
};
