/* What a step costs by itself, and what a placement adds to a schedule under construction. */
#include "schedulers/toolkit/marginal.h"

#include "schedulers/toolkit/builder.h"

static double fault_rate(const ms_state *state) {
    const ms_wear_law *law = state->steep_law;
    return state->per_second[MS_FAULTS] + (law ? law->rate(law, state->center + state->steady) : 0);
}

double ms_metric_of_run(const mosched_platform *platform, const ms_state *state, double seconds,
                        double joules, mosched_metric metric) {
    const double energy = joules * platform->cooling_factor;
    const double rent = state->per_second[MS_RENT_DUE] * seconds;
    switch (metric) {
    case MOSCHED_MAKESPAN:
        return seconds;
    case MOSCHED_ENERGY:
        return energy;
    case MOSCHED_RELIABILITY:
    case MOSCHED_HAZARD:
        return fault_rate(state) * seconds;
    case MOSCHED_COST:
        return rent + energy * platform->price.mean;
    case MOSCHED_PEAK_TEMPERATURE:
        return state->center + state->steady;
    case MOSCHED_BUSY_ENERGY:
        return state->per_second[MS_BUSY_JOULES] * seconds;
    case MOSCHED_RENT:
        return rent;
    case MOSCHED_ENERGY_COST:
        return energy * platform->price.mean;
    case MOSCHED_CARBON:
        return energy * platform->carbon.mean;
    default:
        return 0;
    }
}

double ms_metric_of_transfer(const mosched_problem *problem, size_t edge, size_t from, size_t to,
                             mosched_metric metric) {
    const double bytes = from != to ? problem->graph->edges.items[edge].bytes : 0;
    switch (metric) {
    case MOSCHED_RELIABILITY:
    case MOSCHED_HAZARD:
        return problem->platform->link_fault_rate * ms_delay(problem, edge, from, to);
    case MOSCHED_COST:
    case MOSCHED_TRANSFER_COST:
        return bytes * ms_link_between(problem->platform, from, to)->price;
    case MOSCHED_TRANSFERRED_BYTES:
        return bytes;
    default:
        return 0;
    }
}

static double watts_above_rest(const mosched_platform *platform, size_t node,
                               const ms_state *state) {
    return state->per_second[MS_JOULES_USED] - ms_type_of(platform, node)->unused_watts;
}

__attribute__((always_inline)) static inline double
estimate_of_run(const mosched_problem *problem, mosched_step step, mosched_metric metric) {
    const mosched_platform *platform = problem->platform;
    const ms_state *state = ms_running_state(&problem->tables, step);
    const double seconds = ms_duration(&problem->tables, step);
    const double watts = watts_above_rest(platform, step.node, state) +
                         problem->tables.resting_watts / (double)platform->node_count;
    const double held =
        metric == MOSCHED_MAKESPAN ? seconds : seconds * ms_share(&problem->tables, step);
    return isinf(seconds) || !ms_tie_allows(&problem->tables, step.task, step.node)
               ? INFINITY
               : ms_metric_of_run(platform, state, held, watts * held, metric);
}

/* Apart, so that other graphs' estimates, which are very many, save no registers for it. */
__attribute__((noinline)) static double
estimate_with_input(const mosched_problem *problem, mosched_step step, mosched_metric metric) {
    return estimate_of_run(problem, step, metric) + ms_staging_amount(problem, step, metric);
}

double mosched_problem_estimate(const mosched_problem *problem, mosched_step step,
                                mosched_metric metric) {
    return problem->tables.sites ? estimate_with_input(problem, step, metric)
                                 : estimate_of_run(problem, step, metric);
}

ms_gap_law ms_gap_law_of(const mosched_problem *problem, size_t node) {
    const mosched_platform *platform = problem->platform;
    const ms_node_type *type = ms_type_of(platform, node);
    const ms_state *states = problem->tables.nodes[node].states;
    return (ms_gap_law){watts_above_rest(platform, node, &states[MS_IDLE]), type->longest_idle,
                        watts_above_rest(platform, node, &states[MS_ENTERING]) * type->enter_time +
                            watts_above_rest(platform, node, &states[MS_WAKING]) * type->wake_time};
}

/* What the node's rest from one time to another takes more, once a run fills a part of it. */
static double split_gap(const ms_gap_law *law, double from, double to, double start,
                        double finish) {
    return ms_gap_joules(law, start - from) + ms_gap_joules(law, to - finish) -
           ms_gap_joules(law, to - from);
}

static double joules_alone(const mosched_builder *builder, mosched_placement placement,
                           const ms_gap_law *law, double seconds) {
    const ms_free_time *free_time = &builder->bookings.nodes[placement.step.node];
    const ms_gap *gap =
        ms_free_time_gap(free_time, &builder->bookings.gaps, placement.start, seconds);
    return gap ? split_gap(law, gap->from, gap->to, placement.start, placement.finish)
               : ms_gap_joules(law, placement.start - free_time->free_at);
}

/* The task keeps the node awake only while no other does. */
static double joules_awake(const ms_usage *usage, mosched_placement placement,
                           const ms_gap_law *law) {
    const ms_stretch_of_use *last = &usage->stretches[usage->count - 1];
    const ms_stretch_of_use *s = &usage->stretches[ms_usage_find(usage, placement.start)];
    double joules = 0;
    for (; s <= last && s->from <= placement.finish; s++) {
        const double start = ms_max(placement.start, s->from);
        const double finish = s < last ? ms_min(placement.finish, s[1].from) : placement.finish;
        if (s->used == 0) {
            joules += law->idle_watts * (finish - start) +
                      (s < last ? split_gap(law, s->from, s[1].from, start, finish)
                                : ms_gap_joules(law, start - s->from));
        }
    }
    return joules;
}

static double added_joules(const mosched_builder *builder, mosched_placement placement,
                           const ms_state *state, double seconds) {
    const mosched_problem *problem = builder->problem;
    const size_t node = placement.step.node;
    const ms_usage *usage = ms_usage_of(&builder->bookings, node);
    const ms_gap_law law = ms_gap_law_of(problem, node);
    const double watts = watts_above_rest(problem->platform, node, state);
    const double own =
        usage ? ms_share(&problem->tables, placement.step) * (watts - law.idle_watts) * seconds +
                    joules_awake(usage, placement, &law)
              : watts * seconds + joules_alone(builder, placement, &law, seconds);
    return own + problem->tables.resting_watts * ms_max(0, placement.finish - builder->makespan);
}

/* A shared node's idle power counts as busy while any task runs, and not by each task's share. */
static double busy_idle_joules(const mosched_builder *builder, mosched_placement placement,
                               double held) {
    const ms_usage *usage = ms_usage_of(&builder->bookings, placement.step.node);
    const ms_state *idle = &builder->problem->tables.nodes[placement.step.node].states[MS_IDLE];
    const ms_gap_law free_gaps = {idle->per_second[MS_JOULES_USED], -INFINITY, 0};
    return usage ? joules_awake(usage, placement, &free_gaps) - free_gaps.idle_watts * held : 0;
}

static double of_inputs(const mosched_builder *builder, mosched_step step, mosched_metric metric) {
    const mosched_graph *graph = builder->problem->graph;
    double sum = ms_staging_amount(builder->problem, step, metric);
    for (size_t i = graph->first_parent[step.task]; i < graph->first_parent[step.task + 1]; i++) {
        const size_t from = builder->placed[graph->edges.items[i].from].step.node;
        sum += ms_metric_of_transfer(builder->problem, i, from, step.node, metric);
    }
    return sum;
}

/* Beyond the rent for the seconds that it holds the node. */
static double rent_for_periods(const mosched_builder *builder, mosched_placement placement,
                               double held) {
    const ms_node_type *type = ms_type_of(builder->problem->platform, placement.step.node);
    const double period = type->billing_period;
    return period > 0
               ? type->rent * (period * ms_builder_periods(builder, placement, period) - held)
               : 0;
}

double mosched_builder_marginal(const mosched_builder *builder, mosched_placement placement,
                                mosched_metric metric) {
    if (isinf(placement.finish)) {
        return INFINITY;
    }
    const mosched_platform *platform = builder->problem->platform;
    const ms_tables *tables = &builder->problem->tables;
    const ms_state *state = ms_running_state(tables, placement.step);
    const double seconds = ms_duration(tables, placement.step);
    const double held = seconds * ms_share(tables, placement.step);
    switch (metric) {
    case MOSCHED_MAKESPAN:
        return ms_max(0, placement.finish - builder->makespan);
    case MOSCHED_RELIABILITY:
    case MOSCHED_HAZARD:
        return fault_rate(state) * held +
               (platform->link_fault_rate > 0 ? of_inputs(builder, placement.step, metric) : 0);
    case MOSCHED_PEAK_TEMPERATURE:
        return ms_max(0, ms_builder_steady(builder, placement) - builder->hottest);
    case MOSCHED_TRANSFERRED_BYTES:
    case MOSCHED_TRANSFER_COST:
        return of_inputs(builder, placement.step, metric);
    case MOSCHED_RENT:
        return state->per_second[MS_RENT_DUE] * held + rent_for_periods(builder, placement, held);
    case MOSCHED_BUSY_ENERGY:
        return state->per_second[MS_BUSY_JOULES] * held +
               busy_idle_joules(builder, placement, held);
    default:
        break;
    }
    return ms_metric_of_run(platform, state, held, added_joules(builder, placement, state, seconds),
                            metric) +
           (metric == MOSCHED_COST ? rent_for_periods(builder, placement, held) : 0) +
           (metric == MOSCHED_COST && ms_transfers_may_cost(builder->problem)
                ? of_inputs(builder, placement.step, metric)
                : 0);
}
