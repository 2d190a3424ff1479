/* The finished jobs, filed by templates: sets of attributes that two jobs must share. */
#ifndef MS_PREDICTORS_PRECEDENTS_H
#define MS_PREDICTORS_PRECEDENTS_H

#include "core/base/names.h"
#include "mosched/predictor.h"

typedef enum ms_template {
    MS_BY_REQUEST,     /* user, estimate and width */
    MS_BY_ESTIMATE,    /* user and estimate */
    MS_BY_APPLICATION, /* user and application */
    MS_BY_USER,
    MS_BY_ANYONE, /* estimate alone */
    MS_TEMPLATES
} ms_template;

/* A job as it is compared. Logarithms are ms_rough_log2's. */
typedef struct ms_traits {
    uint32_t user, group, queue, application, width;
    uint32_t request;       /* its class by MS_BY_REQUEST */
    uint32_t burst;         /* the first of the user's jobs that came in quick succession */
    uint32_t turn;          /* how many jobs the user had submitted before it */
    float memory, estimate; /* 0 if there is none */
    float log_width, log_estimate;
    float log_place;    /* of its place in the burst, from 1 */
    float log_previous; /* of the share of its estimate that the user's last job had taken */
    double submit;
    /* These are set when it finishes. */
    double runtime;
    float log_runtime;
    uint32_t rank; /* how many jobs of its request had finished before it */
    bool failed, timed_out;
    uint32_t gathered; /* one more than the last job that it was gathered for */
    uint32_t classes[MS_TEMPLATES];
} ms_traits;

/* Its last jobs to finish are in a ring, and not in a linked list: in a long log they lie far apart
 * in memory, and can so be fetched all at once. */
typedef struct ms_class {
    uint32_t last, count; /* of its finished jobs */
    uint32_t ring, size;  /* where it begins in `rings`; a power of two, or 0 */
} ms_class;

typedef struct ms_precedents {
    size_t most[MS_TEMPLATES]; /* that are gathered from a class */
    ms_traits *jobs;
    struct ms_habits *users;
    ms_names keys;
    MS_ARRAY(ms_class) classes; /* one for each key */
    MS_ARRAY(uint32_t) rings;
} ms_precedents;

/* Start from zero, and set `most` before the first job. These three return false if memory ran out.
 */
bool ms_precedents_begin(ms_precedents *precedents, mosched_history *history);
bool ms_precedents_submit(ms_precedents *precedents, const mosched_history *history, size_t job);
bool ms_precedents_finish(ms_precedents *precedents, const mosched_history *history, size_t job);
void ms_precedents_free(ms_precedents *precedents);

/* Lists the last jobs to finish in each class of a job that has just been submitted, up to `most`
 * of each and none twice. Returns how many. */
size_t ms_precedents_gather(ms_precedents *precedents, size_t job, const ms_traits **found);

/* The binary logarithm of a positive number, and its inverse above -126. They are exact at powers
 * of two and linear in between, which a float's bits give at no cost and on every machine alike. */
static inline float ms_rough_log2(float x) {
    int32_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return (float)(bits - (127 << 23)) * 0x1p-23F;
}

static inline float ms_rough_exp2(float x) {
    const int32_t bits = (int32_t)(x * 0x1p23F) + (127 << 23);
    memcpy(&x, &bits, sizeof x);
    return x;
}

#endif
