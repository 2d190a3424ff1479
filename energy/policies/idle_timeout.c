/* The usual policy of resource managers: a node sleeps once it has been idle for a fixed time. */
#include "core/base/error.h"
#include "energy/policies/builtins.h"
#include "energy/policies/timeouts.h"

static const mosched_option OPTIONS[] = {{"timeout", "how long a node idles before it sleeps",
                                          MOSCHED_OPTION_DURATION, "600", .high = 1e12}};

static mosched_status begin(mosched_batch *batch, const mosched_options *options, void **state,
                            mosched_error *error) {
    double *timeout = *state = mosched_batch_alloc(batch, 1, sizeof *timeout);
    MS_TRY(timeout ? MOSCHED_OK : MS_NO_MEMORY(error));
    *timeout = mosched_options_number(options, "timeout", 0);
    return MOSCHED_OK;
}

static void decide(mosched_batch *batch, void *state) {
    const double *timeout = state;
    for (size_t type = 0; type < mosched_platform_type_count(mosched_batch_platform(batch));
         type++) {
        ms_sleep_after(batch, type, *timeout);
    }
}

const mosched_power_policy ms_idle_timeout = {
    .descriptor = {MOSCHED_POWER_POLICY("idle-timeout", 0),
                   .summary = "a node sleeps once it has been idle for a fixed time",
                   MOSCHED_OPTIONS(OPTIONS)},
    .calls = {begin, decide}};
