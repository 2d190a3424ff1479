/* A gene from 0 to 1 spans each option's range. The errors are rugged, since a few bursts of long
 * jobs weigh much. So children are blends of their parents, which evens out what one got by luck.
 */
#include "workloads/predictors/tuning.h"

#include "core/base/draws.h"
#include "core/model/options.h"
#include "core/pareto/effort.h"
#include "core/pareto/evolution.h"
#include "workloads/predictors/scoring.h"

#define FOUNDER_STEP 0.2 /* of a range */
#define CHILD_STEP 0.1
#define MUTATED 0.3   /* the share of a child's genes */
#define NO_ERROR 1e-9 /* s; keeps the logarithm finite */

enum { POPULATION = 16 };

typedef struct candidate {
    mosched_error error; /* its status is MOSCHED_OK if every lesson was scored */
    double genes[];      /* by option */
} candidate;

typedef struct tuner {
    const ms_tuning *tuning;
    const mosched_options *start;
    size_t gene_count;
    double **predictions; /* by worker */
    mosched_effort effort;
    candidate *best; /* or the first to fail */
} tuner;

bool ms_is_tunable(const mosched_option *option) {
    return option->type != MOSCHED_OPTION_FLAG && option->type != MOSCHED_OPTION_CHOICE &&
           ms_option_is_number(option->type) && isfinite(ms_option_high(option) - option->low) &&
           option->high > option->low;
}

size_t ms_lesson_size(ms_lesson lesson) {
    size_t size = 0;
    for (size_t job = 0; job < lesson.log->jobs.count; job++) {
        size += ms_logged_end_as_cut(lesson.log, job) <= lesson.until;
    }
    return size;
}

static double gene_of(const mosched_options *options, size_t index) {
    const mosched_option *option = &options->descriptor->options[index];
    const double value = mosched_options_number(options, option->name, NAN);
    return isnan(value) ? 0.5 : (value - option->low) / (option->high - option->low);
}

/* Values are rounded to a hundredth of the range or finer, so that they can be quoted. */
static ms_digits value_of(const mosched_option *option, double gene) {
    const double range = option->high - option->low;
    double steps = 1;
    while (option->type != MOSCHED_OPTION_INTEGER && steps * range < 100) {
        steps *= 10;
    }
    const double value = round((option->low + gene * range) * steps) / steps;
    return ms_exact(ms_min(ms_max(value, option->low), option->high));
}

static mosched_status express(const tuner *t, const double *genes, mosched_options *options,
                              mosched_error *error) {
    for (size_t i = 0; i < t->gene_count; i++) {
        const mosched_option *option = &options->descriptor->options[i];
        if (t->tuning->tunes[i] && genes[i] != gene_of(t->start, i)) {
            MS_TRY(
                mosched_options_set(options, option->name, value_of(option, genes[i]).text, error));
        }
    }
    return MOSCHED_OK;
}

/* Adds the logarithm of its error. */
static mosched_status study(ms_lesson lesson, const mosched_options *options, double *predictions,
                            double *sum, mosched_error *error) {
    const mosched_log *log = lesson.log;
    ms_errors errors = {0};
    size_t count = log->jobs.count;
    while (count && log->jobs.items[count - 1].submit > lesson.until) {
        count--;
    }
    MS_TRY(ms_predict_first(log, options, count, NULL, predictions, error));
    for (size_t job = 0; job < count; job++) {
        if (ms_logged_end_as_cut(log, job) <= lesson.until) {
            ms_errors_add(&errors, predictions[job], ms_runtime_as_cut(log, job));
        }
    }
    *sum += ms_log(errors.absolute + NO_ERROR);
    return MOSCHED_OK;
}

static ms_score score(const tuner *t, const ms_birth *birth) {
    candidate *c = birth->genome;
    mosched_options *options = NULL;
    ms_score result = {0};
    mosched_status status = ms_options_copy(t->start, &options, &c->error);
    if (status == MOSCHED_OK) {
        status = express(t, c->genes, options, &c->error);
    }
    for (size_t i = 0; i < t->tuning->lesson_count && status == MOSCHED_OK; i++) {
        status = study(t->tuning->lessons[i], options, t->predictions[birth->worker],
                       &result.objective[0], &c->error);
    }
    mosched_options_free(options);
    c->error.status = status;
    result.violation =
        status == MOSCHED_OK ? 0 : -1; /* a failure comes first, and ends the search */
    return result;
}

static double moved(double gene, double step, mosched_random *random) {
    return ms_min(ms_max(gene + step * ms_bell(random), 0), 1);
}

/* The first founder is the start itself, so that tuning never ends with worse. */
static ms_score found(void *context, size_t index, ms_birth *birth) {
    const tuner *t = context;
    candidate *c = birth->genome;
    for (size_t i = 0; i < t->gene_count; i++) {
        const double gene = t->tuning->tunes[i] ? gene_of(t->start, i) : 0;
        c->genes[i] = index ? moved(gene, FOUNDER_STEP, &birth->random) : gene;
    }
    return score(t, birth);
}

static ms_score breed(void *context, const void *mother, const void *father, ms_birth *birth) {
    const tuner *t = context;
    candidate *c = birth->genome;
    const size_t surely = ms_below(&birth->random, t->gene_count);
    for (size_t i = 0; i < t->gene_count; i++) {
        const double from = ((const candidate *)mother)->genes[i];
        const double to = ((const candidate *)father)->genes[i];
        const double blend = from + ms_between(&birth->random, 0, 1) * (to - from);
        const bool mutates = i == surely || ms_chance(&birth->random, MUTATED);
        c->genes[i] = mutates ? moved(blend, CHILD_STEP, &birth->random) : blend;
    }
    return score(t, birth);
}

static size_t genome_bytes(const tuner *t) {
    return sizeof(candidate) + t->gene_count * sizeof(double);
}

static void survive(void *context, ms_pool *pool) {
    tuner *t = context;
    (void)ms_pool_keep_distinct(pool);
    for (size_t i = 0; i < pool->living; i++) {
        pool->members[i].rank = i;
    }
    memcpy(t->best, pool->members[0].solution, genome_bytes(t));
    if (t->best->error.status != MOSCHED_OK) {
        t->effort.allowed = 0;
    }
}

static mosched_status evolve(tuner *t, ms_arena *arena, mosched_error *error) {
    const ms_tuning *tuning = t->tuning;
    const size_t threads = ms_min_size(tuning->threads, POPULATION);
    size_t most_jobs = 0;
    for (size_t i = 0; i < tuning->lesson_count; i++) {
        const size_t jobs = tuning->lessons[i].log->jobs.count;
        most_jobs = jobs > most_jobs ? jobs : most_jobs;
    }
    t->best = ms_arena_alloc(arena, 1, genome_bytes(t));
    t->predictions = MS_NEW(arena, double *, threads);
    for (size_t i = 0; i < threads && !arena->failed; i++) {
        t->predictions[i] = MS_ROOM(arena, double, most_jobs);
    }
    const ms_evolution evolution = {.species = {t, genome_bytes(t), found, .breed = breed},
                                    .selection = {.context = t, .survive = survive},
                                    .population = POPULATION,
                                    .objectives = 1,
                                    .threads = threads,
                                    .seed = tuning->seed,
                                    .effort = &t->effort};
    MS_TRY(arena->failed ? MS_NO_MEMORY(error) : ms_evolve(&evolution, error));
    const mosched_error *failure = &t->best->error;
    return failure->status ? MS_FAIL(error, failure->status, MS_NOWHERE, "%s", failure->message)
                           : MOSCHED_OK;
}

mosched_status ms_tune_predictor(mosched_options *predictor, const ms_tuning *tuning,
                                 mosched_error *error) {
    ms_arena arena = {0};
    tuner t = {.tuning = tuning,
               .start = predictor,
               .gene_count = predictor->descriptor->option_count,
               .effort = ms_effort_start(tuning->evaluations, INFINITY, tuning->progress)};
    mosched_status status = evolve(&t, &arena, error);
    if (status == MOSCHED_OK) {
        status = express(&t, t.best->genes, predictor, error);
    }
    ms_arena_free(&arena);
    return status;
}
