#include "workloads/readers/dot_graph.h"

#include <stdlib.h>

#include "core/base/bounds.h"
#include "workloads/native.h"

mosched_status ms_dot_node(ms_dot_graph *g, ms_span name, ms_dot_cost usual, size_t *task,
                           mosched_error *error) {
    mosched_graph *graph = g->reading->graph;
    *task = ms_names_find(&graph->names, name);
    if (*task != MS_NONE) {
        return MOSCHED_OK;
    }
    *task = graph->tasks.count;
    MS_TRY(ms_graph_add(graph, name, 0, error));
    return MS_PUSH(g->nodes, usual) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

mosched_status ms_dot_add_edge(ms_dot_graph *g, size_t from, size_t to, ms_dot_cost cost,
                               mosched_error *error) {
    const ms_place place = g->reading->graph->source;
    if (g->edges.count == MS_MAX_EDGES) {
        return MS_BAD(error, place, "too many edges: the limit is %d", MS_MAX_EDGES);
    }
    const ms_dot_edge edge = {(uint32_t)from, (uint32_t)to, (uint32_t)place.line, cost};
    return MS_PUSH(g->edges, edge) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

/* NULL if the key names no number of a task. */
static const ms_native_attribute *attribute_named(const char *key) {
    static const ms_native_attribute input = {MS_DOT_INPUT_KEY, MOSCHED_TASK_INPUT_BYTES, MS_BYTES,
                                              0};
    return ms_equal_ignoring_case(key, input.key)
               ? &input
               : ms_native_attribute_named(ms_equal_ignoring_case(key, MS_DOT_WEIGHT_KEY) ? "weight"
                                                                                          : key);
}

/* The attributes that this project's own writer adds. */
static mosched_status task_attribute(mosched_graph *graph, size_t task, const char *key,
                                     const char *value, mosched_error *error) {
    double number = 0;
    if (ms_equal_ignoring_case(key, MS_DOT_NODE_KEY)) {
        return mosched_graph_set_node(graph, task, value, error);
    }
    if (ms_equal_ignoring_case(key, MS_DOT_SITE_KEY)) {
        return mosched_graph_set_input(graph, task, value, ms_terms_of(graph, task).input_bytes,
                                       error);
    }
    if (ms_starts_with(key, MS_DOT_TIME_PREFIX)) {
        MS_TRY(ms_quantity_parse(value, MS_ANY(MS_SECONDS), key, graph->source, &number, error));
        return mosched_graph_set_time(graph, task, key + strlen(MS_DOT_TIME_PREFIX), number, error);
    }
    const ms_native_attribute *attribute = attribute_named(key);
    if (!attribute) {
        return MOSCHED_OK;
    }
    MS_TRY(
        ms_quantity_parse(value, MS_ANY(attribute->dimension), key, graph->source, &number, error));
    return mosched_graph_set(graph, task, attribute->id, number, error);
}

mosched_status ms_dot_attribute(ms_dot_graph *g, ms_dot_target target, size_t task, const char *key,
                                const char *value, ms_dot_cost *cost, mosched_error *error) {
    mosched_graph *graph = g->reading->graph;
    if (!value[0]) { /* Graphviz's way to say that there is none */
        return MOSCHED_OK;
    }
    if (target == MS_DOT_GRAPH) {
        g->bandwidth_given = g->bandwidth_given || ms_equal_ignoring_case(key, "bandwidth");
        return !ms_equal_ignoring_case(key, "bandwidth") || ms_equal(value, "any")
                   ? MOSCHED_OK
                   : ms_quantity_parse(value, MS_POSITIVE(MS_BYTES_PER_SECOND), key, graph->source,
                                       &graph->bandwidth, error);
    }
    const bool is_weight = ms_equal_ignoring_case(key, "weight") ||
                           ms_equal_ignoring_case(key, target == MS_DOT_NODE ? "work" : "bytes");
    if (is_weight || ms_equal_ignoring_case(key, "size")) {
        const ms_dimension dimension = target == MS_DOT_EDGE ? MS_BYTES
                                       : is_weight           ? MS_SECONDS
                                                             : MS_PLAIN;
        return ms_quantity_parse(value, MS_NOT_NEGATIVE(dimension), key, graph->source,
                                 &cost->by[is_weight ? MS_DOT_WEIGHT : MS_DOT_SIZE], error);
    }
    double number = 0;
    if (target == MS_DOT_EDGE && ms_equal_ignoring_case(key, "label") &&
        ms_number_parse(ms_span_of(value), &number) && number >= 0) {
        cost->by[MS_DOT_LABEL] = number;
    } else if (ms_equal_ignoring_case(key, "alpha")) {
        ms_tally_add(&g->alphas, graph->source.line, ms_span_of(value));
    } else if (target == MS_DOT_NODE && task != MS_NONE) {
        return task_attribute(graph, task, key, value, error);
    } else if (target == MS_DOT_NODE &&
               (attribute_named(key) || ms_equal_ignoring_case(key, MS_DOT_SITE_KEY) ||
                ms_equal_ignoring_case(key, MS_DOT_NODE_KEY) ||
                ms_starts_with(key, MS_DOT_TIME_PREFIX))) {
        return MS_BAD(error, graph->source, "'%.80s' cannot be a default; give it to each node",
                      key);
    }
    return MOSCHED_OK;
}

static ms_dot_measure stronger(ms_dot_measure measure, const ms_dot_cost *cost) {
    for (ms_dot_measure other = measure + 1; other < MS_DOT_MEASURES; other++) {
        measure = isnan(cost->by[other]) ? measure : other;
    }
    return measure;
}

static mosched_status give_work(const ms_dot_graph *g, mosched_error *error) {
    mosched_graph *graph = g->reading->graph;
    ms_dot_measure measure = MS_DOT_LABEL;
    ms_tally bare = {0};
    for (size_t task = 0; task < g->nodes.count; task++) {
        measure = stronger(measure, &g->nodes.items[task]);
    }
    for (size_t i = 0; i < graph->times.count; i++) {
        g->nodes.items[graph->times.items[i].task].by[measure] =
            0; /* its times say what it takes */
    }
    for (size_t task = 0; task < g->nodes.count; task++) {
        const double work = g->nodes.items[task].by[measure];
        graph->tasks.items[task].work = isnan(work) ? 0 : work;
        if (isnan(work)) {
            ms_tally_add(&bare, graph->tasks.items[task].line, ms_names_span(&graph->names, task));
        }
    }
    if (bare.count && bare.count == g->nodes.count) {
        return MS_BAD(error, ms_task_place(graph, 0),
                      "no node has a 'Weight' (seconds) or a 'size' (flops), so there is nothing "
                      "to schedule");
    }
    g->reading->workload->in_flops = measure == MS_DOT_SIZE;
    return ms_tally_report(g->reading, &bare, "node",
                           measure == MS_DOT_SIZE ? "with no size" : "with no Weight",
                           "counted as no work", error);
}

static int by_ends(const void *left, const void *right) {
    const ms_edge *a = left;
    const ms_edge *b = right;
    return a->to != b->to       ? MS_ORDER(a->to, b->to)
           : a->from != b->from ? MS_ORDER(a->from, b->from)
                                : MS_ORDER(a->line, b->line);
}

/* Sorts copies whose `line` is their position, so that the last of each kind is known. */
static mosched_status add_edges(const ms_dot_graph *g, ms_edge *sorted, mosched_error *error) {
    mosched_graph *graph = g->reading->graph;
    const size_t count = g->edges.count;
    ms_dot_measure measure = MS_DOT_LABEL;
    ms_tally repeated = {0};
    ms_tally labelled = {0};
    ms_tally bare = {0};
    for (size_t i = 0; i < count; i++) {
        measure = stronger(measure, &g->edges.items[i].cost);
        sorted[i] = (ms_edge){g->edges.items[i].from, g->edges.items[i].to, 0, (uint32_t)i};
    }
    ms_sort(sorted, count, sizeof *sorted, by_ends);
    for (size_t i = 0; i < count; i++) {
        const ms_dot_edge *edge = &g->edges.items[sorted[i].line];
        const double bytes = edge->cost.by[measure];
        graph->source.line = edge->line;
        if (i + 1 < count && sorted[i + 1].from == edge->from && sorted[i + 1].to == edge->to) {
            ms_tally_add(&repeated, edge->line, ms_names_span(&graph->names, edge->to));
            continue;
        }
        if (isnan(bytes)) {
            ms_tally_add(&bare, edge->line, ms_names_span(&graph->names, edge->to));
        } else if (measure == MS_DOT_LABEL) {
            ms_tally_add(&labelled, edge->line, ms_span_of(ms_exact(bytes).text));
        }
        MS_TRY(
            mosched_graph_add_edge(graph, edge->from, edge->to, isnan(bytes) ? 0 : bytes, error));
    }
    if (!g->bandwidth_given) {
        graph->bandwidth = measure == MS_DOT_WEIGHT || labelled.count;
    }
    MS_TRY(ms_tally_report(g->reading, &bare, "edge",
                           measure == MS_DOT_SIZE ? "with no size, into a task"
                                                  : "with no Weight, into a task",
                           "counted as no data", error));
    MS_TRY(ms_tally_report(g->reading, &labelled, "edge", "with a number as the label",
                           "taken as the Weight", error));
    return ms_tally_report(g->reading, &repeated, "repeated edge", "into a task",
                           "the last one counts", error);
}

mosched_status ms_dot_finish(ms_dot_graph *g, mosched_error *error) {
    MS_TRY(give_work(g, error));
    MS_TRY(ms_tally_report(g->reading, &g->alphas, "alpha value", "for parallel speedup",
                           "left out, as a task runs on one node", error));
    ms_edge *sorted = calloc(g->edges.count + 1, sizeof *sorted);
    const mosched_status status = sorted ? add_edges(g, sorted, error) : MS_NO_MEMORY(error);
    free(sorted);
    return status;
}

void ms_dot_graph_free(ms_dot_graph *g) {
    free(g->nodes.items);
    free(g->edges.items);
}
