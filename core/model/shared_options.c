/* The options that a descriptor gets from its kind and features, around its own. */
#include "core/base/bounds.h"
#include "core/base/quantity.h"
#include "core/model/options.h"
#include "core/model/order.h"

const mosched_option MS_SEARCH_OPTIONS[MS_SEARCH_OPTION_COUNT] = {
    [MS_EVALUATIONS_OPTION] =
        {"evaluations", "the most candidates to score; the default holds unless seconds is given",
         MOSCHED_OPTION_INTEGER, .low = 1, .high = MS_LARGEST_WHOLE},
    [MS_SECONDS_OPTION] = {"seconds",
                           "the most wall time to take; results then vary from run to run",
                           MOSCHED_OPTION_DURATION, .low = 1e-6, .high = 1e9},
    [MS_POINTS_OPTION] = {"points", "the most points to return", MOSCHED_OPTION_INTEGER, "100",
                          .low = 1, .high = 10000},
    [MS_TRACE_OPTION] = {MS_TRACE, "log the hypervolume against the effort, in trace.csv",
                         MOSCHED_OPTION_FLAG, .preset = "false"},
};

const mosched_option MS_SLACK_OPTION = {
    MS_RECLAIM_SLACK, "save energy by lowering levels wherever that does not lengthen the schedule",
    MOSCHED_OPTION_FLAG, .preset = "false"};

static const char *const TIES[] = {"together", "pyss", NULL};

static const mosched_option BATCH_OPTIONS[] = {
    {"ties", "the order of what happens at one instant", MOSCHED_OPTION_CHOICE, "together",
     .choices = TIES},
    {"queue_order", "which waiting job comes first", MOSCHED_OPTION_CHOICE, "submit",
     .choices = MS_ORDER_NAMES},
    {"predictor", "how long a job is expected to run", MOSCHED_OPTION_POLICY, "user",
     .kind = MOSCHED_KIND_PREDICTOR},
    {"moldable", "how many cores a job gets", MOSCHED_OPTION_POLICY, "rigid",
     .kind = MOSCHED_KIND_MOLDABLE},
    {"power", "when nodes sleep", MOSCHED_OPTION_POLICY, "always-on", .kind = MOSCHED_KIND_POWER},
    {"placement", "which nodes a job gets", MOSCHED_OPTION_POLICY, "consolidate",
     .kind = MOSCHED_KIND_PLACEMENT},
    {"dvfs", "which level a job runs at", MOSCHED_OPTION_POLICY, "top", .kind = MOSCHED_KIND_DVFS},
    {"failures", "when nodes fail, and are repaired", MOSCHED_OPTION_POLICY, MS_NO_POLICY,
     .kind = MOSCHED_KIND_FAILURES},
    {MS_FAILURE_SEED, "by default each repeat has its own, which all schedulers share",
     MOSCHED_OPTION_INTEGER, .high = MS_LARGEST_WHOLE},
    {"checkpoint", "when a job saves its work", MOSCHED_OPTION_POLICY, MS_NO_POLICY,
     .kind = MOSCHED_KIND_CHECKPOINT},
    {"retries", "how often a killed job is requeued before it is given up; always by default",
     MOSCHED_OPTION_INTEGER, .high = 1e6},
    {"power_cap", "the most power, cooling included, that starting a job may lead to",
     MOSCHED_OPTION_POWER, .low = 1e-9, .high = 1e30},
    {"throttle", "lower a job's level if it would otherwise wait for the cap or a budget",
     MOSCHED_OPTION_FLAG, .preset = "false"},
    {"period", "of the two budgets, from the first submit time", MOSCHED_OPTION_DURATION, "1 d",
     .low = 1, .high = 1e12},
    {"period_energy", "the most energy in a period, cooling included", MOSCHED_OPTION_ENERGY,
     .low = 1e-9, .high = 1e30},
    {"period_budget", "the most cost in a period", MOSCHED_OPTION_REAL, .low = 1e-9, .high = 1e30},
    {MS_ROOM_OPTION, "one that the platform's search offers; it is searched by default",
     MOSCHED_OPTION_TEMPERATURE, .low = -MS_ZERO_CELSIUS, .high = 1e6},
    {"series", "record power, the queue and the nodes at this interval, and each node's account",
     MOSCHED_OPTION_DURATION, .low = 1e-3, .high = 1e12},
};

/* The last is only for a policy that steers. */
static const mosched_option POWER_OPTIONS[] = {
    {"node_types", "the ones that it may put to sleep; all by default", MOSCHED_OPTION_TEXT,
     .preset = NULL},
    {"spare", "the free nodes of those types that are kept awake", MOSCHED_OPTION_INTEGER, "0",
     .high = MS_MAX_NODES},
    {"margin", "how much longer than always-on's the mean wait may be, unless a limit is set",
     MOSCHED_OPTION_REAL, "5%", .high = 1e6},
};

static const mosched_option SHARE_OPTION = {
    "share", "of the jobs that are moldable, by the workload's speedup model; all by default",
    MOSCHED_OPTION_REAL, .high = 1};

static size_t leading_count(const mosched_descriptor *descriptor) {
    const bool searches = descriptor->features & (MOSCHED_FEATURE_SEARCH | MOSCHED_FEATURE_BATCH);
    return searches ? MS_SEARCH_OPTION_COUNT : 0;
}

static const mosched_option *trailing(const mosched_descriptor *descriptor, size_t index) {
    if (descriptor->kind == MOSCHED_KIND_POWER) {
        const bool steers = descriptor->features & MOSCHED_FEATURE_STEERING;
        return index < MS_COUNT(POWER_OPTIONS) - !steers ? &POWER_OPTIONS[index] : NULL;
    }
    if (descriptor->kind == MOSCHED_KIND_MOLDABLE) {
        return index == 0 ? &SHARE_OPTION : NULL;
    }
    if (descriptor->features & MOSCHED_FEATURE_BATCH) {
        return index < MS_COUNT(BATCH_OPTIONS) ? &BATCH_OPTIONS[index] : NULL;
    }
    return descriptor->features & MOSCHED_FEATURE_GRAPHS && index == 0 ? &MS_SLACK_OPTION : NULL;
}

const mosched_option *ms_option_at(const mosched_descriptor *descriptor, size_t index) {
    if (index < leading_count(descriptor)) {
        return &MS_SEARCH_OPTIONS[index];
    }
    index -= leading_count(descriptor);
    return index < descriptor->option_count
               ? (const void *)((const char *)descriptor->options + index * descriptor->option_size)
               : trailing(descriptor, index - descriptor->option_count);
}

bool ms_option_is_shared(const mosched_descriptor *descriptor, size_t index) {
    return index >= leading_count(descriptor) + descriptor->option_count;
}

size_t ms_option_index(const mosched_descriptor *descriptor, const char *name) {
    for (size_t i = 0; ms_option_at(descriptor, i); i++) {
        if (ms_equal(ms_option_at(descriptor, i)->name, name)) {
            return i;
        }
    }
    return MS_NONE;
}
