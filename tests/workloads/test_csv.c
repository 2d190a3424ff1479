#include <stdio.h>

#include "tests/support/graphs.h"

#define TASKS "a=90 b c=2.5 d=4 | a>b c=0 a>d=0 b c>d=0"
#define COSTS "task,P1,P2\na,1,2\nb,3,4\nc,5,6\n"
#define TIMES "a=P1:1,P2:2 b=P1:3,P2:4 c=P1:5,P2:6 |"

TEST(a_task_table_reads_the_same_however_it_is_typed) {
    static const char *const variants[] = {
        "task,work,parents\na,90,\nb c,2.5,a\nd,4,a;b c\n",
        "\xEF\xBB\xBF"
        "Plan, v2\r\n\r\nName , Run time (s),Depends on\r\na,90,-\r\n,,\r\nb c,2.5,A\r\nd,4,\"a, b "
        "c\"\r\n",
        "Predecessors;TASK;Duration\nnone;a;1,5 min\na;b c;2,5\na|b c;d;4\n",
        "task\twork [ms]\tparents\na\t90 000\t\nb c\t2500\ta\nd\t4000\ta; b c",
    };
    for (size_t i = 0; i < MS_COUNT(variants); i++) {
        expect_graph(variants[i], NULL, TASKS);
        assert_int_equal(warning_count(), 0);
    }
    expect_graph("Schritt;Dauer;Nr;Nach\na;90;1;\nb c;2,5;2;a\nd;4;3;a,b c\n",
                 "{columns: {task: Schritt, work: dauer, parents: Nach}}", TASKS);
    expect_warning("graph:1: 1 column with no use here: 'Nr'");
    expect_graph("id,name,work,parents\n1,a,90,\n2,b c,2.5,a\n3,d,4,a;b c\n,Total,96.5,\n", NULL,
                 TASKS);
    expect_warning("graph:5: 1 row of totals");
    expect_graph("task,work,parents\na,1\nb,2,a\nc,3", NULL, "a=1 b=2 c=3 | a>b=0");
}

TEST(numbered_parents_may_be_zero_or_end_in_a_decimal_zero) {
    expect_graph("id,work,Immediate predecessors\n1,1,0\n2,1,1.0\n", NULL, "1=1 2=1 | 1>2=0");
    expect_graph("id,work,parents\n0,1,\n1,1,0\n", NULL, "0=1 1=1 | 0>1=0");
}

TEST(sizes_go_to_each_parent_or_to_all) {
    expect_graph("id,work,parents,data (kB)\n1,1,,\n2,1,1,5\n3,1,1 2,6;7\n4,1,\"2,3\",8 MB\n", NULL,
                 "1=1 2=1 3=1 4=1 | 1>2=5000 1>3=6000 2>3=7000 2>4=8000000 3>4=8000000");
}

TEST(a_cost_matrix_has_a_column_for_each_node_type) {
    expect_graph(COSTS, NULL, TIMES);
    expect_warning("it has no edges");
    expect_graph("Costs\nT;P1;P2\na;1;2\nb;3;4\nc;5;6\n", NULL, TIMES);
    expect_graph("1,2\n3,4\n", NULL, "T1=P1:1,P2:2 T2=P1:3,P2:4 |");
    expect_graph(",1,2\na,5,\nb,inf,6\n", NULL, "a=1:5 b=2:6 |");
    expect_warning("graph:2: 2 cells with no time");
}

TEST(edges_may_follow_in_the_same_file) {
    expect_graph(COSTS "\nEdges\n,a,b,c\na,0,7,8\nb,,,9\nc,,,\n", NULL, TIMES " a>b=7 a>c=8 b>c=9");
    SAME(last_workload.graph->bandwidth, 1);
    expect_graph(COSTS "From,To,Bytes\na,c,2 kB\n", NULL, TIMES " a>c=2000");
    SAME(last_workload.graph->bandwidth, 0);
}

static const char *with_edges(const char *text) {
    static char settings[300];
    (void)snprintf(settings, sizeof settings, "{edges: %s}",
                   scratch_file("edges", ms_span_of(text)));
    return settings;
}

TEST(or_in_a_file_of_their_own) {
    expect_graph(COSTS, with_edges("T,a,b,c\na,0,7,0\nb,0,0,9\nc,0,0,0\n"), TIMES " a>b=7 b>c=9");
    expect_graph(COSTS, with_edges("C;from;B;A\n9,5;b;;\n;a;7;\n"), TIMES " a>b=7 b>c=9.5");
    expect_graph(COSTS, with_edges("-1,0,-1\n-1,0,9\n-1,-1,-1\n"), TIMES " a>b=0 b>c=9");
    expect_graph(COSTS, with_edges("source,target,cost\nb,c,9\n"), TIMES " b>c=9");
    REFUSED(read_text(COSTS, with_edges("0,1,0\n0,0,1\n")),
            "edges:1: an edge matrix without names needs a row and a column for each of the 3");
    REFUSED(read_text(COSTS, with_edges(",a,b,cc\na,0,1,1\n")), "edges:1: unknown task 'cc'");
}

TEST(row_numbers_and_summaries_are_no_node_types) {
    expect_graph("No,Task,P1,P2,Average\n1,a,1,2,1.5\n2,b,3,4,3.5\n3,c,5,6,5.5\n,Average,3,4,3.5\n",
                 NULL, TIMES);
    expect_warning("2 columns with no use here, such as 'No'");
    expect_graph(",Task,P1,P2\n0,a,1,2\n1,b,3,4\n2,c,5,6\n", NULL, TIMES);
    expect_graph("Task,Time (CPU),Time (GPU)\na,1,2\n", NULL, "a=Time (CPU):1,Time (GPU):2 |");
    expect_graph("task,cpu,memory\na,1,2\n", NULL, "a=cpu:1,memory:2 |");
    expect_warning("are taken as times on node types");
}

TEST(a_decimal_comma_is_no_list_of_sizes) {
    expect_graph("task;work;parents;data (MB)\na;1,5;;\nb;1;;\nc;1;a|b;2,5\n", NULL,
                 "a=1.5 b=1 c=1 | a>c=2500000 b>c=2500000");
    REFUSED(read_text("task;work;parents;data\na;1,5;;\nb;1;;\nc;1;a,b;2,5\n", NULL),
            "graph:4: '2,5' may be one size or two");
}

TEST(units_in_headers_are_applied_or_reported) {
    expect_graph("task,Time (in ms)\na,500\n", NULL, "a=0.5 |");
    expect_graph("task,Duration (sprints)\na,2\n", NULL, "a=2 |");
    expect_warning("graph:1: 'Duration (sprints)' names no known unit");
    expect_graph(COSTS "Parent Task,Child Task,communication cost (ms),note\na,b,500,x\n", NULL,
                 TIMES " a>b=0.5");
    expect_warning("graph:5: 1 column with no use for edges, such as 'note'");
    SAME(last_workload.graph->bandwidth, 1);
    expect_graph(COSTS "Data (kB),a,b,c\na,0,7,0\n", NULL, TIMES " a>b=7000");
    SAME(last_workload.graph->bandwidth, 0);
}

TEST(an_empty_row_parts_two_matrices_without_names) {
    expect_graph("1,2\n3,4\n\n0,7\n0,0\n", NULL, "T1=P1:1,P2:2 T2=P1:3,P2:4 | T1>T2=7");
    expect_warning("there is no header");
}

TEST(edges_come_in_other_shapes_too) {
    expect_graph("task,work,Successors,bytes\na,1,b;c,5;6\nb,1,,\nc,1,,\n", NULL,
                 "a=1 b=1 c=1 | a>b=5 a>c=6");
    expect_graph(COSTS ",b,c\na,5,0\nb,0,1\n", NULL, TIMES " a>b=5 b>c=1");
    expect_graph(COSTS, with_edges("a,b,5\nb,c,1\n"), TIMES " a>b=5 b>c=1");
    expect_warning("edges:1: there is no header, so the columns are taken as from, to and time");
    expect_graph("id,work\n1,1\n2,1\n3,1\n", with_edges("1,2,5\n2,3,1\n1,3,4\n"),
                 "1=1 2=1 3=1 | 1>2=5 1>3=4 2>3=1");
    expect_graph("id,work\n0,1\n1,1\n2,1\n", with_edges("0,1,5\n0,0,2\n0,0,0\n"),
                 "0=1 1=1 2=1 | 0>1=1 0>2=5 1>2=2");
}

static double deadline_in(const char *text) {
    OK(read_text(text, NULL));
    return mosched_graph_get(last_workload.graph, 0, MOSCHED_TASK_DEADLINE);
}

TEST(a_deadline_is_read_or_refused_unless_it_is_a_date) {
    SAME(deadline_in("task;work;deadline\na;2,5;1.500\n"), 1500);
    SAME(deadline_in("task,work,deadline\na,2.5,\"1,500\"\n"), 1500);
    SAME(deadline_in("task;work;deadline\na;2;1,5 min\n"), 90);
    SAME(deadline_in("task,work,deadline\na,2,1:30:00\n"), 5400);
    assert_true(isinf(deadline_in("task,work,deadline\na,2,inf\nb,1,5\n")));
    REFUSED(read_text("task,work,deadline\na,2,-5\n", NULL),
            "graph:2: deadline cannot be negative");
    REFUSED(read_text("task;work;due\na;2;1.500\n", NULL), "could be a decimal or thousands");
    static const char *const dates[] = {"2024-01-02", "2.1.24", "2-Jan-24", "1/2/2024 17:00:00",
                                        "Friday"};
    for (size_t i = 0; i < MS_COUNT(dates); i++) {
        char text[100];
        (void)snprintf(text, sizeof text, "task,P1,P2,due date\na,1,2,%s\n", dates[i]);
        expect_graph(text, NULL, "a=P1:1,P2:2 |");
        expect_warning("1 column with no use here: 'due date'");
    }
    expect_graph("task,P1,P2,input (MB)\na,1,2,5\n", NULL, "a=P1:1,P2:2 |");
    expect_graph("task;P1;P2\na;1.000.000;2,5\n", NULL, "a=P1:1000000,P2:2.5 |");
}

TEST(times_are_read_as_spreadsheets_show_them) {
    expect_graph("task,Duration (min)\na,1:30:00\nb,2\n", NULL, "a=5400 b=120 |");
    expect_graph("task,Work (Hours)\na,2\n", NULL, "a=7200 |");
    expect_graph("task,work (hrs)\na,2\n", NULL, "a=7200 |");
    expect_graph("task,Run time（min）\na,2\n", NULL, "a=120 |");
    expect_graph("task,Run time 【 in h 】\na,2\n", NULL, "a=7200 |");
    expect_graph("TASK,RUN TIME (MIN)\na,2\n", NULL, "a=120 |");
    expect_graph("task,GPU (H),GPU (L)\na,1,2\n", NULL, "a=GPU (H):1,GPU (L):2 |");
    REFUSED(read_text("task,work\na,1:30\n", NULL),
            "graph:2: work is '1:30'; write hours, minutes and seconds");
}

TEST(data_frames_and_pasted_cells_read_the_same) {
    static const char *const variants[] = {
        "id,name,work,successors\n1,a b,1,c\n2,c,1,\n",
        "id,name,work,parents\n1,a b,1,nan\n2,c,1,A B\n",
        "id,name,work,parents\n1,a b,1,[]\n2,c,1,['a b']\n",
        "id,name,work,parents\n1,a b,1,[]\n2,c,1,\"[\"\"a b\"\"]\"\n",
        "work,parents,task,note\n1,0.0,a b,\n1,a b,c,\n2,,,Total\n",
    };
    for (size_t i = 0; i < MS_COUNT(variants); i++) {
        expect_graph(variants[i], NULL, "a b=1 c=1 | a b>c=0");
    }
    expect_graph("id,work,parents\n0,1,\n1,1,0.0\n", NULL, "0=1 1=1 | 0>1=0");
    expect_graph("task,work,parents\na\u00A0,1,\nb,1,a\n", NULL, "a\u00A0=1 b=1 | a\u00A0>b=0");
    expect_graph(COSTS, with_edges("-1.0,0.0,-1.0\n-1.0,-1.0,9.0\n-1.0,-1.0,-1.0\n"),
                 TIMES " a>b=0 b>c=9");
}

TEST(faults_name_their_line_and_cause) {
    REFUSED(read_text("task;work\na;1,234\n", NULL),
            "graph:2: work is '1,234', which could be a decimal or thousands");
    REFUSED(read_text("task,work,parents\na,1,\nb,1,\nc,1,a,b\n", NULL),
            "graph:4: this row has 4 fields");
    REFUSED(read_text("task,work,parents\nalign,1,\nb,1,alignn\n", NULL),
            "graph:3: unknown task 'alignn'; did you mean 'align'?");
    REFUSED(read_text("task,work\na,-1\n", NULL), "graph:2: work cannot be negative");
    REFUSED(read_text("task,work\na,1\nb,\n", NULL), "graph:3: task 'b' has no work");
    REFUSED(read_text("task,work\ncaf\xE9,1\n", NULL), "graph:2: the name 'caf?' is not UTF-8");
    REFUSED(read_text("task,work,Work\na,1,2\n", NULL),
            "graph:1: the column 'work' is there twice");
    REFUSED(read_text("task,parents\na,\n", NULL), "graph:1: no column holds the tasks' work");
    REFUSED(read_text("task,work,parents\na,1,\nb,1", NULL), "graph:3: the file is cut off");
    REFUSED(read_text("task,work,parents,bytes\na,1,,\nb,1,a,1;2\n", NULL),
            "graph:3: this task has 1 parent, but 2 sizes");
    REFUSED(read_text("task,work\na,1\n", "{columns: {beta: b}}"), "has no column 'b'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_task_table_reads_the_same_however_it_is_typed),
        cmocka_unit_test(numbered_parents_may_be_zero_or_end_in_a_decimal_zero),
        cmocka_unit_test(sizes_go_to_each_parent_or_to_all),
        cmocka_unit_test(a_cost_matrix_has_a_column_for_each_node_type),
        cmocka_unit_test(edges_may_follow_in_the_same_file),
        cmocka_unit_test(or_in_a_file_of_their_own),
        cmocka_unit_test(row_numbers_and_summaries_are_no_node_types),
        cmocka_unit_test(a_decimal_comma_is_no_list_of_sizes),
        cmocka_unit_test(units_in_headers_are_applied_or_reported),
        cmocka_unit_test(an_empty_row_parts_two_matrices_without_names),
        cmocka_unit_test(edges_come_in_other_shapes_too),
        cmocka_unit_test(a_deadline_is_read_or_refused_unless_it_is_a_date),
        cmocka_unit_test(times_are_read_as_spreadsheets_show_them),
        cmocka_unit_test(data_frames_and_pasted_cells_read_the_same),
        cmocka_unit_test(faults_name_their_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
