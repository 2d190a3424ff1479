#include "workloads/generator.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/model/options.h"
#include "core/text/words.h"

#define FEWEST_BYTES_TO_ROUND 1e4

size_t ms_drawing_count(const ms_drawing *d, const char *option) {
    return (size_t)mosched_options_number(d->options, option, 0);
}

double ms_drawing_uniform(ms_drawing *d, double low, double high) {
    return low + (high - low) * mosched_random_unit(&d->random);
}

bool ms_drawing_fits(ms_drawing *d, double tasks, double edges) {
    const double times = tasks * (double)ms_names_count(&d->types);
    if (tasks > MS_MAX_TASKS || edges > MS_MAX_EDGES || times > MS_MAX_TASK_TIMES) {
        d->status = MS_BAD(d->error, d->graph->source,
                           "%s tasks and %s edges are too many: the limits are %d and %d, with %d "
                           "times on node types",
                           ms_rounded(tasks, 4).text, ms_rounded(edges, 4).text, MS_MAX_TASKS,
                           MS_MAX_EDGES, MS_MAX_TASK_TIMES);
    }
    return d->status == MOSCHED_OK;
}

size_t *ms_drawing_scratch(ms_drawing *d, size_t count) {
    size_t *numbers = MS_NEW(&d->arena, size_t, count);
    d->status = numbers ? d->status : MS_NO_MEMORY(d->error);
    return numbers;
}

size_t ms_draw_task(ms_drawing *d, double work, const char *name_format, ...) {
    char name[80];
    va_list values;
    va_start(values, name_format);
    (void)vsnprintf(name, sizeof name, name_format, values);
    va_end(values);
    if (d->status == MOSCHED_OK) {
        d->status = mosched_graph_add_task(d->graph, name, work, d->error);
    }
    return d->graph->tasks.count - 1;
}

void ms_draw_edge(ms_drawing *d, size_t from, size_t to, double data) {
    if (d->status == MOSCHED_OK && from != MS_NONE) {
        d->status = mosched_graph_add_edge(d->graph, from, to, data, d->error);
    }
}

void ms_draw_time(ms_drawing *d, size_t task, size_t type, double seconds) {
    if (d->status == MOSCHED_OK) {
        d->status = mosched_graph_set_time(d->graph, task, ms_names_get(&d->types, type), seconds,
                                           d->error);
    }
}

mosched_status ms_drawing_names(const ms_drawing *d, const char *list, ms_names *names) {
    for (const char *at = list ? list : ""; *at; at += *at == ',') {
        const size_t length = strcspn(at, ",");
        const ms_span name = ms_trimmed((ms_span){at, length});
        if (name.length && ms_names_add(names, name) == MS_NONE) {
            return MS_NO_MEMORY(d->error);
        }
        at += length;
    }
    return MOSCHED_OK;
}

static mosched_status name_types(ms_drawing *d) {
    const char *text = mosched_options_text(d->options, "types");
    double count = !text && mosched_options_number(d->options, "heterogeneity", 0) > 0 ? 4 : 0;
    if (text && ms_all_numbers(ms_span_of(text), false)) {
        MS_TRY(ms_quantity_parse(text, MS_BETWEEN(MS_WHOLE, 1, MS_MAX_NODE_TYPES), "types",
                                 d->graph->source, &count, d->error));
    }
    for (size_t i = 0; i < (size_t)count; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "P%zu", i + 1);
        MS_TRY(ms_drawing_names(d, name, &d->types));
    }
    MS_TRY(ms_drawing_names(d, count == 0 ? text : NULL, &d->types));
    return text && ms_names_count(&d->types) == 0
               ? MS_BAD(d->error, d->graph->source, "types names no node type")
               : MOSCHED_OK;
}

/* Scales the shape so that the means are exactly those asked for. */
static void scale(ms_drawing *d) {
    mosched_graph *graph = d->graph;
    const double work = mosched_options_number(d->options, "work", 0);
    double drawn_work = 0;
    double drawn_data = 0;
    for (size_t task = 0; task < graph->tasks.count; task++) {
        drawn_work += graph->tasks.items[task].work;
    }
    for (size_t task = 0; task < graph->tasks.count; task++) {
        graph->tasks.items[task].work *= work * (double)graph->tasks.count / drawn_work;
    }
    graph->bandwidth = mosched_options_number(d->options, "bandwidth", MS_USUAL_BANDWIDTH);
    const double mean_bytes =
        mosched_options_number(d->options, "ccr", 0) * work * graph->bandwidth;
    for (size_t i = 0; i < graph->edges.count; i++) {
        drawn_data += graph->edges.items[i].bytes;
    }
    for (size_t i = 0; i < graph->edges.count; i++) { /* other tools want whole bytes */
        const double bytes =
            graph->edges.items[i].bytes * (mean_bytes * (double)graph->edges.count / drawn_data);
        graph->edges.items[i].bytes = mean_bytes >= FEWEST_BYTES_TO_ROUND ? round(bytes) : bytes;
    }
}

/* As in the HEFT paper: uniform within half the heterogeneity on either side of the task's mean. */
static void spread_over_types(ms_drawing *d) {
    const double reach = mosched_options_number(d->options, "heterogeneity", 0) / 2;
    for (size_t task = 0; task < d->graph->tasks.count; task++) {
        for (size_t type = 0; type < ms_names_count(&d->types); type++) {
            ms_draw_time(d, task, type,
                         d->graph->tasks.items[task].work *
                             ms_drawing_uniform(d, 1 - reach, 1 + reach));
        }
    }
}

static mosched_status draw(ms_drawing *d, ms_place place) {
    mosched_graph *graph = d->graph;
    graph->source = (ms_place){
        place.file ? ms_arena_string(&graph->arena, place.file, strlen(place.file)) : NULL,
        place.line};
    MS_TRY(name_types(d));
    ((const ms_generator *)d->options->descriptor)->draw(d);
    if (d->status == MOSCHED_OK && ms_option_index(d->options->descriptor, "work") != MS_NONE) {
        scale(d);
        spread_over_types(d);
    }
    MS_TRY(d->status);
    return mosched_graph_finish(graph, NULL, d->error);
}

mosched_status ms_generate(ms_drawing *d, ms_place place) {
    d->random = mosched_random_derived(ms_drawing_count(d, "seed"), 0, 0);
    MS_TRY(mosched_graph_create(&d->graph, d->error));
    const mosched_status status = draw(d, place);
    ms_names_free(&d->types);
    ms_arena_free(&d->arena);
    if (status != MOSCHED_OK) {
        mosched_graph_free(d->graph);
        d->graph = NULL;
    }
    return status;
}
