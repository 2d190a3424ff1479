/* Why a job of a log was left out. */
#ifndef MS_LOGS_SKIPS_H
#define MS_LOGS_SKIPS_H

typedef enum ms_skip_reason {
    MS_SKIP_NO_SUBMIT,
    MS_SKIP_OUTSIDE_WINDOW,
    MS_SKIP_NEVER_STARTED,
    MS_SKIP_STILL_RUNNING,
    MS_SKIP_NO_RUNTIME,
    MS_SKIP_NO_WIDTH,
    MS_SKIP_REASONS
} ms_skip_reason;

typedef struct ms_skip_words {
    const char *key;    /* in JSON */
    const char *phrase; /* follows "3 jobs" */
} ms_skip_words;

ms_skip_words ms_skip_words_for(ms_skip_reason reason);

#endif
