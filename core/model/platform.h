/* A platform as the engine sees it: coefficients only. The laws that gave them are in energy/ and
 * reliability/, and experiments/setup/ applies them. */
#ifndef MS_MODEL_PLATFORM_H
#define MS_MODEL_PLATFORM_H

#include "core/base/digest.h"
#include "core/base/names.h"
#include "mosched/platform.h"

/* In one power state, a node's temperature relaxes exponentially toward `steady`. Over t seconds in
 * which it falls by d degrees, the node uses watts * t + joules_per_degree * d. */
typedef struct ms_power_state {
    double steady;      /* °C */
    double inverse_tau; /* 1/s; 0 if the temperature never moves */
    double watts;       /* at the steady temperature */
    double joules_per_degree;
} ms_power_state;

/* The states of a node that runs nothing. */
typedef enum ms_rest { MS_IDLE, MS_ENTERING, MS_ASLEEP, MS_WAKING, MS_REST_STATES } ms_rest;

typedef struct ms_level {
    double frequency;
    double fault_rate; /* per second, at any temperature */
    ms_power_state state;
} ms_level;

/* Faults per second, as a smooth function of temperature. */
typedef struct ms_wear_law {
    double (*rate)(const struct ms_wear_law *law, double celsius); /* NULL if there are none */
    double parameters[4];
} ms_wear_law;

typedef struct ms_node_type {
    const char *name;
    ms_place place;
    size_t count, cores;
    double speed;
    double rent;      /* per busy second */
    ms_level *levels; /* from the slowest */
    size_t level_count;
    ms_power_state rest[MS_REST_STATES];
    double enter_time, wake_time;
    double longest_idle; /* in a longer gap the node sleeps; may be infinite */
    double unused_watts; /* of a node that has no task at all */
    ms_wear_law wear;
    /* These matter to job logs alone. */
    bool can_sleep;
    double cycle_faults;                          /* of going to sleep and waking once */
    const char *const *partitions, *const *hosts; /* NULL ends each; both may be NULL */
} ms_node_type;

struct mosched_platform {
    ms_arena arena;
    ms_node_type *types;
    size_t type_count;
    double bandwidth, latency;
    double link_fault_rate; /* per second of transfer */
    double cooling_factor;
    double price_per_joule;

    /* Filled by ms_platform_finish. */
    ms_names type_names, node_names;
    uint16_t *type_of; /* each node's */
    size_t node_count;
};

/* Numbers and names the nodes. `place` is that of the list of types. */
mosched_status ms_platform_finish(mosched_platform *platform, ms_place place, mosched_error *error);
/* Adds all that can change a result, and nothing of how the file was written. */
void ms_platform_digest(const mosched_platform *platform, ms_digest *digest);

static inline const ms_node_type *ms_type_of(const mosched_platform *platform, size_t node) {
    return &platform->types[platform->type_of[node]];
}

/* Between two different nodes. */
static inline double ms_transfer_time(const mosched_platform *platform, double bytes) {
    return platform->latency + bytes / platform->bandwidth;
}

#endif
