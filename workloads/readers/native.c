/* The native graph format, in YAML or JSON. docs/files.md describes it. */
#include "workloads/native.h"
#include "core/text/fields.h"
#include "workloads/reader.h"

static ms_match recognize(ms_span head, const char *path) {
    const bool is_yaml = strstr(path, ".yaml") || strstr(path, ".yml");
    return ms_match_keys(head, MS_KEYS("tasks", "edges"), is_yaml ? MS_WEAK_MATCH : MS_NO_MATCH);
}

static mosched_status read_attributes(const ms_value *entry, mosched_graph *graph, size_t task,
                                      mosched_error *error) {
    for (size_t i = 0; i < MS_COUNT(MS_NATIVE_ATTRIBUTES); i++) {
        const ms_native_attribute *attribute = &MS_NATIVE_ATTRIBUTES[i];
        double value = NAN;
        /* The graph checks the range, and names the task. */
        MS_TRY(ms_get_number(entry, attribute->key, MS_ANY(attribute->dimension), &value, error));
        if (!isnan(value)) {
            graph->source =
                (ms_place){graph->source.file, ms_value_item(entry, attribute->key)->place.line};
            MS_TRY(mosched_graph_set(graph, task, attribute->id, value, error));
        }
    }
    return MOSCHED_OK;
}

static mosched_status read_times(const ms_value *times, mosched_graph *graph, size_t task,
                                 mosched_error *error) {
    MS_TRY(ms_expect(times, MS_VALUE_MAP, "times", error));
    if (times->count == 0) {
        return MS_BAD(error, times->place, "times must name at least one node type");
    }
    for (size_t i = 0; i < times->count; i++) {
        double seconds = 0;
        graph->source.line = times->items[i].place.line;
        MS_TRY(ms_read_number(&times->items[i], MS_ANY(MS_SECONDS), "a time", &seconds, error));
        MS_TRY(mosched_graph_set_time(graph, task, times->items[i].key, seconds, error));
    }
    return MOSCHED_OK;
}

static mosched_status read_input(const ms_value *input, mosched_graph *graph, size_t task,
                                 mosched_error *error) {
    const char *site = NULL;
    double bytes = 0;
    MS_TRY(ms_expect_keys(input, MS_KEYS("site", "bytes"), "a task's input", error));
    MS_TRY(ms_require_keys(input, MS_KEYS("site", "bytes"), "a task's input", error));
    MS_TRY(ms_get_text(input, "site", &site, error));
    MS_TRY(ms_get_number(input, "bytes", MS_ANY(MS_BYTES), &bytes, error));
    graph->source.line = input->place.line;
    return mosched_graph_set_input(graph, task, site, bytes, error);
}

static mosched_status read_task(const ms_value *entry, mosched_graph *graph, mosched_error *error) {
    const char *name = NULL;
    const char *node = NULL;
    MS_TRY(ms_expect_keys(entry,
                          MS_KEYS("name", "work", "times", "beta", "cores", "release", "node",
                                  "deadline", "input", "due", "weight"),
                          "a task", error));
    MS_TRY(ms_require_keys(entry, MS_KEYS("name"), "a task", error));
    MS_TRY(ms_get_text(entry, "name", &name, error));
    const ms_value *times = ms_value_get(entry, "times");
    if (!times == !ms_value_get(entry, "work")) {
        return MS_BAD(error, entry->place, "task '%.300s' needs either 'work' or 'times'%s", name,
                      times ? ", not both" : "");
    }
    const size_t task = graph->tasks.count;
    graph->source.line = entry->place.line;
    MS_TRY(mosched_graph_add_task(graph, name, 0, error));
    MS_TRY(read_attributes(entry, graph, task, error));
    MS_TRY(ms_get_text(entry, "node", &node, error));
    MS_TRY(node ? mosched_graph_set_node(graph, task, node, error) : MOSCHED_OK);
    const ms_value *input = ms_value_get(entry, "input");
    MS_TRY(input ? read_input(input, graph, task, error) : MOSCHED_OK);
    return times ? read_times(times, graph, task, error) : MOSCHED_OK;
}

static mosched_status read_end(const ms_value *entry, const char *key, const mosched_graph *graph,
                               size_t *task, mosched_error *error) {
    const ms_value *end = ms_value_item(entry, key);
    MS_TRY(ms_expect(end, MS_VALUE_SCALAR, key, error));
    return ms_graph_find(graph, ms_span_of(end->text), end->place, task, error);
}

static mosched_status read_edge(const ms_value *entry, mosched_graph *graph, mosched_error *error) {
    size_t from = 0;
    size_t to = 0;
    double bytes = 0;
    MS_TRY(ms_expect_keys(entry, MS_KEYS("from", "to", "bytes"), "an edge", error));
    MS_TRY(ms_require_keys(entry, MS_KEYS("from", "to"), "an edge", error));
    MS_TRY(read_end(entry, "from", graph, &from, error));
    MS_TRY(read_end(entry, "to", graph, &to, error));
    MS_TRY(ms_get_number(entry, "bytes", MS_NOT_NEGATIVE(MS_BYTES), &bytes, error));
    graph->source.line = entry->place.line;
    return mosched_graph_add_edge(graph, from, to, bytes, error);
}

static mosched_status read_list(const ms_value *root, const char *key,
                                mosched_status (*read_entry)(const ms_value *, mosched_graph *,
                                                             mosched_error *),
                                mosched_graph *graph, mosched_error *error) {
    const ms_value *list = ms_value_get(root, key);
    if (list) {
        MS_TRY(ms_expect(list, MS_VALUE_LIST, key, error));
        for (size_t i = 0; i < list->count; i++) {
            MS_TRY(read_entry(&list->items[i], graph, error));
        }
    }
    return MOSCHED_OK;
}

static mosched_status read_document(const ms_value *root, mosched_graph *graph,
                                    mosched_notes *notes, mosched_error *error) {
    MS_TRY(ms_expect_version(root, "version", MS_NATIVE_VERSION, error));
    MS_TRY(ms_expect_keys(root, MS_KEYS("version", "name", "bandwidth", "tasks", "edges"),
                          "a graph", error));
    MS_TRY(ms_require_keys(root, MS_KEYS("tasks"), "a graph", error));
    MS_TRY(ms_note_empty_keys(root, notes, error));
    MS_TRY(ms_get_number(root, "bandwidth", MS_POSITIVE(MS_BYTES_PER_SECOND), &graph->bandwidth,
                         error));
    MS_TRY(read_list(root, "tasks", read_task, graph, error));
    return read_list(root, "edges", read_edge, graph, error);
}

static mosched_status read_native(const ms_reading *reading, mosched_error *error) {
    ms_arena arena = {0};
    ms_value root;
    mosched_status status =
        ms_document_parse(reading->text, reading->graph->source, &arena, &root, error);
    if (status == MOSCHED_OK) {
        status = read_document(&root, reading->graph, reading->notes, error);
    }
    ms_arena_free(&arena);
    return status;
}

const ms_reader ms_native_reader = {
    .descriptor = {MOSCHED_DESCRIBES(ms_reader, MOSCHED_KIND_READER), .name = "native",
                   .summary = "mosched's own lists of tasks and edges, in YAML or JSON"},
    .recognize = recognize,
    .read = read_native,
};
