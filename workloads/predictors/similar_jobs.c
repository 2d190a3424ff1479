/* Templates and nearest neighbours, after "Online prediction of job runtime from scheduling
 * history". Only its summary was at hand, so the templates, the distance and the median are ours.
 *
 * The templates give the candidates. Each unit of distance halves a candidate's weight, and the
 * prediction is the weighted median of their runtimes, which makes the absolute error least. A
 * prediction takes time in proportion to the candidates, however long the log is. */
#include <math.h>

#include "core/base/sort.h"
#include "workloads/predictors/builtins.h"
#include "workloads/predictors/precedents.h"

#define FRESH 512.0F    /* s; added to each age, so that the last few minutes count alike */
#define NEGLIGIBLE 10.F /* of distance, beyond the nearest candidate's */

enum { MOST_OF_A_TEMPLATE = 128, MOST_CANDIDATES = MS_TEMPLATES * MOST_OF_A_TEMPLATE };

/* In the order of the options, which start with the templates. */
typedef enum term {
    USER,
    GROUP,
    QUEUE,
    APPLICATION,
    MEMORY,
    WIDTH,
    WIDTH_RATIO,
    ESTIMATE,
    ESTIMATE_RATIO,
    REQUEST,
    BURST,
    PLACE,
    PREVIOUS,
    AGE,
    TURNS,
    RANK,
    CHANGE,
    TOO_LONG,
    FAILED,
    IN_TIME,
    TERMS
} term;

#define TEMPLATE(name, summary, preset)                                                            \
    { name, summary, MOSCHED_OPTION_INTEGER, preset, .high = MOST_OF_A_TEMPLATE }
#define TERM(name, summary, preset, most)                                                          \
    { name, summary, MOSCHED_OPTION_REAL, preset, .high = (most) }

/* docs/prediction.md says how the defaults were tuned. */
static const mosched_option OPTIONS[MS_TEMPLATES + TERMS + 1] = {
    TEMPLATE("by_request", "the candidates with the same user, estimate and width", "32"),
    TEMPLATE("by_estimate", "those with the same user and estimate", "32"),
    TEMPLATE("by_application", "those with the same user and application", "8"),
    TEMPLATE("by_user", "those with the same user", "48"),
    TEMPLATE("by_anyone", "those with the same estimate", "16"),
    TERM("user", "the distance for another user", "1.97", 6),
    TERM("group", "for another group", "2.51", 3),
    TERM("queue", "for another queue", "0.84", 3),
    TERM("application", "for another application", "3", 3),
    TERM("memory", "for another amount of memory", "1.31", 3),
    TERM("width", "for another width", "1.29", 3),
    TERM("width_ratio", "for each factor of 2 between the widths", "0.39", 1),
    TERM("estimate", "for another estimate", "0.08", 3),
    TERM("estimate_ratio", "for each factor of 2 between the estimates", "0.66", 1),
    TERM("request", "for another user, estimate or width", "0.39", 6),
    TERM("burst", "for a job that came in another burst of submits", "5.14", 6),
    TERM("place", "for each factor of 2 between the places in the bursts", "0.53", 1),
    TERM("previous", "for each factor of 2 in how much of its estimate the job before took",
         "0.258", 0.5),
    TERM("age", "for each doubling of the time since its submit", "0.246", 0.5),
    TERM("turns", "for each doubling of the user's submits since", "0.24", 1),
    TERM("rank", "for each doubling of the like requests that have finished since", "0.05", 1),
    TERM("change", "for a runtime that differs from the last like request's, up to twice", "0.49",
         1),
    TERM("too_long", "for a runtime above the new job's estimate", "1.72", 6),
    TERM("failed", "for a job that failed or was cancelled", "0.39", 2),
    TERM("in_time", "for a job that ended before its estimate", "0.36", 2),
    {"quantile", "of the candidates' runtimes; a higher one gives fewer underestimates",
     MOSCHED_OPTION_REAL, "0.5", .high = 1},
};

typedef struct model {
    float weights[TERMS];
    double quantile;
    ms_precedents precedents;
    const ms_traits *candidates[MOST_CANDIDATES];
    float distances[MOST_CANDIDATES];
    ms_vote votes[MOST_CANDIDATES];
} model;

/* The job that is to be predicted, and how its request has fared. */
typedef struct query {
    ms_traits job;
    uint32_t finished;
    float log_last_runtime;
    float most_change; /* 0 if there is no last runtime */
    double limit;
} query;

static mosched_status begin(mosched_history *history, const mosched_options *options, void **state,
                            mosched_error *error) {
    model *m = mosched_history_alloc(history, 1, sizeof *m);
    if (!m || !ms_precedents_begin(&m->precedents, history)) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < MS_TEMPLATES; i++) {
        m->precedents.most[i] = (size_t)mosched_options_number(options, OPTIONS[i].name, 0);
    }
    for (size_t i = 0; i < TERMS; i++) {
        m->weights[i] = (float)mosched_options_number(options, OPTIONS[MS_TEMPLATES + i].name, 0);
    }
    m->quantile = mosched_options_number(options, "quantile", 0);
    *state = m;
    return MOSCHED_OK;
}

static query query_for(const ms_precedents *precedents, size_t job) {
    query q = {.job = precedents->jobs[job]};
    const ms_class *like = &precedents->classes.items[q.job.request];
    q.finished = like->count;
    q.log_last_runtime = like->count ? precedents->jobs[like->last].log_runtime : 0;
    q.most_change = like->count ? 1 : 0;
    q.limit = q.job.estimate > 0 ? q.job.estimate : INFINITY;
    return q;
}

static float distance_of_requests(const float *w, const ms_traits *a, const ms_traits *b) {
    const float owners = w[USER] * (float)(a->user != b->user) +
                         w[GROUP] * (float)(a->group != b->group) +
                         w[QUEUE] * (float)(a->queue != b->queue) +
                         w[APPLICATION] * (float)(a->application != b->application);
    const float sizes = w[MEMORY] * (float)(a->memory != b->memory) +
                        w[WIDTH] * (float)(a->width != b->width) +
                        w[WIDTH_RATIO] * fabsf(a->log_width - b->log_width);
    return owners + sizes + w[ESTIMATE] * (float)(a->estimate != b->estimate) +
           w[ESTIMATE_RATIO] * fabsf(a->log_estimate - b->log_estimate);
}

static float distance_in_time(const float *w, const query *q, const ms_traits *b) {
    const ms_traits *a = &q->job;
    const uint32_t turns = a->user == b->user ? a->turn - b->turn : 1;
    const uint32_t rank = a->request == b->request ? q->finished - b->rank : 1;
    const float habits = w[BURST] * (float)(a->burst != b->burst) +
                         w[PLACE] * fabsf(a->log_place - b->log_place) +
                         w[PREVIOUS] * fabsf(a->log_previous - b->log_previous);
    return habits + w[AGE] * ms_rough_log2(FRESH + (float)(a->submit - b->submit)) +
           w[TURNS] * ms_rough_log2((float)turns) + w[RANK] * ms_rough_log2((float)rank) +
           w[REQUEST] * (float)(a->request != b->request);
}

static float distance_by_outcome(const float *w, const query *q, const ms_traits *b) {
    const float change = fabsf(b->log_runtime - q->log_last_runtime);
    return w[CHANGE] * (change < q->most_change ? change : q->most_change) +
           w[TOO_LONG] * (float)((float)b->runtime > q->limit) + w[FAILED] * (float)b->failed +
           w[IN_TIME] * (float)!b->timed_out;
}

/* Who asks for more time than before is taken to need more; who asks for less, only to have learnt
 * what is needed. */
static double vote_of(const query *q, const ms_traits *candidate) {
    const bool asks_more = candidate->estimate > 0 && q->job.estimate > candidate->estimate;
    return asks_more ? candidate->runtime / candidate->estimate * q->job.estimate
                     : candidate->runtime;
}

static double predict(mosched_history *history, size_t job, void *state) {
    model *m = state;
    if (!ms_precedents_submit(&m->precedents, history, job)) {
        ms_history_lacks_memory(history);
        return INFINITY;
    }
    const query q = query_for(&m->precedents, job);
    const size_t count = ms_precedents_gather(&m->precedents, job, m->candidates);
    float nearest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const ms_traits *candidate = m->candidates[i];
        m->distances[i] = distance_of_requests(m->weights, &q.job, candidate) +
                          distance_in_time(m->weights, &q, candidate) +
                          distance_by_outcome(m->weights, &q, candidate);
        nearest = m->distances[i] < nearest ? m->distances[i] : nearest;
    }
    size_t votes = 0;
    for (size_t i = 0; i < count; i++) {
        const float beyond = m->distances[i] - nearest;
        if (beyond < NEGLIGIBLE) {
            m->votes[votes++] = (ms_vote){vote_of(&q, m->candidates[i]), ms_rough_exp2(-beyond)};
        }
    }
    return votes ? ms_weighted_quantile(m->votes, votes, m->quantile) : INFINITY;
}

static void learn(mosched_history *history, size_t job, void *state) {
    if (!ms_precedents_finish(&((model *)state)->precedents, history, job)) {
        ms_history_lacks_memory(history);
    }
}

static void end(void *state) {
    ms_precedents_free(&((model *)state)->precedents);
}

const mosched_predictor ms_similar_jobs_predictor = {
    .descriptor = {MOSCHED_PREDICTOR("similar-jobs"),
                   .summary = "the median runtime of the finished jobs that are most like it",
                   MOSCHED_OPTIONS(OPTIONS)},
    .begin = begin,
    .predict = predict,
    .learn = learn,
    .end = end};
