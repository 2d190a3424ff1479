/* How long the profiles of a Batsim workload take. */
#ifndef MS_READERS_BATSIM_PROFILES_H
#define MS_READERS_BATSIM_PROFILES_H

#include "core/base/names.h"

/* A job takes the seconds, and the time of the flops on its busiest processor. */
typedef struct ms_batsim_cost {
    double seconds, flops_each, flops_shared;
    bool untimed;      /* it replays a trace, moves files or is of an unknown type */
    bool communicates; /* which takes no time here */
} ms_batsim_cost;

typedef enum ms_batsim_type {
    MS_BATSIM_UNTYPED,
    MS_BATSIM_DELAY,
    MS_BATSIM_COMPUTE,
    MS_BATSIM_SHARED_COMPUTE,
    MS_BATSIM_SEQUENCE,
    MS_BATSIM_OTHER
} ms_batsim_type;

typedef enum ms_batsim_progress {
    MS_BATSIM_MENTIONED,
    MS_BATSIM_DEFINED,
    MS_BATSIM_SUMMING,
    MS_BATSIM_SUMMED
} ms_batsim_progress;

typedef struct ms_batsim_profile {
    ms_batsim_progress progress;
    ms_batsim_type type;
    bool spread, communicates, fails;
    double delay; /* NaN if it is not given */
    double flops, repeats;
    size_t first_step, step_count;
    size_t line; /* of its definition, or until then of its first mention */
    ms_batsim_cost cost;
} ms_batsim_profile;

/* Start with {.file}. */
typedef struct ms_batsim_profiles {
    const char *file;
    ms_names names;
    MS_ARRAY(ms_batsim_profile) list;
    MS_ARRAY(size_t) steps; /* of the sequences */
} ms_batsim_profiles;

/* Knows the names that Batsim's versions have used. */
ms_batsim_type ms_batsim_type_called(ms_span name);
/* The index of a profile, which may be defined later. */
mosched_status ms_batsim_mention(ms_batsim_profiles *profiles, ms_span name, size_t line,
                                 size_t *index, mosched_error *error);
/* Fills in the profile's `cost`. */
mosched_status ms_batsim_sum(ms_batsim_profiles *profiles, size_t index, mosched_error *error);
void ms_batsim_profiles_free(ms_batsim_profiles *profiles);

#endif
