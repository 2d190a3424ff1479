/* Independent pieces of work, done on several threads but reported as if done in order. */
#ifndef MS_SETUP_ERRANDS_H
#define MS_SETUP_ERRANDS_H

#include "core/base/error.h"

typedef struct ms_errands {
    size_t count;
    size_t threads; /* with at most one, each errand is taken before the next one's work starts */
    /* On any thread. It may change only what belongs to this index. */
    mosched_status (*work)(void *context, size_t index, mosched_notes *notes, mosched_error *error);
    /* On the caller's thread, in order; may be NULL. */
    mosched_status (*take)(void *context, size_t index, mosched_error *error);
    void *context;
} ms_errands;

/* The warnings and the failure are those that one thread would give. After a failure, work may have
 * been done that was never taken. */
mosched_status ms_errands_run(const ms_errands *errands, mosched_notes *notes,
                              mosched_error *error);

#endif
