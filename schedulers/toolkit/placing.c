/* Finding placements for a ready task. */
#include "schedulers/toolkit/builder.h"

/* Takes in a parent whose data would reach another node after `delay`. */
static inline void await(ms_arrival *arrival, const mosched_placement *parent, double delay) {
    const double time = parent->finish + delay;
    const bool is_there = parent->step.node == arrival->node;
    const bool is_last = time > arrival->elsewhere;
    /* Where it is last, the one that was last before is on another node. */
    arrival->on_node = is_there  ? ms_max(arrival->on_node, parent->finish)
                       : is_last ? ms_max(arrival->elsewhere, parent->finish)
                                 : ms_max(arrival->on_node, time);
    arrival->node = is_last ? parent->step.node : arrival->node;
    arrival->elsewhere = ms_max(arrival->elsewhere, time);
}

static void await_in_groups(const mosched_builder *builder, const ms_edge *edge) {
    const mosched_platform *platform = builder->problem->platform;
    const mosched_placement *parent = &builder->placed[edge->from];
    const ms_link *links =
        &platform
             ->site_links[ms_type_of(platform, parent->step.node)->group * platform->group_count];
    double bandwidth = 0;
    double sending = 0;
    for (size_t group = 0; group < platform->group_count; group++) {
        if (links[group].bandwidth != bandwidth) { /* most are alike, and dividing is slow */
            bandwidth = links[group].bandwidth;
            sending = edge->bytes / bandwidth;
        }
        await(&builder->by_group[group], parent, links[group].latency + sending);
    }
}

void ms_builder_find_arrival(mosched_builder *builder, size_t task) {
    if (builder->arrival.task == task) {
        return;
    }
    const mosched_problem *problem = builder->problem;
    const mosched_graph *graph = problem->graph;
    const size_t first = graph->first_parent[task];
    const size_t end = graph->first_parent[task + 1];
    const double release = graph->tasks.items[task].release;
    ms_arrival arrival = {.task = task, .elsewhere = release, .node = MS_NONE, .on_node = release};
    if (builder->by_group) {
        for (size_t group = 0; group < problem->platform->group_count; group++) {
            const double staged =
                release +
                ms_staging_to(graph, problem->platform, &problem->tables, task, group).seconds;
            builder->by_group[group] = (ms_arrival){task, staged, MS_NONE, staged};
        }
        for (size_t edge = first; edge < end; edge++) {
            await_in_groups(builder, &graph->edges.items[edge]);
        }
    } else {
        for (size_t edge = first; edge < end; edge++) {
            await(&arrival, &builder->placed[graph->edges.items[edge].from],
                  problem->tables.delays[edge]);
        }
    }
    builder->arrival = arrival;
}

static mosched_step step_of(size_t task, size_t node, size_t level) {
    return (mosched_step){(uint32_t)task, (uint16_t)(node < UINT16_MAX ? node : UINT16_MAX),
                          (uint16_t)(level < UINT16_MAX ? level : UINT16_MAX)};
}

static inline mosched_placement earliest(const mosched_builder *builder, mosched_step step,
                                         mosched_fit fit, double time) {
    const double seconds = ms_duration(&builder->problem->tables, step);
    const double ready = ms_max(time, ms_builder_arrival(builder, step.node));
    const double start =
        ms_bookings_start(&builder->bookings, step.task, step.node, ready, seconds, fit);
    return (mosched_placement){step, start, start + seconds};
}

mosched_placement mosched_builder_try_from(mosched_builder *builder, size_t task, size_t node,
                                           size_t level, mosched_fit fit, double time) {
    const mosched_step step = step_of(task, node, level);
    if (!ms_step_exists(builder->problem, step) ||
        !ms_tie_allows(&builder->problem->tables, task, node)) {
        return (mosched_placement){step, 0, INFINITY};
    }
    ms_builder_find_arrival(builder, task);
    return earliest(builder, step, fit, time);
}

mosched_placement mosched_builder_try(mosched_builder *builder, size_t task, size_t node,
                                      size_t level, mosched_fit fit) {
    return mosched_builder_try_from(builder, task, node, level, fit, 0);
}

static mosched_placement first_to_finish(const mosched_builder *builder, size_t task,
                                         mosched_fit fit) {
    const ms_tables *tables = &builder->problem->tables;
    const ms_node_range nodes = ms_nodes_for(builder->problem, task);
    mosched_placement best = ms_no_placement(task);
    for (size_t node = nodes.first; node < nodes.end; node++) {
        const mosched_step step = step_of(task, node, tables->nodes[node].levels - 1U);
        if (ms_builder_arrival(builder, node) + ms_duration(tables, step) < best.finish) {
            const mosched_placement tried = earliest(builder, step, fit, 0);
            best = tried.finish < best.finish ? tried : best;
        }
    }
    return best;
}

typedef struct offer {
    size_t node;
    double start, finish;
} offer;

/* A gap on this node for the task of the builder's `arrival`, if that beats the lead. Ties go to
 * the first node, and on one node to the gap. */
static inline offer or_gap_on(const mosched_builder *builder, offer lead, size_t node,
                              double ready) {
    const ms_tables *tables = &builder->problem->tables;
    const ms_free_time *free_time = &builder->bookings.nodes[node];
    const double seconds = ms_top_time(tables, builder->arrival.task, tables->nodes[node].type);
    const bool may_win =
        node <= lead.node ? ready + seconds <= lead.finish : ready + seconds < lead.finish;
    if (!may_win || ready + seconds > free_time->gaps_end) {
        return lead;
    }
    const ms_gap *gap =
        ms_free_time_gap_by(free_time, &builder->bookings.gaps, ready, seconds, lead.finish);
    const double start = gap ? ms_max(gap->from, ready) : INFINITY;
    const bool wins =
        start + seconds < lead.finish || (start + seconds == lead.finish && node <= lead.node);
    return wins ? (offer){node, start, start + seconds} : lead;
}

/* The same as first_to_finish where no node is shared, no task is tied, and all links are alike.
 * The ends of the nodes come first, and then the gaps of the node that has the last input, since
 * the best of those spares most other searches. */
static mosched_placement first_to_finish_alone(const mosched_builder *builder, size_t task,
                                               mosched_fit fit) {
    const ms_tables *tables = &builder->problem->tables;
    const ms_free_time *free_times = builder->bookings.nodes;
    const ms_arrival at = builder->arrival;
    const size_t nodes = builder->problem->platform->node_count;
    size_t best = 0;
    double finish = INFINITY;
    for (size_t node = 0; node < nodes; node++) {
        const double end = ms_max(free_times[node].free_at, ms_arrival_on(&at, node)) +
                           ms_top_time(tables, task, tables->nodes[node].type);
        best = end < finish ? node : best;
        finish = ms_min(end, finish);
    }
    offer lead = {best, ms_max(free_times[best].free_at, ms_arrival_on(&at, best)), finish};
    if (fit == MOSCHED_INSERT) {
        if (at.node != MS_NONE) {
            lead = or_gap_on(builder, lead, at.node, at.on_node);
        }
        for (size_t node = 0; node < nodes; node++) {
            lead = node == at.node ? lead : or_gap_on(builder, lead, node, at.elsewhere);
        }
    }
    return (mosched_placement){step_of(task, lead.node, tables->nodes[lead.node].levels - 1U),
                               lead.start, lead.finish};
}

mosched_placement mosched_builder_earliest_finish(mosched_builder *builder, size_t task,
                                                  mosched_fit fit) {
    ms_builder_find_arrival(builder, task);
    return builder->bookings.usages || builder->by_group || builder->problem->tables.ties
               ? first_to_finish(builder, task, fit)
               : first_to_finish_alone(builder, task, fit);
}

mosched_placement mosched_builder_cheapest(mosched_builder *builder, size_t task, mosched_fit fit,
                                           mosched_levels levels, mosched_price price,
                                           const void *context) {
    const mosched_problem *problem = builder->problem;
    mosched_placement best = ms_no_placement(task);
    double lowest = INFINITY;
    ms_builder_find_arrival(builder, task);
    const ms_node_range nodes = ms_nodes_for(problem, task);
    for (size_t node = nodes.first; node < nodes.end; node++) {
        const size_t count = problem->tables.nodes[node].levels;
        const size_t last = !mosched_problem_can_run(problem, task, node) ? count
                            : levels == MOSCHED_TOP_LEVEL                 ? count - 1
                                                                          : 0;
        for (size_t level = count; level-- > last;) {
            const mosched_placement tried = earliest(builder, step_of(task, node, level), fit, 0);
            const double asked = price(builder, tried, context);
            if (asked < lowest ||
                (asked == lowest && asked < INFINITY && tried.finish < best.finish)) {
                lowest = asked;
                best = tried;
            }
        }
    }
    return best;
}

static double start_of(const mosched_builder *builder, mosched_placement placement,
                       const void *context) {
    (void)builder;
    (void)context;
    return placement.start;
}

mosched_placement mosched_builder_earliest_start(mosched_builder *builder, size_t task,
                                                 mosched_fit fit) {
    return mosched_builder_cheapest(builder, task, fit, MOSCHED_TOP_LEVEL, start_of, NULL);
}
