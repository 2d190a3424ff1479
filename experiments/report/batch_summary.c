/* The tables in the summary of a log. */
#include "experiments/report/batch_cells.h"
#include "experiments/report/batch_rows.h"
#include "experiments/report/columns.h"
#include "experiments/report/rounding.h"

#define ALL_BUT_FIRST (~UINT32_C(1))

/* Its runs differ by luck alone, as under failures or `dga`. */
static bool is_random(const ms_series *series) {
    return !series->scheduler->searches && series->varies;
}

static void add_remark(const ms_batch_rows *t, const ms_batch_row *r, ms_text *rows) {
    const ms_findings *findings = t->findings;
    const ms_series *series = &findings->series[r->point->scheduler - findings->plan->schedulers];
    ms_text_add_char(rows, '\t');
    if (r->title && t->names_schedulers) {
        ms_describe_batch_scheduler(findings, r->point, rows);
    } else if (!r->title && !ms_problem_allows(findings->problem, &r->point->metrics)) {
        ms_text_add(rows, "outside the limits");
    } else if (!r->title && is_random(series)) {
        ms_text_addf(rows, "the best of %zu runs", series->points);
    }
}

static bool is_only_reference(const ms_batch_rows *t) {
    return t->count == 1 && ms_same_metrics(&t->findings->c->reference, &t->rows[0].point->metrics);
}

static void write_metrics(const ms_batch_rows *t, ms_text *out) {
    const ms_case *c = t->findings->c;
    ms_text rows = {0};
    ms_text_add(&rows, "\tid");
    const uint32_t numbers = ms_add_batch_titles(t->findings, &rows);
    ms_text_add(&rows, t->names_schedulers ? "\tscheduler\n" : "\n");
    for (const ms_batch_row *r = t->rows; r < t->rows + t->count; r++) {
        ms_batch_row_begin(t, r, &rows);
        ms_add_batch_metrics(t->findings, &r->point->metrics, &rows);
        add_remark(t, r, &rows);
        ms_text_add_char(&rows, '\n');
    }
    if (!is_only_reference(t)) {
        ms_text_add(&rows, MS_LOG_REFERENCE "\t");
        ms_add_batch_metrics(t->findings, &c->reference, &rows);
        ms_text_add_char(&rows, '\n');
    }
    ms_text_add_char(out, '\n');
    ms_columns_write(&rows, numbers, out);
}

/* Two cells: the amount, and its share of the reference's value, if that is not 0. */
static void add_change(double amount, double reference, ms_scale scale, const char *plus,
                       ms_text *rows) {
    amount = ms_is_rounding(amount, reference) ? 0 : amount;
    const char *sign = amount > 0 ? plus : "";
    ms_text_addf(rows, "\t%s%s\t", sign, ms_scaled(amount, scale, 4).text);
    if (reference != 0) {
        ms_text_addf(rows, "%s%.1f%%", sign, 100 * amount / fabs(reference));
    }
}

static void write_savings(const ms_batch_rows *t, ms_text *out) {
    const double *reference = t->findings->c->reference.value;
    const bool has_energy = reference[MOSCHED_ENERGY] != 0;
    const bool has_cost = reference[MOSCHED_COST] != 0;
    const bool has_carbon = reference[MOSCHED_CARBON] != 0;
    ms_text rows = {0};
    ms_text_addf(&rows, "Against " MS_LOG_REFERENCE "\tid%s%s%s\tmean_wait\n",
                 has_energy ? "\tenergy saved\t" : "", has_cost ? "\tmoney saved\t" : "",
                 has_carbon ? "\tcarbon saved\t" : "");
    for (const ms_batch_row *r = t->rows; r < t->rows + t->count; r++) {
        const double *own = r->point->metrics.value;
        ms_batch_row_begin(t, r, &rows);
        if (has_energy) {
            add_change(reference[MOSCHED_ENERGY] - own[MOSCHED_ENERGY], reference[MOSCHED_ENERGY],
                       (ms_scale){"kWh", MS_JOULES_PER_KWH}, "", &rows);
        }
        if (has_cost) {
            add_change(reference[MOSCHED_COST] - own[MOSCHED_COST], reference[MOSCHED_COST],
                       (ms_scale){"", 1}, "", &rows);
        }
        if (has_carbon) {
            add_change(reference[MOSCHED_CARBON] - own[MOSCHED_CARBON], reference[MOSCHED_CARBON],
                       (ms_scale){"kg", 1e3}, "", &rows);
        }
        add_change(own[MOSCHED_MEAN_WAIT] - reference[MOSCHED_MEAN_WAIT],
                   reference[MOSCHED_MEAN_WAIT], (ms_scale){"s", 1}, "+", &rows);
        ms_text_add_char(&rows, '\n');
    }
    ms_text_add_char(out, '\n');
    ms_columns_write(&rows, ALL_BUT_FIRST, out);
}

static void write_states(const ms_batch_rows *t, ms_text *out) {
    const ms_case *c = t->findings->c;
    const bool cooled = c->platform->platform->cooling_factor != 1;
    ms_text rows = {0};
    ms_text_add(&rows, "Energy by state\tid");
    for (size_t i = 0; i < MS_POWER_STATES; i++) {
        ms_text_addf(&rows, "\t%s", ms_state_name(i));
    }
    ms_text_addf(&rows, "%s\tpower_cycles\n", cooled ? "\tcooling" : "");
    for (const ms_batch_row *r = t->rows; r < t->rows + t->count; r++) {
        double cooling = r->point->metrics.value[MOSCHED_ENERGY];
        ms_batch_row_begin(t, r, &rows);
        for (size_t i = 0; i < MS_POWER_STATES; i++) {
            ms_add_metric_cell(c, MOSCHED_ENERGY, r->point->joules[i], &rows);
            cooling -= r->point->joules[i];
        }
        if (cooled) {
            ms_add_metric_cell(c, MOSCHED_ENERGY, cooling, &rows);
        }
        ms_text_addf(&rows, "\t%s\n", ms_exact(r->point->metrics.value[MOSCHED_POWER_CYCLES]).text);
    }
    ms_text_add_char(out, '\n');
    ms_columns_write(&rows, ALL_BUT_FIRST, out);
}

static bool shows_failures(const mosched_metrics *metrics) {
    return metrics->value[MOSCHED_NODE_FAILURES] > 0 ||
           metrics->value[MOSCHED_CHECKPOINT_CORE_TIME] > 0;
}

static void write_failures(const ms_batch_rows *t, ms_text *out) {
    ms_text rows = {0};
    for (const ms_batch_row *r = t->rows; r < t->rows + t->count; r++) {
        if (shows_failures(&r->point->metrics)) {
            ms_text_add(&rows, rows.bytes.count ? "" : "Failures\tid" MS_FAILURE_TITLES);
            ms_batch_row_begin(t, r, &rows);
            ms_add_failure_cells(&r->point->metrics, &rows);
        }
    }
    ms_text_add(out, rows.bytes.count ? "\n" : "");
    ms_columns_write(&rows, ALL_BUT_FIRST, out);
}

static mosched_metrics mean_of(const ms_series *series) {
    mosched_metrics mean = series->sums;
    for (size_t metric = 0; metric < MS_METRIC_COUNT; metric++) {
        mean.value[metric] /= (double)series->points;
    }
    return mean;
}

/* A search has no mean: its points are a front. */
static void write_means(const ms_findings *findings, bool of_failures, ms_text *out) {
    ms_text rows = {0};
    ms_text_add(&rows, "Mean over the repeats");
    ms_text_add(&rows, of_failures ? MS_FAILURE_TITLES : "\truns");
    if (!of_failures) {
        ms_add_batch_titles(findings, &rows);
        ms_text_add_char(&rows, '\n');
    }
    for (const ms_series *s = findings->series; s < findings->series + findings->series_count;
         s++) {
        if (s->scheduler->searches || s->points < 2) {
            continue;
        }
        const mosched_metrics mean = mean_of(s);
        ms_describe_batch_scheduler(findings, ms_found_at(&s->front, 0), &rows);
        if (of_failures) {
            ms_add_failure_cells(&mean, &rows);
        } else {
            ms_text_addf(&rows, "\t%zu", s->points);
            ms_add_batch_metrics(findings, &mean, &rows);
            ms_text_add_char(&rows, '\n');
        }
    }
    ms_text_add_char(out, '\n');
    ms_columns_write(&rows, ALL_BUT_FIRST, out);
}

/* Where luck plays a part, a scheduler's best points are only its luckiest repeats. */
static void write_means_if_random(const ms_findings *findings, ms_text *out) {
    bool any = false;
    bool any_failure = false;
    for (const ms_series *s = findings->series; s < findings->series + findings->series_count;
         s++) {
        any = any || is_random(s);
        any_failure = any_failure || (is_random(s) && s->sums.value[MOSCHED_NODE_FAILURES] > 0);
    }
    if (any) {
        write_means(findings, false, out);
    }
    if (any_failure) {
        write_means(findings, true, out);
    }
}

static void write_chosen(const ms_batch_rows *t, ms_text *out) {
    ms_text rows = {0};
    for (const ms_batch_row *r = t->rows; r < t->rows + t->count; r++) {
        if (r->point->chosen[0]) {
            ms_text_add(&rows, rows.bytes.count ? "" : "Options chosen\tid\n");
            ms_batch_row_begin(t, r, &rows);
            ms_text_addf(&rows, "\t%s\n", r->point->chosen);
        }
    }
    ms_text_add(out, rows.bytes.count ? "\n" : "");
    ms_columns_write(&rows, 2, out);
}

void ms_batch_points_write(const ms_findings *findings, ms_text *out) {
    const ms_batch_rows t = ms_batch_rows_of(findings);
    write_metrics(&t, out);
    if (!is_only_reference(&t)) {
        write_savings(&t, out);
    }
    if (findings->c->reference.value[MOSCHED_ENERGY] != 0) {
        write_states(&t, out);
    }
    write_failures(&t, out);
    write_chosen(&t, out);
    write_means_if_random(findings, out);
    ms_text_add_char(out, '\n');
}
