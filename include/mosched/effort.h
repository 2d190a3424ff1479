/* The effort that a search may spend: evaluations, wall time, and the user's patience. */
#ifndef MOSCHED_EFFORT_H
#define MOSCHED_EFFORT_H

#include <stdbool.h>
#include <stdint.h>

#include "mosched/export.h"

MOSCHED_BEGIN

typedef struct mosched_effort mosched_effort;

/* Hears the share of the effort that is spent, from 0 to 1, on the thread that started the search.
 * Returning false cancels the search. */
typedef struct mosched_progress {
    bool (*report)(void *context, double share); /* may be NULL */
    void *context;
} mosched_progress;

/* How many more candidates may be scored; 0 once time is up or the search is cancelled. */
MOSCHED_API uint64_t mosched_effort_left(const mosched_effort *effort);
/* Counts scored candidates and reports progress. Call it while no other thread uses the effort. */
MOSCHED_API void mosched_effort_spend(mosched_effort *effort, uint64_t evaluations);
/* For a scheduler that does not count evaluations: reports the share of its work that is done.
 * Returns false once the run is cancelled; the scheduler may then return with nothing proposed. */
MOSCHED_API bool mosched_effort_advance(mosched_effort *effort, double share);

MOSCHED_END
#endif
