/* Why a job of a log is left out. */
#ifndef MS_LOGS_SKIPS_H
#define MS_LOGS_SKIPS_H

#include "core/model/log.h"

typedef enum ms_skip_reason {
    MS_SKIP_INCOMPLETE,
    MS_SKIP_NO_SUBMIT,
    MS_SKIP_OUTSIDE_WINDOW,
    MS_SKIP_NEVER_STARTED,
    MS_SKIP_STILL_RUNNING,
    MS_SKIP_UNKNOWN_PROFILE,
    MS_SKIP_NO_RUNTIME,
    MS_SKIP_NO_WIDTH,
    MS_SKIP_REASONS /* also stands for no reason */
} ms_skip_reason;

/* Runtimes by which a reader says why a row has none. */
#define MS_RUNTIME_NEVER_STARTED (-INFINITY)
#define MS_RUNTIME_STILL_RUNNING INFINITY
#define MS_RUNTIME_UNKNOWN_PROFILE NAN

/* Why this row cannot be replayed in any window, or MS_SKIP_REASONS if it can. */
ms_skip_reason ms_skip_reason_of(const ms_logged_job *job);

typedef struct ms_skip_words {
    const char *key;    /* in JSON */
    const char *phrase; /* follows "3 jobs" */
} ms_skip_words;

ms_skip_words ms_skip_words_for(ms_skip_reason reason);

#endif
