#include "core/model/metrics.h"

#include "core/base/suggest.h"

static const struct {
    const char *name;
    ms_dimension dimension;
    const char *summary;
} METRICS[MS_METRIC_COUNT] = {
    [MOSCHED_MAKESPAN] = {"makespan", MS_SECONDS, "the last finish, in seconds"},
    [MOSCHED_ENERGY] = {"energy", MS_JOULES, "of all nodes, cooling included, in joules"},
    [MOSCHED_RELIABILITY] = {"reliability", MS_PLAIN, "the chance of no fault: exp(-hazard)"},
    [MOSCHED_HAZARD] = {"hazard", MS_PLAIN, "the expected number of faults"},
    [MOSCHED_COST] = {"cost", MS_MONEY, "rent plus energy_cost"},
    [MOSCHED_PEAK_TEMPERATURE] = {"peak_temperature", MS_CELSIUS, "of any node with a task, in °C"},
    [MOSCHED_BUSY_ENERGY] = {"busy_energy", MS_JOULES, "of running nodes alone, in joules"},
    [MOSCHED_RENT] = {"rent", MS_MONEY, "the price of the nodes' busy time"},
    [MOSCHED_ENERGY_COST] = {"energy_cost", MS_MONEY, "the price of the energy"},
    [MOSCHED_TRANSFERRED_BYTES] = {"transferred_bytes", MS_BYTES, "the data sent between nodes"},
};

double mosched_metrics_get(const mosched_metrics *metrics, mosched_metric metric) {
    return (size_t)metric < MS_METRIC_COUNT ? metrics->value[metric] : NAN;
}

size_t mosched_metrics_size(void) {
    return sizeof(mosched_metrics);
}

void mosched_metrics_copy(mosched_metrics *copy, const mosched_metrics *metrics) {
    *copy = *metrics;
}

const char *mosched_metric_name(mosched_metric metric) {
    return (size_t)metric < MS_METRIC_COUNT ? METRICS[metric].name : NULL;
}

ms_dimension ms_metric_dimension(mosched_metric metric) {
    return METRICS[metric].dimension;
}

const char *ms_metric_summary(mosched_metric metric) {
    return METRICS[metric].summary;
}

mosched_status ms_metric_find(const char *name, ms_place place, mosched_metric *metric,
                              mosched_error *error) {
    ms_suggestion nearest = ms_suggestion_for(name);
    for (size_t i = 0; i < MS_METRIC_COUNT; i++) {
        if (ms_equal(METRICS[i].name, name)) {
            *metric = (mosched_metric)i;
            return MOSCHED_OK;
        }
        ms_suggestion_offer(&nearest, METRICS[i].name);
    }
    return MS_UNKNOWN(error, place, "metric", &nearest);
}

ms_digits ms_metric_text(mosched_metric metric, double value) {
    int digits = 4;
    if (metric == MOSCHED_RELIABILITY && value > 0.9 && value < 1) {
        digits = (int)fmin(16, 3 + floor(-log10(1 - value)));
    }
    return ms_scaled(value, ms_scale_for(value, METRICS[metric].dimension), digits);
}
