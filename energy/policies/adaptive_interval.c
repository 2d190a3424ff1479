/* Each node's idle threshold adapts to the intervals between its shutdowns (Dong Jing 2009, a
 * thesis on adaptive power management). Only that idea is the source's; the rule is ours. A node
 * that shuts down again within `interval` was missed, so its threshold grows by `factor`; otherwise
 * it shrinks by as much. Steering stretches all thresholds.
 *
 * The idle nodes are looked through only when one of them may be due. */
#include "core/base/error.h"
#include "core/base/math.h"
#include "energy/policies/builtins.h"
#include "energy/policies/steering.h"

static const mosched_option OPTIONS[] = {
    {"interval", "a node that shuts down twice within this time gets a longer threshold",
     MOSCHED_OPTION_DURATION, "1 h", .high = 1e12},
    {"factor", "by which a threshold grows or shrinks at a shutdown", MOSCHED_OPTION_REAL, "2",
     .low = 1, .high = 1000},
    {"shortest", "the least threshold, and the first; half the break-even time by default",
     MOSCHED_OPTION_DURATION, .high = 1e12},
    {"range", "the greatest threshold over the least", MOSCHED_OPTION_REAL, "16", .low = 1,
     .high = 1e6},
};

typedef struct history {
    double stretch; /* its threshold over the shortest */
    double shutdown;
} history;

typedef struct policy {
    ms_helm helm;
    double interval, factor, range;
    double shortest;    /* NaN for the default */
    history *histories; /* by node */
    /* From the last look: the caution, when the first idle node was due, and the earliest time that
     * one which was held could be. */
    double caution, next_due, newcomers_due;
} policy;

static mosched_status begin(mosched_batch *batch, const mosched_options *options, void **state,
                            mosched_error *error) {
    const size_t nodes = mosched_platform_node_count(mosched_batch_platform(batch));
    policy *p = *state = mosched_batch_alloc(batch, 1, sizeof *p);
    history *histories = mosched_batch_alloc(batch, nodes, sizeof *histories);
    MS_TRY(p && histories ? MOSCHED_OK : MS_NO_MEMORY(error));
    *p = (policy){.helm = ms_helm_create(batch, options, 0),
                  .interval = mosched_options_number(options, "interval", 0),
                  .factor = mosched_options_number(options, "factor", 1),
                  .range = mosched_options_number(options, "range", 1),
                  .shortest = mosched_options_number(options, "shortest", NAN),
                  .histories = histories};
    for (size_t node = 0; node < nodes; node++) {
        histories[node] = (history){1, -INFINITY};
    }
    return MOSCHED_OK;
}

static void adapt(const policy *p, history *h, double now) {
    const bool too_soon = now - h->shutdown < p->interval;
    h->stretch =
        too_soon ? ms_min(h->stretch * p->factor, p->range) : ms_max(h->stretch / p->factor, 1);
    h->shutdown = now;
}

/* Shuts down the type's nodes that are due, and notes when the next may be. */
static void shut_down(mosched_batch *batch, policy *p, size_t type) {
    const double now = mosched_batch_now(batch);
    const double least =
        p->helm.caution *
        (isnan(p->shortest) ? mosched_batch_break_even(batch, type) / 2 : p->shortest);
    p->newcomers_due = ms_min(p->newcomers_due, now + least);
    size_t next = mosched_batch_first_node(batch, type, MOSCHED_NODE_IDLE);
    while (next != MOSCHED_NO_NODE) {
        const size_t node = next;
        const double due =
            mosched_batch_node_since(batch, node) + least * p->histories[node].stretch;
        next = mosched_batch_next_node(batch, node);
        if (due > now) {
            p->next_due = ms_min(p->next_due, due);
        } else if (mosched_batch_sleep(batch, node)) {
            adapt(p, &p->histories[node], now);
        } else {
            p->newcomers_due = now; /* any event may lift the refusal */
            return;
        }
    }
}

static void decide(mosched_batch *batch, void *state) {
    policy *p = state;
    if (!ms_steer(&p->helm, batch)) {
        return;
    }
    if (mosched_batch_now(batch) >= ms_min(p->next_due, p->newcomers_due) ||
        p->helm.caution < p->caution) {
        p->next_due = p->newcomers_due = INFINITY;
        p->caution = p->helm.caution;
        for (size_t type = 0; type < ms_type_count(batch); type++) {
            if (ms_sleep_pays(batch, type)) {
                shut_down(batch, p, type);
            }
        }
    } else {
        mosched_batch_remind(batch, p->newcomers_due); /* this event may have brought some */
    }
    ms_remind_if_ahead(batch, p->next_due);
}

const mosched_power_policy ms_adaptive_interval = {
    .descriptor = {MOSCHED_POWER_POLICY("adaptive-interval", MOSCHED_FEATURE_STEERING),
                   .summary =
                       "a node's idle threshold adapts to the intervals between its shutdowns",
                   MOSCHED_OPTIONS(OPTIONS)},
    .calls = {begin, decide}};
