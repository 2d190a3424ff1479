#include "experiments/report/batch_cells.h"

#include "core/batch/molding.h"
#include "core/model/options.h"

/* As an operator reads them: the users' side first. */
static const struct {
    mosched_metric metric;
    bool usual; /* shown even outside the goal, unless the platform leaves it at 0 */
} COLUMNS[] = {{MOSCHED_MEAN_WAIT, true},
               {MOSCHED_P95_WAIT, false},
               {MOSCHED_MAX_WAIT, false},
               {MOSCHED_MEAN_RESPONSE, false},
               {MOSCHED_MEAN_BOUNDED_SLOWDOWN, true},
               {MOSCHED_UTILIZATION, true},
               {MOSCHED_MAKESPAN, false},
               {MOSCHED_ENERGY, true},
               {MOSCHED_BUSY_ENERGY, false},
               {MOSCHED_HAZARD, true},
               {MOSCHED_RELIABILITY, false},
               {MOSCHED_POWER_CYCLES, false},
               {MOSCHED_PEAK_TEMPERATURE, false},
               {MOSCHED_COST, true},
               {MOSCHED_RENT, false},
               {MOSCHED_ENERGY_COST, false},
               {MOSCHED_CARBON, true},
               {MOSCHED_ROOM_TEMPERATURE, false},
               {MOSCHED_NODE_FAILURES, false},
               {MOSCHED_REQUEUES, false},
               {MOSCHED_ABANDONED_JOBS, false},
               {MOSCHED_LOST_CORE_TIME, false},
               {MOSCHED_CHECKPOINT_CORE_TIME, false},
               {MOSCHED_CAP_BREACHES, false}};

static bool molds(const ms_option_value *moldable) {
    for (size_t i = 0; i < moldable->candidate_count; i++) {
        if (molds(&moldable->candidates[i])) {
            return true;
        }
    }
    return !moldable->candidate_count && moldable->policy &&
           moldable->policy->descriptor != &ms_rigid.descriptor;
}

/* A job may then wait longer in order to run faster, so its wait alone misleads. */
static bool has_moldable_jobs(const ms_findings *findings) {
    for (size_t i = 0; i < findings->series_count; i++) {
        const mosched_options *options = findings->choices[i].options;
        /* The stand-in for a missing plugin has no such option. */
        const size_t index = ms_option_index(options->descriptor, "moldable");
        if (index != MS_NONE && molds(&options->values[index])) {
            return true;
        }
    }
    return false;
}

static bool has_breaches(const ms_findings *findings) {
    for (size_t i = 0; i < findings->series_count; i++) {
        if (findings->series[i].sums.value[MOSCHED_CAP_BREACHES] > 0) {
            return true;
        }
    }
    return false;
}

static bool is_shown(const ms_findings *findings, size_t column) {
    const ms_case *c = findings->c;
    const mosched_metric metric = COLUMNS[column].metric;
    if ((metric == MOSCHED_MEAN_RESPONSE && has_moldable_jobs(findings)) ||
        (metric == MOSCHED_CAP_BREACHES && has_breaches(findings))) {
        return true;
    }
    if (metric == MOSCHED_ROOM_TEMPERATURE && ms_room_is_searched(&c->platform->platform->room)) {
        return true;
    }
    return ms_is_in_goal(c, metric) || (COLUMNS[column].usual && (c->reference.value[metric] != 0 ||
                                                                  metric == MOSCHED_MEAN_WAIT));
}

void ms_add_batch_metrics(const ms_findings *findings, const mosched_metrics *metrics,
                          ms_text *rows) {
    for (size_t i = 0; i < MS_COUNT(COLUMNS); i++) {
        const double value = metrics->value[COLUMNS[i].metric];
        if (is_shown(findings, i) && COLUMNS[i].metric == MOSCHED_UTILIZATION) {
            ms_text_addf(rows, "\t%.1f%%", 100 * value);
        } else if (is_shown(findings, i)) {
            ms_add_metric_cell(findings->c, COLUMNS[i].metric, value, rows);
        }
    }
}

uint32_t ms_add_batch_titles(const ms_findings *findings, ms_text *rows) {
    uint32_t numbers = 2;
    for (size_t i = 0; i < MS_COUNT(COLUMNS); i++) {
        if (is_shown(findings, i)) {
            const bool is_long = COLUMNS[i].metric == MOSCHED_MEAN_BOUNDED_SLOWDOWN;
            ms_text_addf(rows, "\t%s",
                         is_long ? "slowdown" : mosched_metric_name(COLUMNS[i].metric));
            numbers |= numbers << 1U;
        }
    }
    return numbers;
}

void ms_add_failure_cells(const mosched_metrics *metrics, ms_text *rows) {
    for (size_t i = MOSCHED_NODE_FAILURES; i <= MOSCHED_ABANDONED_JOBS; i++) {
        const double count = metrics->value[i];
        ms_text_addf(rows, count == floor(count) ? "\t%.0f" : "\t%.1f", count);
    }
    for (size_t i = MOSCHED_LOST_CORE_TIME; i <= MOSCHED_CHECKPOINT_CORE_TIME; i++) {
        ms_text_addf(
            rows, "\t%s",
            ms_scaled(metrics->value[i], (ms_scale){"core-h", MS_SECONDS_PER_HOUR}, 4).text);
    }
    ms_text_add_char(rows, '\n');
}
