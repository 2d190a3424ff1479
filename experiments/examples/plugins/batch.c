/* A batch scheduler and a power policy in one plugin.
 *
 *     cc -shared -fPIC -O2 batch.c $(pkg-config --cflags --libs mosched) -o batch.so
 *     mosched run LOG --plugin batch.so --scheduler first-fit --power nightly
 */
#include <mosched/mosched.h>

enum { HOUR = 3600, DAY = 24 * HOUR };

/* Each of the two has one option, which is all of its state. */
static mosched_status keep_option(mosched_batch *batch, const mosched_options *options,
                                  const char *name, void **state) {
    double *value = *state = mosched_batch_alloc(batch, 1, sizeof *value);
    if (!value) {
        return MOSCHED_NO_MEMORY;
    }
    *value = mosched_options_number(options, name, 0);
    return MOSCHED_OK;
}

static mosched_status begin_first_fit(mosched_batch *batch, const mosched_options *options,
                                      void **state, mosched_error *error) {
    (void)error;
    return keep_option(batch, options, "patience", state);
}

static void first_fit(mosched_batch *batch, void *state) {
    const double *patience = state;
    const mosched_waiting_job *queue = NULL;
    const size_t count = mosched_batch_queue(batch, &queue);
    for (size_t i = 0; i < count; i++) {
        const size_t job = queue[i].job;
        const double submit = mosched_batch_job(batch, job, MOSCHED_JOB_SUBMIT);
        if (mosched_batch_fits(batch, job)) {
            mosched_batch_start(batch, job);
        } else if (mosched_batch_now(batch) - submit >= *patience) {
            mosched_batch_backfill(batch, job, queue + i + 1, count - i - 1);
            return;
        }
    }
}

static const mosched_option FIRST_FIT_OPTIONS[] = {
    {"patience", "how long a job waits before it gets a reservation", MOSCHED_OPTION_DURATION,
     .preset = "4 h"}};

static const mosched_scheduler scheduler = {
    .descriptor = {MOSCHED_SCHEDULER("first-fit", MOSCHED_FEATURE_BATCH),
                   .summary = "starts whatever fits, until a job has waited too long",
                   MOSCHED_OPTIONS(FIRST_FIT_OPTIONS)},
    .batch = {begin_first_fit, first_fit}};

static mosched_status begin_nightly(mosched_batch *batch, const mosched_options *options,
                                    void **state, mosched_error *error) {
    (void)error;
    return keep_option(batch, options, "night", state);
}

static void nightly(mosched_batch *batch, void *state) {
    const double *night = state;
    const double now = mosched_batch_now(batch);
    const double midnight = DAY * (double)(long long)(now / DAY);
    const bool is_night = now < midnight + *night;
    for (size_t type = 0; type < mosched_platform_type_count(mosched_batch_platform(batch));
         type++) {
        const mosched_node_state from = is_night ? MOSCHED_NODE_IDLE : MOSCHED_NODE_ASLEEP;
        for (size_t node = mosched_batch_first_node(batch, type, from); node != MOSCHED_NO_NODE;) {
            const size_t next = mosched_batch_next_node(batch, node);
            (is_night ? mosched_batch_sleep : mosched_batch_wake)(batch, node);
            node = next;
        }
    }
    mosched_batch_remind(batch, midnight + (is_night ? *night : DAY));
}

static const mosched_option NIGHTLY_OPTIONS[] = {
    {"night", "how long it lasts, from each midnight of the log's clock", MOSCHED_OPTION_DURATION,
     "7 h", .high = DAY}};

static const mosched_power_policy policy = {
    .descriptor = {MOSCHED_POWER_POLICY("nightly", 0),
                   .summary = "idle nodes sleep at night, and all are awake by day",
                   MOSCHED_OPTIONS(NIGHTLY_OPTIONS)},
    .calls = {begin_nightly, nightly}};

MOSCHED_PLUGIN(&scheduler.descriptor, &policy.descriptor);
