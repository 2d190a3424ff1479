/* Logistic regression, trained by AdaGrad as jobs end. A job belongs to several families, from the
 * whole machine's jobs down to its user's identical requests. The inputs are each family's record:
 * its share of failures, how its last jobs ended and how long ago, and how many have yet to end.
 * The weights are shared by all families of a kind, so what was learned from one user serves the
 * next.
 *
 * The model is ours, not that of "Predicting job failures in AuverGrid". A job takes O(log u), with
 * u jobs unfinished. */
#include "workloads/logs/failure_chances.h"

#include "core/base/math.h"
#include "core/base/sort.h"

typedef enum kinship { MACHINE, SHAPE, USER, APPLICATION, REQUEST, TWIN, KINSHIPS } kinship;

/* A family with a short record takes after this wider one. */
static const kinship PARENTS[KINSHIPS] = {
    [SHAPE] = MACHINE, [USER] = MACHINE, [APPLICATION] = USER, [REQUEST] = USER, [TWIN] = REQUEST};

enum {
    FAMILIES = 1 << 14, /* of a kind; a fixed number, so that a log's length changes nothing */
    PROBES = 4,
    STREAKS = 16, /* up to three outcomes, behind a leading 1 */
    AGES = 6,
    CROWDS = 4,
    WIDTHS = 32,
    ESTIMATES = 32,
    /* Where each kinship's weights lie. */
    SHARE_AT = 0,
    STREAK_AT = 1,
    CROWD_AT = STREAK_AT + STREAKS * AGES,
    KIN_WEIGHTS = CROWD_AT + CROWDS * 3,
    WIDTH_AT = KINSHIPS * KIN_WEIGHTS,
    ESTIMATE_AT = WIDTH_AT + WIDTHS,
    WEIGHTS = ESTIMATE_AT + ESTIMATES,
    FLAGS = 2 * KINSHIPS + 2
};

#define MEMORY 0.97     /* what is left of a family's record after each further job */
#define PRIOR_JOBS 2.0  /* the weight of the wider family's share */
#define FIRST_SHARE 0.2 /* of the machine's jobs, before any has ended */
#define DOUBT 0.005     /* keeps a spotless record's log-odds finite */
#define FLAG_STEP 0.1
#define SHARE_STEP 0.03
#define FIRST_SQUARES 1.0 /* damps a weight's first steps */
#define MOST_LOG_ODDS 12.0

typedef struct family {
    uint64_t key;
    double last_end;
    double ended, failed;               /* both fade */
    uint32_t first_member, last_member; /* from 1; 0 if the place is empty */
    uint32_t unfinished;
    uint32_t streak;
} family;

typedef struct weight {
    double value, squares;
} weight;

/* What was seen at a job's submission, kept to learn from at its end. */
typedef struct sighting {
    float log_odds[KINSHIPS];
    uint16_t places[KINSHIPS]; /* of its families */
    uint16_t flags[FLAGS];     /* the weights whose input is 1 */
    struct sighting *next_spare;
} sighting;

typedef struct learner {
    const ms_logged_job *jobs;
    uint64_t *label_keys[MS_JOB_LABELS];
    family *families[KINSHIPS];
    weight weights[WEIGHTS];
} learner;

static uint64_t mix(uint64_t key, uint64_t more) {
    key = (key ^ more) * 0x9E3779B97F4A7C15U + 1;
    return key ^ key >> 29U;
}

static uint64_t key_of_number(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return isnan(number) ? 1 : bits ^ bits >> 32U;
}

/* By the text, since a label's number may depend on later jobs. */
static uint64_t *keys_of_labels(const ms_names *names, ms_arena *arena) {
    uint64_t *keys = MS_NEW(arena, uint64_t, ms_names_count(names));
    for (size_t i = 0; keys && i < ms_names_count(names); i++) {
        for (const char *c = ms_names_get(names, i); *c; c++) {
            keys[i] = mix(keys[i], (unsigned char)*c);
        }
    }
    return keys;
}

static uint64_t with_label(const learner *l, uint64_t key, const ms_logged_job *job,
                           mosched_job_label label) {
    return mix(key,
               job->labels[label] == MS_NO_LABEL ? 0 : l->label_keys[label][job->labels[label]]);
}

/* The number of binary digits, up to 31; 0 for NaN. */
static size_t magnitude(double number) {
    return number >= 1 ? 64 - (size_t)__builtin_clzll((uint64_t)ms_min(number, 0x1p30)) : 0;
}

static void name_families(const learner *l, const ms_logged_job *job, uint64_t keys[KINSHIPS]) {
    const uint64_t queue =
        with_label(l, with_label(l, 0, job, MOSCHED_JOB_QUEUE), job, MOSCHED_JOB_PARTITION);
    keys[MACHINE] = 0;
    keys[SHAPE] = mix(mix(queue, magnitude(job->width)), magnitude(job->estimate));
    keys[USER] = with_label(l, 0, job, MOSCHED_JOB_USER);
    keys[APPLICATION] = job->labels[MOSCHED_JOB_APPLICATION] == MS_NO_LABEL
                            ? mix(keys[USER], job->width)
                            : with_label(l, keys[USER], job, MOSCHED_JOB_APPLICATION);
    keys[REQUEST] = mix(keys[USER], key_of_number(job->estimate));
    keys[TWIN] = mix(mix(mix(mix(keys[REQUEST], job->width), queue), keys[APPLICATION]),
                     key_of_number(job->memory));
}

/* A new family takes the place of the one that has been quiet longest. */
static family *find_family(family *families, uint64_t key, size_t job) {
    family *first = families + key % (FAMILIES / PROBES) * PROBES;
    family *quietest = first;
    for (family *f = first; f < first + PROBES; f++) {
        if (f->key == key && f->last_member) {
            return f;
        }
        quietest = f->last_member < quietest->last_member ? f : quietest;
    }
    *quietest = (family){.key = key, .first_member = (uint32_t)job + 1, .streak = 1};
    return quietest;
}

static size_t age_class(double seconds) {
    return (size_t)(seconds > 60) + (seconds > 600) + (seconds > 3600) + (seconds > 6 * 3600) +
           (seconds > 48 * 3600);
}

/* Within 0.01 of the logarithm, which is enough for an input and several times as fast. It bends
 * between powers of two, where the straight ms_rough_log2 of `similar-jobs` is off by up to 0.06.
 */
static double rough_log(double x) {
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    const double fraction = (double)(int64_t)(bits << 12U >> 12U) * 0x1p-52;
    return M_LN2 * ((int)(bits >> 52U) - 1023 + fraction * (4 - fraction) / 3);
}

static void look_at(const learner *l, size_t number, sighting *s) {
    const ms_logged_job *job = &l->jobs[number];
    double shares[KINSHIPS] = {[MACHINE] = FIRST_SHARE};
    uint16_t *flag = s->flags;
    uint64_t keys[KINSHIPS];
    name_families(l, job, keys);
    for (kinship kin = 0; kin < KINSHIPS; kin++) {
        family *f = find_family(l->families[kin], keys[kin], number);
        s->places[kin] = (uint16_t)(f - l->families[kin]);
        const size_t base = (size_t)kin * KIN_WEIGHTS;
        const size_t age = f->streak == 1 ? 0 : age_class(job->submit - f->last_end);
        const size_t crowd =
            (size_t)(f->unfinished > 0) + (f->unfinished > 2) + (f->unfinished > 15);
        const size_t last = f->streak == 1 ? 2 : f->streak & 1U;
        shares[kin] = (f->failed + PRIOR_JOBS * shares[PARENTS[kin]]) / (f->ended + PRIOR_JOBS);
        s->log_odds[kin] = (float)rough_log((shares[kin] + DOUBT) / (1 - shares[kin] + DOUBT));
        *flag++ = (uint16_t)(base + STREAK_AT + (size_t)f->streak * AGES + age);
        *flag++ = (uint16_t)(base + CROWD_AT + crowd * 3 + last);
        f->unfinished++;
        f->last_member = (uint32_t)number + 1;
    }
    *flag++ = (uint16_t)(WIDTH_AT + magnitude(job->width));
    *flag = (uint16_t)(ESTIMATE_AT + magnitude(job->estimate));
}

static double chance_of(const learner *l, const sighting *s) {
    double sum = 0;
    for (size_t kin = 0; kin < KINSHIPS; kin++) {
        sum += l->weights[kin * KIN_WEIGHTS + SHARE_AT].value * s->log_odds[kin];
    }
    for (size_t i = 0; i < FLAGS; i++) {
        sum += l->weights[s->flags[i]].value;
    }
    return 1 / (1 + ms_exp(-ms_max(ms_min(sum, MOST_LOG_ODDS), -MOST_LOG_ODDS)));
}

static void nudge(weight *w, double step, double gradient) {
    w->squares += gradient * gradient;
    w->value += step * gradient / sqrt(w->squares + FIRST_SQUARES);
}

static void learn(learner *l, const sighting *s, bool failed) {
    /* With today's weights, or a thousand jobs that were submitted together would all correct the
     * same mistake. */
    const double miss = failed - chance_of(l, s);
    for (size_t kin = 0; kin < KINSHIPS; kin++) {
        nudge(&l->weights[kin * KIN_WEIGHTS + SHARE_AT], SHARE_STEP, miss * s->log_odds[kin]);
    }
    for (size_t i = 0; i < FLAGS; i++) {
        nudge(&l->weights[s->flags[i]], FLAG_STEP, miss);
    }
}

static void note_end(learner *l, const sighting *s, size_t number, ms_outcome_set failures) {
    const ms_logged_job *job = &l->jobs[number];
    const bool is_known = job->outcome != MOSCHED_JOB_UNKNOWN;
    const bool failed = ms_has_failed(job, failures);
    if (is_known) {
        learn(l, s, failed);
    }
    for (size_t kin = 0; kin < KINSHIPS; kin++) {
        family *f = &l->families[kin][s->places[kin]];
        if (f->first_member > number + 1) { /* another family has taken its place */
            continue;
        }
        f->unfinished--;
        if (is_known) {
            const uint32_t streak = f->streak << 1U | failed;
            f->streak = streak < STREAKS ? streak : streak % (STREAKS / 2) + STREAKS / 2;
            f->ended = MEMORY * f->ended + 1;
            f->failed = MEMORY * f->failed + failed;
            f->last_end = ms_logged_end(job);
        }
    }
}

static void set_up(learner *l, const mosched_log *log, ms_arena *arena) {
    l->jobs = log->jobs.items;
    for (size_t label = 0; label < MS_JOB_LABELS; label++) {
        l->label_keys[label] = keys_of_labels(&log->labels[label], arena);
    }
    for (size_t kin = 0; kin < KINSHIPS; kin++) {
        l->families[kin] = MS_NEW(arena, family, FAMILIES);
        l->weights[kin * KIN_WEIGHTS + SHARE_AT].value = 1.0 / KINSHIPS;
    }
}

mosched_status ms_predict_failures(const mosched_log *log, ms_outcome_set failures, double *chances,
                                   mosched_error *error) {
    ms_arena arena = {0};
    learner l = {0};
    ms_heap unfinished = {.items = MS_ROOM(&arena, ms_keyed, log->jobs.count)};
    sighting **sightings = MS_ROOM(&arena, sighting *, log->jobs.count);
    sighting *spare = NULL;
    set_up(&l, log, &arena);
    for (size_t job = 0; job < log->jobs.count && !arena.failed; job++) {
        while (unfinished.count && unfinished.items->key <= l.jobs[job].submit) {
            const size_t ended = ms_heap_pop(&unfinished).index;
            note_end(&l, sightings[ended], ended, failures);
            sightings[ended]->next_spare = spare;
            spare = sightings[ended];
        }
        sighting *s = sightings[job] = spare ? spare : MS_NEW(&arena, sighting, 1);
        if (s) {
            spare = s->next_spare;
            look_at(&l, job, s);
            chances[job] = chance_of(&l, s);
            ms_heap_push(&unfinished, (ms_keyed){ms_logged_end(&l.jobs[job]), job});
        }
    }
    const bool ran_out = arena.failed;
    ms_arena_free(&arena);
    return ran_out ? MS_NO_MEMORY(error) : MOSCHED_OK;
}
