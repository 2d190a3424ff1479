/* Random machines with their job logs, kept as the plain figures that a user would write, and the
 * means to simulate them. These fail the test if they cannot be made. */
#ifndef TESTS_SITE_H
#define TESTS_SITE_H

#include "tests/support/world.h"

enum { SITE_TYPES = 3, SITE_NODES = 12, SITE_JOBS = 60, SITE_LEVELS = 2 };

#define SITE_ROOM 20.0
#define SITE_PUE 1.25
#define SITE_ELECTRICITY 0.3

/* Its levels have 1 and 2 GHz, and its reference temperature is 50 °C. */
typedef struct site_type {
    size_t count, cores;
    double speed, price, idle_power, power[SITE_LEVELS];
    bool sleeps, heats;
    double enter_time, wake_time; /* at 1.1 and 1.3 times the idle power; asleep it draws a tenth */
} site_type;

typedef struct site {
    size_t type_count, node_count;
    site_type types[SITE_TYPES];
    size_t type_of[SITE_NODES];
    mosched_platform *platform;
    mosched_log *log;
    mosched_problem *problem;
} site;

typedef enum site_trait {
    SITE_MIXED = 1 << 0,    /* several types, and jobs that are tied to one */
    SITE_SHAPED = 1 << 1,   /* jobs with a node count, or on whole nodes */
    SITE_OVERRUNS = 1 << 2, /* jobs that run on past their estimates */
    SITE_HEATED = 1 << 3,
    SITE_TRAITS = 1 << 4
} site_trait;

/* Type i is named "ti", and has the partition "pi". */
site site_random(mosched_random *random, unsigned traits);

typedef struct stated_job {
    double submit, runtime, estimate;
    size_t width;
} stated_job;

/* Only the last three members are filled. `more` may change the log before it is finished. */
site site_from(const char *platform, const stated_job *jobs, size_t count,
               void (*more)(mosched_log *log));
void site_free(site *s);

/* `settings` alternates names and values, and ends with NULL; it may be NULL. The name of a
 * policy's own option starts with a dot, and follows that policy. The caller frees the options. */
mosched_options *batch_options(const mosched_descriptor *scheduler, const char *const *settings);
const mosched_descriptor *builtin(mosched_kind kind, const char *name);
/* The caller frees the replay. */
mosched_replay *replay_of(const site *s, const char *scheduler, const char *const *settings);

static inline double metric_of(const mosched_replay *replay, mosched_metric metric) {
    return mosched_metrics_get(mosched_replay_metrics(replay), metric);
}

#endif
