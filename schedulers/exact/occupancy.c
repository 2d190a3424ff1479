/* How the nodes of one type spend the makespan: so many seconds in each power state at each of a
 * few temperatures. Power and heating are linear in the temperature, so a second inside a band of
 * temperatures counts exactly as a mix of seconds at its two ends.
 *
 * What ties the seconds together is that a node leaves a band the way that it came, except on its
 * one way from the idle temperature to its last. So a node cannot work much and stay cold: it must
 * rest for as long as shedding the heat takes. */
#include "core/base/math.h"
#include "schedulers/exact/relaxation.h"

#define WEAR_SHARE (1 - MS_WEAR_ERROR)

enum { MOST_BANDS = 8, MOST_STAYS = 400, WEAR_SAMPLES = 128 };

typedef struct occupancy {
    ms_relaxation *relaxation;
    const ms_node_type *type;
    const ms_mode_rows *modes;
    size_t total; /* row */
    double most;  /* time of all the nodes */
} occupancy;

/* One end of a band. */
typedef struct spot {
    double celsius, wear;
    size_t balance; /* the band's row */
    double pace;    /* degrees a second that count as 1 there */
} spot;

/* `level` is NULL for a node at rest. */
static size_t add_stay(const occupancy *o, const ms_level *level, double watts, double wear) {
    ms_relaxation *r = o->relaxation;
    const mosched_metrics rates =
        ms_rates_of(r->survey->linear.problem->platform, o->type, level, watts, wear);
    const size_t column = ms_lp_add_column(&r->lp, 0, o->most);
    ms_lp_add_term(&r->lp, o->total, column, 1);
    for (size_t metric = 0; metric < MS_GRAPH_METRIC_COUNT; metric++) {
        ms_lp_add_term(&r->lp, r->sums[metric], column,
                       rates.value[metric] * r->units.value[MOSCHED_MAKESPAN] /
                           r->units.value[metric]);
    }
    if (level) {
        const ms_mode_rows *rows = &o->modes[level - o->type->levels];
        ms_lp_add_term(&r->lp, rows->at_least, column, 1);
        ms_lp_add_term(&r->lp, rows->at_most, column, 1);
        ms_lp_add_term(&r->lp, rows->hazard, column,
                       rates.value[MOSCHED_HAZARD] * r->units.value[MOSCHED_MAKESPAN] /
                           r->units.value[MOSCHED_HAZARD]);
    }
    return column;
}

static void add_spot(const occupancy *o, spot at) {
    const ms_node_type *type = o->type;
    for (size_t i = 0; i < MS_REST_STATES + type->level_count; i++) {
        const ms_level *level = i < MS_REST_STATES ? NULL : &type->levels[i - MS_REST_STATES];
        const ms_power_state *state = level ? &level->state : &type->rest[i];
        if (level || ms_rest_occurs(type, (ms_rest)i)) {
            const size_t stay = add_stay(o, level, ms_watts_at(state, at.celsius), at.wear);
            ms_lp_add_term(&o->relaxation->lp, at.balance, stay,
                           (state->steady - at.celsius) * state->inverse_tau / at.pace);
        }
    }
}

/* The ends of a line that is nowhere above the wear law in the band. Between two samples the law is
 * at least the first, so this needs no more than that it never falls. */
static ms_interval wear_line(const ms_node_type *type, ms_interval band) {
    const ms_interval chord = {ms_wear_at(type, band.low), ms_wear_at(type, band.high)};
    double excess = 0;
    for (size_t i = 0; i < WEAR_SAMPLES && chord.low < chord.high; i++) {
        const double celsius = band.low + (band.high - band.low) * (double)i / WEAR_SAMPLES;
        const double line = chord.low + (chord.high - chord.low) * (double)(i + 1) / WEAR_SAMPLES;
        excess = ms_max(excess, line - ms_wear_at(type, celsius));
    }
    const ms_interval line = excess < chord.low / 2
                                 ? (ms_interval){chord.low - excess, chord.high - excess}
                                 : (ms_interval){chord.low, chord.low};
    return (ms_interval){line.low * WEAR_SHARE, line.high * WEAR_SHARE};
}

static void add_band(const occupancy *o, ms_interval band, double span) {
    const ms_power_state *idle = &o->type->rest[MS_IDLE];
    const double start = ms_min(ms_max(idle->steady, band.low), band.high);
    const double pace = span * idle->inverse_tau;
    const double scale =
        (double)o->type->count / (pace * o->relaxation->units.value[MOSCHED_MAKESPAN]);
    const double rounding = 1e-9 * span;
    const size_t balance = ms_lp_add_row(&o->relaxation->lp, (band.low - start - rounding) * scale,
                                         (band.high - start + rounding) * scale);
    const ms_interval wear = wear_line(o->type, band);
    add_spot(o, (spot){band.low, wear.low, balance, pace});
    add_spot(o, (spot){band.high, wear.high, balance, pace});
}

static void add_bands(const occupancy *o, ms_interval range) {
    const ms_linear *linear = &o->relaxation->survey->linear;
    const double stays_in_a_band = 2 * (double)(linear->mode_count + MS_REST_STATES);
    const size_t bands = (size_t)ms_min(1 + MOST_STAYS / stays_in_a_band, MOST_BANDS);
    const double cap = linear->caps.value[MOSCHED_PEAK_TEMPERATURE];
    const double top = ms_min(range.high, ms_max(cap, o->type->rest[MS_IDLE].steady));
    ms_interval band = {range.low, range.low};
    for (size_t i = 1; i <= bands; i++) {
        band.low = band.high;
        band.high = i < bands ? range.low + (top - range.low) * (double)i / (double)bands : top;
        add_band(o, band, range.high - range.low);
    }
}

void ms_relaxation_add_nodes(ms_relaxation *relaxation, size_t first_mode) {
    const ms_survey *survey = relaxation->survey;
    const ms_node_type *type =
        &survey->linear.problem->platform->types[survey->linear.modes[first_mode].type];
    const double count = (double)type->count;
    const occupancy o = {relaxation, type, &relaxation->modes[first_mode],
                         ms_lp_add_row(&relaxation->lp, 0, 0),
                         count * survey->horizon / relaxation->units.value[MOSCHED_MAKESPAN] * 2};
    ms_interval range = {0, 0};
    ms_temperature_range(type, &range.low, &range.high);
    ms_lp_add_term(&relaxation->lp, o.total, relaxation->makespan, -count);
    (void)add_stay(&o, NULL, type->unused_watts, 0);
    if (range.low < range.high && type->rest[MS_IDLE].inverse_tau > 0) {
        add_bands(&o, range);
    } else {
        add_spot(&o, (spot){range.low, ms_wear_at(type, range.low) * WEAR_SHARE, MS_NONE, 1});
    }
}
