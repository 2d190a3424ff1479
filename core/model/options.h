/* Option values, and the options that schedulers share. */
#ifndef MS_MODEL_OPTIONS_H
#define MS_MODEL_OPTIONS_H

#include <math.h>
#include <stdatomic.h>

#include "core/base/digest.h"
#include "core/base/number.h"
#include "mosched/descriptor.h"

#define MS_RECLAIM_SLACK "reclaim_slack"
#define MS_TRACE "trace"
#define MS_FAILURE_SEED "failure_seed"
#define MS_ROOM_OPTION "room_temperature"
#define MS_NO_POLICY "none"

enum {
    MS_EVALUATIONS_OPTION,
    MS_SECONDS_OPTION,
    MS_POINTS_OPTION,
    MS_TRACE_OPTION,
    MS_SEARCH_OPTION_COUNT
};
extern const mosched_option MS_SEARCH_OPTIONS[MS_SEARCH_OPTION_COUNT];
/* Every scheduler of graphs has it; the runner acts on it. */
extern const mosched_option MS_SLACK_OPTION;

typedef struct ms_option_value {
    double number; /* NaN if it is unset */
    char *text;    /* of all but flags and numbers */
    mosched_metrics *metrics;
    mosched_options *policy; /* NULL for the default */
    /* If it is searched: its values, or the two ends of its range. The members above then mean
     * nothing. */
    struct ms_option_value *candidates;
    size_t candidate_count;
    bool is_range;
    size_t *chosen; /* of choices; `number` counts them */
} ms_option_value;

/* The first name that was asked for in vain. Any thread may write it. */
typedef struct ms_stray_name {
    atomic_bool found;
    char text[80];
} ms_stray_name;

#define MS_ASKED_FOR_STRAY "asked for the option '%s', which its descriptor does not have"

struct mosched_options {
    ms_stray_name *stray; /* may be NULL */
    const mosched_descriptor *descriptor;
    size_t count;
    ms_option_value values[]; /* one for each of ms_option_at's */
};

/* The options of every search if it is one or a batch scheduler, the descriptor's own, then those
 * that all of its kind and features share; NULL past the last. */
const mosched_option *ms_option_at(const mosched_descriptor *descriptor, size_t index);
/* True for one of those that follow the descriptor's own. */
bool ms_option_is_shared(const mosched_descriptor *descriptor, size_t index);
/* MS_NONE if the descriptor has no such option. */
size_t ms_option_index(const mosched_descriptor *descriptor, const char *name);
/* NULL for a type that does not exist. */
const char *ms_option_type_name(mosched_option_type type);
bool ms_option_is_number(mosched_option_type type);
static inline double ms_option_high(const mosched_option *option) {
    return option->high != 0 ? option->high : INFINITY;
}
/* The value as a user would write it, perhaps in `buffer`; NULL if it is unset. */
const char *ms_option_text(const mosched_options *options, size_t index, ms_digits *buffer);
/* Free the copy even after a failure. */
mosched_status ms_options_copy(const mosched_options *options, mosched_options **copy,
                               mosched_error *error);
/* Refuses options of which a required one is unset. */
mosched_status ms_options_check(const mosched_options *options, mosched_error *error);
/* A scheduler's effort if the user gives none. */
uint64_t ms_usual_evaluations(const mosched_descriptor *scheduler);
/* The most evaluations that a run with these options may spend. */
uint64_t ms_options_evaluations(const mosched_options *options);
/* Adds what a scheduler itself goes by: not paths, `trace`, `reclaim_slack` or a policy that is
 * `none`. */
void ms_options_digest(const mosched_options *options, ms_digest *digest);

#endif
