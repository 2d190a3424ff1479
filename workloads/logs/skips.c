#include "workloads/logs/skips.h"

ms_skip_words ms_skip_words_for(ms_skip_reason reason) {
    static const ms_skip_words words[MS_SKIP_REASONS] = {
        [MS_SKIP_NO_SUBMIT] = {"no_submit_time", "with a negative or missing submit time"},
        [MS_SKIP_OUTSIDE_WINDOW] = {"outside_window", "outside the window"},
        [MS_SKIP_NEVER_STARTED] = {"never_started", "that never started"},
        [MS_SKIP_STILL_RUNNING] = {"still_running", "that had not ended"},
        [MS_SKIP_NO_RUNTIME] = {"no_runtime", "with no runtime"},
        [MS_SKIP_NO_WIDTH] = {"no_width", "with no width"},
    };
    return words[reason];
}
