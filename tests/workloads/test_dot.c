#include "tests/support/graphs.h"

TEST(weights_are_times) {
    expect_graph("digraph \"x\" {\n1 -> 0 [Weight=7];\n0 [Weight=3];\n1\t[ Weight = 1e1 ]\n}", NULL,
                 "1=10 0=3 | 1>0=7");
    assert_int_equal(warning_count(), 0);
    SAME(last_workload.graph->bandwidth, 1);
}

TEST(daggens_sizes_are_flops_and_bytes) {
    static const char text[] = "// daggen\ndigraph G {\n1 [size=\"2e+09\", alpha=\"0.1\"]\n1 -> 2 "
                               "[size =\"100\"]\n1 -> 2 [size =\"300\"]\n2 [size=\"5e8\"]\n}\n";
    expect_graph(text, "{flop_rate: 0.5 Gflop/s}", "1=4 2=1 | 1>2=300");
    expect_warning("graph:4: 1 repeated edge");
    expect_warning("graph:3: 1 alpha value");
    expect_graph(text, NULL, "1=2 2=0.5 | 1>2=300");
    expect_warning("no flop_rate is given; speed 1 is taken to be 1 Gflop/s");
    SAME(last_workload.graph->bandwidth, 0);
}

TEST(the_whole_grammar_is_understood) {
    expect_graph(
        "/* a\n*/ STRICT DiGraph {\n# 1 \"x\"\nsize=\"7,7\"; node [weight=2] edge [weight=5]\n"
        "a:p:n -> {b; c b} -> \"d\" + \"\\\"e\" [Weight=1][color=red]\n"
        "subgraph s { node [Weight=9]; f -> g } 任务 [label=<<b>x</b>>]\n}\n",
        NULL, "a=2 b=2 c=2 d\"e=2 f=9 g=9 任务=2 | a>b=1 a>c=1 b>d\"e=1 c>d\"e=1 f>g=5");
}

TEST(nodes_may_be_listed_with_commas) {
    expect_graph("digraph { a, b:n [Weight=2][color=red] c, d [Weight=3]\n a -> {b, c} [Weight=1]; "
                 "b, c -> d [Weight=4] }",
                 NULL, "a=2 b=2 c=3 d=3 | a>b=1 a>c=1 b>d=4 c>d=4");
    REFUSED(read_text("digraph { a [Weight=1];\na, }", NULL),
            "graph:2: not valid DOT: expected a node");
}

TEST(attributes_have_any_letter_case_and_may_be_empty) {
    expect_graph("digraph { a [Work=1, Deadline=5, CORES=2, beta=\"\"] }", NULL, "a=1 |");
    SAME(mosched_graph_get(last_workload.graph, 0, MOSCHED_TASK_DEADLINE), 5);
    SAME(mosched_graph_get(last_workload.graph, 0, MOSCHED_TASK_CORES), 2);
}

TEST(what_is_assumed_is_reported) {
    expect_graph("digraph {\na [Weight=1]\na -> b [label=4]\n}", "{flop_rate: 2}",
                 "a=1 b=0 | a>b=4");
    expect_warning("graph:3: 1 node with no Weight: 'b'; counted as no work");
    expect_warning("taken as the Weight");
    expect_warning("settings:1: flop_rate is of no use");
    expect_graph("digraph { a [Weight=1] b [Weight=1] }", NULL, "a=1 b=1 |");
    expect_warning("it has no edges");
}

TEST(edges_without_a_cost_are_counted) {
    expect_graph("digraph { node [Weight=1]; a -> b [Weight=2]; a -> c [cost=4] }", NULL,
                 "a=1 b=1 c=1 | a>b=2 a>c=0");
    expect_warning("1 edge with no Weight, into a task: 'c'");
}

TEST(faults_name_their_line_and_cause) {
    REFUSED(read_text("graph G { a -- b }", NULL), "graph:1: this graph is undirected");
    REFUSED(read_text("digraph {\na -> b\n}", NULL), "graph:2: no node has a 'Weight'");
    REFUSED(read_text("digraph {\na [Weight=-1]\n}", NULL), "graph:2: Weight cannot be negative");
    REFUSED(read_text("digraph {\na [Weight=1,5]\n}", NULL),
            "graph:2: '5' is no attribute; write numbers with a decimal point");
    REFUSED(read_text("digraph {\na [Weight=1]\na -- b\n}", NULL),
            "graph:3: not valid DOT: expected a node, an edge or '}', not '--'");
    REFUSED(read_text("digraph { node [Weight=1]\na -> b\nb -> a\n}", NULL),
            "graph:3: the graph has a cycle");
    REFUSED(read_text("digraph { a [Weight=1] }\ndigraph {}", NULL),
            "graph:2: not valid DOT: expected the end");
    char deep[300] = "digraph ";
    memset(deep + strlen(deep), '{', 200);
    REFUSED(read_text(deep, NULL), "nesting is too deep");
}

TEST(a_cut_anywhere_is_called_that) {
    char text[] = "digraph g { a [Weight=\"1.5\"]; /* x */ a -> b [Weight=2e1] }";
    for (size_t length = strlen(text) - 1; length >= strlen("digraph"); length--) {
        text[length] = '\0';
        REFUSED(read_text(text, NULL), "cut off");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_are_times),
        cmocka_unit_test(daggens_sizes_are_flops_and_bytes),
        cmocka_unit_test(the_whole_grammar_is_understood),
        cmocka_unit_test(nodes_may_be_listed_with_commas),
        cmocka_unit_test(attributes_have_any_letter_case_and_may_be_empty),
        cmocka_unit_test(what_is_assumed_is_reported),
        cmocka_unit_test(edges_without_a_cost_are_counted),
        cmocka_unit_test(faults_name_their_line_and_cause),
        cmocka_unit_test(a_cut_anywhere_is_called_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
