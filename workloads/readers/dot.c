/* The grammar of Graphviz's DOT language, by recursive descent. Graphviz's own library is not
 * thread-safe, and keeps state between files. */
#include <stdlib.h>

#include "core/base/bounds.h"
#include "core/base/quantity.h"
#include "workloads/readers/dot_graph.h"
#include "workloads/readers/dot_lexer.h"

/* The defaults that "node [...]" and "edge [...]" set, until the end of their braces. */
typedef struct scope {
    ms_dot_cost node, edge;
    size_t depth;
} scope;

/* Some of the nodes that have been mentioned: a list, or all those of a subgraph. */
typedef struct group {
    size_t first, end;
} group;

typedef struct parser {
    ms_dot_lexer lexer;
    ms_dot_graph graph;
    ms_text held; /* the token before the current one */
    MS_ARRAY(size_t) mentioned;
} parser;

static mosched_status read_statements(parser *p, scope s, mosched_error *error);

static bool at_id(const parser *p) {
    return p->lexer.kind == MS_DOT_WORD || p->lexer.kind == MS_DOT_STRING;
}

static mosched_status next(parser *p, mosched_error *error) {
    p->graph.reading->graph->source.line = p->lexer.place.line;
    const ms_text spare = p->held;
    p->held = p->lexer.text;
    p->lexer.text = spare;
    return ms_dot_next(&p->lexer, error);
}

static mosched_status expect(parser *p, bool found, const char *wanted, mosched_error *error) {
    if (found) {
        return next(p, error);
    }
    if (p->lexer.kind == MS_DOT_END || (p->lexer.kind == '/' && p->lexer.rest.length == 0)) {
        return MS_BAD(error, p->graph.reading->graph->source,
                      "the file is cut off: it ends where %s should be", wanted);
    }
    return MS_BAD(error, p->lexer.place, "not valid DOT: expected %s, not '%.80s'", wanted,
                  ms_text_string(&p->lexer.text));
}

/* Reads "= value" after the key that is held. */
static mosched_status read_assignment(parser *p, ms_dot_target target, size_t task,
                                      ms_dot_cost *cost, mosched_error *error) {
    MS_TRY(ms_dot_next(&p->lexer, error));
    if (at_id(p) && p->lexer.rest.length) {
        MS_TRY(ms_dot_attribute(&p->graph, target, task, ms_text_string(&p->held),
                                ms_text_string(&p->lexer.text), cost, error));
    }
    return expect(p, at_id(p), "a value", error);
}

static mosched_status read_attribute(parser *p, ms_dot_target target, size_t task,
                                     ms_dot_cost *cost, mosched_error *error) {
    const char first = ms_text_string(&p->lexer.text)[0];
    if (p->lexer.kind == MS_DOT_WORD && first >= '0' && first <= '9') {
        return MS_BAD(error, p->lexer.place,
                      "'%.80s' is no attribute; write numbers with a decimal point and no commas",
                      ms_text_string(&p->lexer.text));
    }
    MS_TRY(expect(p, at_id(p), "an attribute or ']'", error));
    if (p->lexer.kind == '=') {
        MS_TRY(read_assignment(p, target, task, cost, error));
    }
    return p->lexer.kind == ',' || p->lexer.kind == ';' ? next(p, error) : MOSCHED_OK;
}

static mosched_status read_attributes(parser *p, ms_dot_target target, size_t task,
                                      ms_dot_cost *cost, mosched_error *error) {
    while (p->lexer.kind == '[') {
        MS_TRY(next(p, error));
        while (p->lexer.kind != ']') {
            MS_TRY(read_attribute(p, target, task, cost, error));
        }
        MS_TRY(next(p, error));
    }
    return MOSCHED_OK;
}

/* Mentions the node whose name is held, and skips its port. */
static mosched_status mention_held(parser *p, const scope *s, mosched_error *error) {
    size_t task = 0;
    MS_TRY(ms_dot_node(&p->graph, ms_text_span(&p->held), s->node, &task, error));
    if (!MS_PUSH(p->mentioned, task)) {
        return MS_NO_MEMORY(error);
    }
    while (p->lexer.kind == ':') {
        MS_TRY(next(p, error));
        MS_TRY(expect(p, at_id(p), "a port", error));
    }
    return MOSCHED_OK;
}

/* The same, and those that follow it after commas. */
static mosched_status mention_list(parser *p, const scope *s, mosched_error *error) {
    MS_TRY(mention_held(p, s, error));
    while (p->lexer.kind == ',') {
        MS_TRY(next(p, error));
        MS_TRY(expect(p, at_id(p), "a node", error));
        MS_TRY(mention_held(p, s, error));
    }
    return MOSCHED_OK;
}

/* Reads the same attributes once for each node from `first` on. */
static mosched_status read_node_attributes(parser *p, size_t first, mosched_error *error) {
    const ms_dot_lexer start = p->lexer;
    for (size_t i = first; start.kind == '[' && i < p->mentioned.count; i++) {
        const size_t task = p->mentioned.items[i];
        p->lexer = (ms_dot_lexer){start.rest, start.place, start.kind, p->lexer.text};
        MS_TRY(read_attributes(p, MS_DOT_NODE, task, &p->graph.nodes.items[task], error));
    }
    return MOSCHED_OK;
}

static bool at_subgraph(const parser *p) {
    return p->lexer.kind == '{' || ms_dot_at_keyword(&p->lexer, "subgraph");
}

static int by_number(const void *left, const void *right) {
    return MS_ORDER(*(const size_t *)left, *(const size_t *)right);
}

/* A subgraph stands for each of its nodes once. */
static void drop_repeats(parser *p, size_t first) {
    size_t *tasks = p->mentioned.items;
    size_t kept = first;
    ms_sort(tasks ? tasks + first : NULL, p->mentioned.count - first, sizeof *tasks, by_number);
    for (size_t i = first; tasks && i < p->mentioned.count; i++) {
        if (kept == first || tasks[kept - 1] != tasks[i]) {
            tasks[kept++] = tasks[i];
        }
    }
    p->mentioned.count = kept;
}

static mosched_status read_subgraph(parser *p, scope s, mosched_error *error) {
    const size_t first = p->mentioned.count;
    if (++s.depth > MS_MAX_DEPTH) {
        return MS_BAD(error, p->lexer.place, "nesting is too deep: the limit is %d levels",
                      MS_MAX_DEPTH);
    }
    if (p->lexer.kind != '{') {
        MS_TRY(next(p, error));
        MS_TRY(at_id(p) ? next(p, error) : MOSCHED_OK);
    }
    MS_TRY(read_statements(p, s, error));
    drop_repeats(p, first);
    return MOSCHED_OK;
}

static mosched_status connect(parser *p, group from, group to, const scope *s,
                              mosched_error *error) {
    if ((double)(from.end - from.first) * (double)(to.end - to.first) > MS_MAX_EDGES) {
        return MS_BAD(error, p->lexer.place, "too many edges: the limit is %d", MS_MAX_EDGES);
    }
    for (size_t i = from.first; i < from.end; i++) {
        for (size_t j = to.first; j < to.end; j++) {
            MS_TRY(ms_dot_add_edge(&p->graph, p->mentioned.items[i], p->mentioned.items[j], s->edge,
                                   error));
        }
    }
    return MOSCHED_OK;
}

/* Reads "-> b -> {c d} [attributes]" after the first group. */
static mosched_status read_edges(parser *p, group from, const scope *s, mosched_error *error) {
    const size_t first_edge = p->graph.edges.count;
    ms_dot_cost cost = MS_DOT_NO_COST;
    while (p->lexer.kind == MS_DOT_ARROW) {
        group to = {.first = p->mentioned.count};
        MS_TRY(next(p, error));
        if (at_subgraph(p)) {
            MS_TRY(read_subgraph(p, *s, error));
        } else {
            MS_TRY(expect(p, at_id(p), "a node", error));
            MS_TRY(mention_list(p, s, error));
        }
        to.end = p->mentioned.count;
        MS_TRY(connect(p, from, to, s, error));
        from = to;
    }
    MS_TRY(read_attributes(p, MS_DOT_EDGE, MS_NONE, &cost, error));
    for (size_t i = first_edge; i < p->graph.edges.count; i++) {
        for (size_t k = 0; k < MS_DOT_MEASURES; k++) { /* an inner statement's own cost stands */
            double *own = &p->graph.edges.items[i].cost.by[k];
            *own = !isnan(cost.by[k]) && (isnan(*own) || *own == s->edge.by[k]) ? cost.by[k] : *own;
        }
    }
    return MOSCHED_OK;
}

static mosched_status read_defaults(parser *p, scope *s, mosched_error *error) {
    const ms_dot_target target = ms_dot_at_keyword(&p->lexer, "node")   ? MS_DOT_NODE
                                 : ms_dot_at_keyword(&p->lexer, "edge") ? MS_DOT_EDGE
                                                                        : MS_DOT_GRAPH;
    MS_TRY(next(p, error));
    return p->lexer.kind == '['
               ? read_attributes(p, target, MS_NONE, target == MS_DOT_NODE ? &s->node : &s->edge,
                                 error)
               : expect(p, false, "'[' after a keyword", error);
}

static mosched_status read_statement(parser *p, scope *s, mosched_error *error) {
    const size_t first = p->mentioned.count;
    const bool is_subgraph = at_subgraph(p);
    if (ms_dot_at_keyword(&p->lexer, "node") || ms_dot_at_keyword(&p->lexer, "edge") ||
        ms_dot_at_keyword(&p->lexer, "graph")) {
        return read_defaults(p, s, error);
    }
    MS_TRY(is_subgraph ? read_subgraph(p, *s, error)
                       : expect(p, at_id(p), "a node, an edge or '}'", error));
    if (!is_subgraph && p->lexer.kind == '=') {
        return read_assignment(p, MS_DOT_GRAPH, MS_NONE, NULL, error);
    }
    MS_TRY(is_subgraph ? MOSCHED_OK : mention_list(p, s, error));
    if (p->lexer.kind == MS_DOT_ARROW) {
        return read_edges(p, (group){first, p->mentioned.count}, s, error);
    }
    return is_subgraph ? MOSCHED_OK : read_node_attributes(p, first, error);
}

static mosched_status read_statements(parser *p, scope s, mosched_error *error) {
    MS_TRY(expect(p, p->lexer.kind == '{', "'{'", error));
    while (p->lexer.kind != '}') {
        MS_TRY(p->lexer.kind == ';' ? next(p, error) : read_statement(p, &s, error));
        p->mentioned.count = s.depth ? p->mentioned.count : 0;
    }
    return next(p, error);
}

static mosched_status parse(parser *p, mosched_error *error) {
    MS_TRY(next(p, error));
    MS_TRY(ms_dot_at_keyword(&p->lexer, "strict") ? next(p, error) : MOSCHED_OK);
    if (ms_dot_at_keyword(&p->lexer, "graph")) {
        return MS_BAD(
            error, p->lexer.place,
            "this graph is undirected; a task graph is a 'digraph', with '->' for its edges");
    }
    MS_TRY(expect(p, ms_dot_at_keyword(&p->lexer, "digraph"), "'digraph'", error));
    MS_TRY(at_id(p) ? next(p, error) : MOSCHED_OK);
    MS_TRY(read_statements(p, (scope){MS_DOT_NO_COST, MS_DOT_NO_COST, 0}, error));
    MS_TRY(p->lexer.kind == ';' ? next(p, error) : MOSCHED_OK);
    MS_TRY(expect(p, p->lexer.kind == MS_DOT_END, "the end of the file after the graph", error));
    return ms_dot_finish(&p->graph, error);
}

static mosched_status read_dot(const ms_reading *reading, mosched_error *error) {
    parser p = {.lexer = {.rest = reading->text, .place = reading->graph->source},
                .graph = {.reading = reading}};
    const mosched_status status = parse(&p, error);
    ms_text_free(&p.lexer.text);
    ms_text_free(&p.held);
    ms_dot_graph_free(&p.graph);
    free(p.mentioned.items);
    return status;
}

/* "graph" may start a table's title, so it needs its brace. */
static ms_match recognize(ms_span head, const char *path) {
    (void)path;
    ms_dot_lexer lexer = {.rest = head};
    bool fine = ms_dot_next(&lexer, NULL) == MOSCHED_OK;
    const bool directed = fine && ms_dot_at_keyword(&lexer, "digraph");
    fine = fine && (ms_dot_at_keyword(&lexer, "strict") || ms_dot_at_keyword(&lexer, "graph"));
    for (size_t i = 0; fine && i < 3 && lexer.kind != '{'; i++) {
        fine = ms_dot_next(&lexer, NULL) == MOSCHED_OK && lexer.kind != ':';
    }
    const bool lacks_memory = lexer.text.failed;
    ms_text_free(&lexer.text);
    if (lacks_memory) {
        return MS_NO_MEMORY_TO_MATCH;
    }
    return directed || (fine && lexer.kind == '{') ? MS_MATCH : MS_NO_MATCH;
}

const ms_reader ms_dot_reader = {
    .descriptor = {MOSCHED_DESCRIBES(ms_reader, MOSCHED_KIND_READER), .name = "dot",
                   .summary =
                       "Graphviz DOT, with Weight= (times) or DAGGEN's size= (flops and bytes)"},
    .recognize = recognize,
    .read = read_dot,
};
