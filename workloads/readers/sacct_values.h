/* The kinds of value that sacct prints. */
#ifndef MS_READERS_SACCT_VALUES_H
#define MS_READERS_SACCT_VALUES_H

#include "core/base/text.h"
#include "mosched/log.h"

typedef enum ms_sacct_kind {
    MS_SACCT_WORD, /* any text without the separator */
    MS_SACCT_FREE, /* what users type: it may hold the separator, and line breaks */
    MS_SACCT_LIST, /* it may hold commas and spaces */
    MS_SACCT_TRES, /* such as "cpu=8,node=1" */
    MS_SACCT_ID,
    MS_SACCT_COUNT,
    MS_SACCT_DATE,
    MS_SACCT_DURATION,
    MS_SACCT_STATE
} ms_sacct_kind;

typedef enum ms_sacct_phase {
    MS_SACCT_UNSTATED,
    MS_SACCT_PENDING,
    MS_SACCT_RUNNING,
    MS_SACCT_ENDED
} ms_sacct_phase;

typedef struct ms_sacct_state {
    ms_sacct_phase phase;
    mosched_job_outcome outcome;
} ms_sacct_state;

bool ms_sacct_fits(ms_sacct_kind kind, ms_span text);

/* These give NaN for an empty cell, `Unknown`, `UNLIMITED` and the like, and false for what they
 * cannot read. A date is in seconds from 1970; a bare duration is in this unit of seconds. */
bool ms_sacct_date(ms_span text, double *seconds);
bool ms_sacct_duration(ms_span text, double unit, double *seconds);
bool ms_sacct_count(ms_span text, double *count);

ms_sacct_state ms_sacct_state_of(ms_span text);
/* The value of `key`, such as "cpu=", in a list of resources; empty if it is not there. */
ms_span ms_sacct_resource(ms_span list, const char *key);
/* Bytes for each core, from a request for each core ("2Gc"), node ("2Gn") or job; else NaN. */
double ms_sacct_memory(ms_span text, double cores, double nodes);
/* The number of jobs that an id stands for: 4 for "7_[9-11,20]", and 1 for most. */
size_t ms_sacct_array_size(ms_span id);

#endif
