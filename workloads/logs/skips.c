#include "workloads/logs/skips.h"

ms_skip_reason ms_skip_reason_of(const ms_logged_job *job) {
    if (job->submit < 0) {
        return MS_SKIP_NO_SUBMIT;
    }
    if (isnan(job->runtime)) {
        return MS_SKIP_UNKNOWN_PROFILE;
    }
    if (isinf(job->runtime)) {
        return job->runtime < 0 ? MS_SKIP_NEVER_STARTED : MS_SKIP_STILL_RUNNING;
    }
    if (job->runtime <= 0) {
        return MS_SKIP_NO_RUNTIME;
    }
    return job->width == 0 ? MS_SKIP_NO_WIDTH : MS_SKIP_REASONS;
}

ms_skip_words ms_skip_words_for(ms_skip_reason reason) {
    static const ms_skip_words words[MS_SKIP_REASONS] = {
        [MS_SKIP_INCOMPLETE] = {"incomplete_row", "with an incomplete row"},
        [MS_SKIP_NO_SUBMIT] = {"no_submit_time", "with a negative or missing submit time"},
        [MS_SKIP_OUTSIDE_WINDOW] = {"outside_window", "outside the window"},
        [MS_SKIP_NEVER_STARTED] = {"never_started", "that never started"},
        [MS_SKIP_STILL_RUNNING] = {"still_running", "that had not ended"},
        [MS_SKIP_UNKNOWN_PROFILE] = {"untimed_profile", "with a profile that cannot be timed"},
        [MS_SKIP_NO_RUNTIME] = {"no_runtime", "with no runtime"},
        [MS_SKIP_NO_WIDTH] = {"no_width", "with no width"},
    };
    return words[reason];
}
