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
        return rent + energy * platform->price_per_joule;
    case MOSCHED_PEAK_TEMPERATURE:
        return state->center + state->steady;
    case MOSCHED_BUSY_ENERGY:
        return state->per_second[MS_BUSY_JOULES] * seconds;
    case MOSCHED_RENT:
        return rent;
    case MOSCHED_ENERGY_COST:
        return energy * platform->price_per_joule;
    default:
        return 0;
    }
}

static double watts_above_rest(const mosched_platform *platform, size_t node,
                               const ms_state *state) {
    return state->per_second[MS_JOULES_USED] - ms_type_of(platform, node)->unused_watts;
}

double mosched_problem_estimate(const mosched_problem *problem, mosched_step step,
                                mosched_metric metric) {
    const mosched_platform *platform = problem->platform;
    const ms_state *state = ms_running_state(&problem->tables, step);
    const double seconds = ms_duration(&problem->tables, step);
    const double watts = watts_above_rest(platform, step.node, state) +
                         problem->tables.resting_watts / (double)platform->node_count;
    return isinf(seconds) ? INFINITY
                          : ms_metric_of_run(platform, state, seconds, watts * seconds, metric);
}

ms_gap_law ms_gap_law_of(const mosched_problem *problem, size_t node) {
    const mosched_platform *platform = problem->platform;
    const ms_node_type *type = ms_type_of(platform, node);
    const ms_state *states = problem->tables.nodes[node].states;
    return (ms_gap_law){watts_above_rest(platform, node, &states[MS_IDLE]), type->longest_idle,
                        watts_above_rest(platform, node, &states[MS_ENTERING]) * type->enter_time +
                            watts_above_rest(platform, node, &states[MS_WAKING]) * type->wake_time};
}

static double added_joules(const mosched_builder *builder, mosched_placement placement,
                           const ms_state *state, double seconds) {
    const mosched_problem *problem = builder->problem;
    const size_t node = placement.step.node;
    const ms_timeline *timeline = &builder->timelines[node];
    const ms_gap *gap = ms_timeline_gap(timeline, &builder->gaps, placement.start, seconds);
    const ms_gap_law law = ms_gap_law_of(problem, node);
    const double gaps = gap ? ms_gap_joules(&law, placement.start - gap->from) +
                                  ms_gap_joules(&law, gap->to - placement.finish) -
                                  ms_gap_joules(&law, gap->to - gap->from)
                            : ms_gap_joules(&law, placement.start - timeline->free_at);
    return watts_above_rest(problem->platform, node, state) * seconds + gaps +
           problem->tables.resting_watts * ms_max(0, placement.finish - builder->makespan);
}

typedef struct traffic {
    double bytes, seconds;
} traffic;

static traffic inputs_from_elsewhere(const mosched_builder *builder, mosched_step step) {
    const mosched_graph *graph = builder->problem->graph;
    traffic sum = {0, 0};
    for (size_t i = graph->first_parent[step.task]; i < graph->first_parent[step.task + 1]; i++) {
        if (builder->placed[graph->edges.items[i].from].step.node != step.node) {
            sum.bytes += graph->edges.items[i].bytes;
            sum.seconds += builder->problem->tables.delays[i];
        }
    }
    return sum;
}

double mosched_builder_marginal(const mosched_builder *builder, mosched_placement placement,
                                mosched_metric metric) {
    if (isinf(placement.finish)) {
        return INFINITY;
    }
    const mosched_platform *platform = builder->problem->platform;
    const ms_state *state = ms_running_state(&builder->problem->tables, placement.step);
    const double seconds = ms_duration(&builder->problem->tables, placement.step);
    switch (metric) {
    case MOSCHED_MAKESPAN:
        return ms_max(0, placement.finish - builder->makespan);
    case MOSCHED_RELIABILITY:
    case MOSCHED_HAZARD:
        return fault_rate(state) * seconds +
               (platform->link_fault_rate > 0
                    ? platform->link_fault_rate *
                          inputs_from_elsewhere(builder, placement.step).seconds
                    : 0);
    case MOSCHED_PEAK_TEMPERATURE:
        return ms_max(0, state->center + state->steady - builder->hottest);
    case MOSCHED_TRANSFERRED_BYTES:
        return inputs_from_elsewhere(builder, placement.step).bytes;
    default:
        return ms_metric_of_run(platform, state, seconds,
                                added_joules(builder, placement, state, seconds), metric);
    }
}
