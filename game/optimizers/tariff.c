#include "game/optimizers/tariff.h"

/* Chances. */
#define ALL_NODES_OPEN 0.7
#define NODE_CLOSES 0.1
#define TOLLS_PART 0.3 /* those of one type's nodes */
#define SAME_MAKESPAN 0.2

#define CLOSING 1e3 /* the factor on a toll that keeps tasks off a node */
#define RANGE 1e4   /* no price drifts further from its unit */

typedef struct range {
    double low, high;
} range;

static const range TERM_BILLS[MS_TERMS] = {[MS_TERM_ENERGY] = {0.15, 2.5},
                                           [MS_TERM_HAZARD] = {0.004, 1},
                                           [MS_TERM_MONEY] = {0.015, 1.5},
                                           [MS_TERM_BYTES] = {0.015, 1.5}};

/* The prices at which each kind of bill would come to about 1. */
typedef struct units {
    double time, toll, congestion, waking, overheating;
    double terms[MS_TERMS];
} units;

static units units_for(const ms_setting *s, double target) {
    const double time = ms_unit_price(ms_max(target, s->heft.value[MOSCHED_MAKESPAN] / 2));
    units u = {.time = time,
               .toll = time / (double)s->nodes,
               .congestion = time * time / (double)s->nodes,
               .waking = 1 / (double)s->nodes,
               .overheating = s->minds_heat ? time : 0};
    for (size_t term = 0; term < MS_TERMS; term++) {
        u.terms[term] = s->matters[term] ? ms_unit_price(s->heft.value[s->metric_of[term]]) : 0;
    }
    return u;
}

static double within_range(double price, double unit) {
    return ms_min(ms_max(price, unit / RANGE), unit * RANGE);
}

static void keep_in_range(const ms_setting *s, ms_tariff *t) {
    const units u = units_for(s, t->target);
    t->time = within_range(t->time, u.time);
    t->congestion = within_range(t->congestion, u.congestion);
    t->waking = within_range(t->waking, u.waking);
    t->overheating = within_range(t->overheating, u.overheating);
    for (size_t term = 0; term < MS_TERMS; term++) {
        t->terms[term] = within_range(t->terms[term], u.terms[term]);
    }
    for (size_t node = 0; node < s->nodes; node++) {
        t->tolls[node] = within_range(t->tolls[node], u.toll);
    }
}

static double drift(mosched_random *random, double spread) {
    return ms_exp(spread * ms_bell(random));
}

static double allowed_target(const ms_setting *s, double target) {
    return ms_max(0, fmin(target, s->problem->limits[MOSCHED_MAKESPAN]));
}

static void draw_tolls(const ms_setting *s, double usual, mosched_random *random, double *tolls) {
    for (size_t type = 0; type < s->types; type++) {
        const size_t first = s->first_node[type];
        const size_t count = s->first_node[type + 1] - first;
        const size_t open = ms_chance(random, ALL_NODES_OPEN) ? count : ms_below(random, count + 1);
        const double toll = usual * drift(random, 0.7);
        for (size_t i = 0; i < count; i++) {
            tolls[first + i] = i < open ? toll : CLOSING * toll;
        }
    }
}

void ms_tariff_draw(const ms_setting *s, mosched_random *random, ms_tariff *t) {
    const double *heft = s->heft.value;
    t->target = allowed_target(s, heft[MOSCHED_MAKESPAN] * ms_log_between(random, 0.9, 8));
    const units u = units_for(s, t->target);
    for (size_t term = 0; term < MS_TERMS; term++) {
        t->terms[term] =
            u.terms[term] * ms_log_between(random, TERM_BILLS[term].low, TERM_BILLS[term].high);
    }
    t->time = u.time * ms_log_between(random, 0.3, 20);
    t->congestion = u.congestion * ms_log_between(random, 3e-3, 3);
    t->waking = u.waking * ms_log_between(random, 2e-4, 0.2);
    t->overheating = u.overheating * ms_log_between(random, 0.01, 100);
    t->hottest = fmin(heft[MOSCHED_PEAK_TEMPERATURE] * ms_between(random, 0.4, 1.1),
                      s->problem->limits[MOSCHED_PEAK_TEMPERATURE]);
    draw_tolls(s, u.toll * ms_log_between(random, 0.02, 4), random, t->tolls);
}

static void nudge_tolls(const ms_setting *s, double spread, mosched_random *random, double *tolls) {
    const bool apart = ms_chance(random, TOLLS_PART);
    for (size_t type = 0; type < s->types; type++) {
        const double factor = drift(random, spread);
        for (size_t node = s->first_node[type]; node < s->first_node[type + 1]; node++) {
            tolls[node] *= apart ? factor * drift(random, spread) : factor;
        }
    }
    if (ms_chance(random, NODE_CLOSES)) {
        tolls[ms_below(random, s->nodes)] *= CLOSING;
    }
}

void ms_tariff_nudge(const ms_setting *s, const mosched_metrics *metrics, mosched_random *random,
                     ms_tariff *t) {
    const double spread = ms_log_between(random, 0.15, 1.2);
    const double step = ms_chance(random, SAME_MAKESPAN) ? 0 : ms_log_between(random, 1e-3, 0.25);
    t->target = allowed_target(s, metrics->value[MOSCHED_MAKESPAN] * drift(random, step));
    for (size_t term = 0; term < MS_TERMS; term++) {
        t->terms[term] *= drift(random, spread);
    }
    t->time *= drift(random, spread);
    t->congestion *= drift(random, spread);
    t->waking *= drift(random, spread);
    t->overheating *= drift(random, spread);
    t->hottest += 5 * spread * ms_bell(random);
    nudge_tolls(s, spread, random, t->tolls);
    keep_in_range(s, t);
}

/* A term may price only a part of what is limited, such as the rent under a budget. */
static bool is_excessive(const ms_setting *s, const mosched_metrics *metrics, ms_term term) {
    static const mosched_metric wholes[MS_TERMS] = {[MS_TERM_ENERGY] = MOSCHED_ENERGY,
                                                    [MS_TERM_HAZARD] = MOSCHED_HAZARD,
                                                    [MS_TERM_MONEY] = MOSCHED_COST,
                                                    [MS_TERM_BYTES] = MOSCHED_TRANSFERRED_BYTES};
    return metrics->value[s->metric_of[term]] > ms_term_limit(s, term) ||
           metrics->value[wholes[term]] > s->problem->limits[wholes[term]];
}

static void add_rent_to_tolls(const ms_setting *s, double price, double *tolls) {
    for (size_t node = 0; node < s->nodes; node++) {
        const ms_state *state = ms_states_of(s, s->problem->tables.nodes[node].type);
        tolls[node] += price * state->per_second[MS_RENT_DUE];
    }
}

void ms_tariff_tighten(const ms_setting *s, const mosched_metrics *metrics, mosched_random *random,
                       ms_tariff *t) {
    const double *limits = s->problem->limits;
    const double factor = ms_log_between(random, 1.3, 5);
    for (size_t term = 0; term < MS_TERMS; term++) {
        if (is_excessive(s, metrics, (ms_term)term)) {
            t->terms[term] *= factor;
        }
    }
    /* Here the price of money is that of electricity alone. */
    if (s->metric_of[MS_TERM_MONEY] == MOSCHED_ENERGY_COST &&
        metrics->value[MOSCHED_COST] > limits[MOSCHED_COST]) {
        add_rent_to_tolls(s, factor * ms_unit_price(metrics->value[MOSCHED_COST]), t->tolls);
    }
    if (metrics->value[MOSCHED_MAKESPAN] > limits[MOSCHED_MAKESPAN]) {
        t->time *= factor;
    }
    if (metrics->value[MOSCHED_PEAK_TEMPERATURE] > limits[MOSCHED_PEAK_TEMPERATURE]) {
        t->overheating *= factor;
        t->hottest = ms_min(t->hottest, limits[MOSCHED_PEAK_TEMPERATURE]);
    }
    keep_in_range(s, t);
}
