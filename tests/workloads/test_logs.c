#include <stdio.h>

#include "core/text/calendar.h"
#include "tests/support/graphs.h"
#include "workloads/writer.h"

#define SWF_END " 1 -1 -1 -1 -1 -1 -1 -1\n"
#define SWF_JOB(id, submit, runtime, width)                                                        \
#id " " #submit " 0 " #runtime " " #width " -1 -1 -1 60 -1" SWF_END
#define SWF_LOG                                                                                    \
    "; StartTime: Thu Feb 29 23:00:00 CET 2024\n; MaxProcs: 8\n; MaxNodes: 2\n" SWF_JOB(           \
        1, 1800, 10, 1) SWF_JOB(2, 3600, 20, 2) SWF_JOB(3, 7200, 30, 9)
#define HEADER "JobID|JobName|Submit|Start|End|Timelimit|NCPUS|State\n"

/* Expects, for instance, "a@0+10x2/60": each job's name, submit, runtime, width and estimate. */
static void expect_log(const char *text, const char *settings, const char *expected) {
    ms_text described = {0};
    OK(read_text(text, settings));
    assert_non_null(last_workload.log);
    for (size_t i = 0; i < last_workload.log->jobs.count; i++) {
        const ms_logged_job *job = &last_workload.log->jobs.items[i];
        ms_text_addf(&described, "%s%s@%g+%gx%u/%g", i ? " " : "",
                     mosched_log_job_name(last_workload.log, i), job->submit, job->runtime,
                     job->width, isnan(job->estimate) ? -1 : job->estimate);
    }
    assert_string_equal(ms_text_string(&described), expected);
    ms_text_free(&described);
}

static double attribute(size_t job, mosched_job_attribute which) {
    return mosched_log_get(last_workload.log, job, which);
}

static void expect_label(size_t job, mosched_job_label label, const char *text) {
    assert_string_equal(mosched_log_label(last_workload.log, job, label), text);
}

TEST(dates_agree_with_the_c_library) {
    double seconds = 0;
    for (int day = 0; day < 60000; day += 13) {
        const double time = day * MS_SECONDS_PER_DAY + day;
        assert_true(ms_date_parse(ms_span_of(ms_date_text(time).text), &seconds));
        SAME(seconds, time);
    }
    assert_true(ms_date_parse(ms_span_of("1970-01-02 03:00:00+02:00"), &seconds));
    SAME(seconds, 90000);
    assert_false(ms_date_parse(ms_span_of("2023-02-29"), &seconds));
    assert_false(ms_date_parse(ms_span_of("01/02/2024"), &seconds));
}

TEST(swf_sorts_repairs_and_counts) {
    expect_log(";MaxProcs:8 (4, 4)\r\n1 9 2 10.5 2 -1 -1 4 -1 2 137 7 -1 -1 -1 3 -1 -1\r\n" SWF_JOB(
                   2, 5, 99, 9) SWF_JOB(3, -1, 1, 1) SWF_JOB(4, 5, 0, 1) SWF_JOB(5, 5, 1, -1)
                   SWF_JOB(6, 5, 1, 1),
               NULL, "2@5+99x9/60 6@5+1x1/60 1@9+10.5x4/-1");
    assert_int_equal(last_workload.log->processors, 8);
    assert_true(last_workload.skipped[MS_SKIP_NO_SUBMIT] == 1 &&
                last_workload.skipped[MS_SKIP_NO_RUNTIME] == 1 &&
                last_workload.skipped[MS_SKIP_NO_WIDTH] == 1);
    expect_warning("makes the estimate perfect");
    expect_label(2, MOSCHED_JOB_PARTITION, "3");
    SAME(attribute(2, MOSCHED_JOB_MEMORY), 2048);
    SAME(attribute(2, MOSCHED_JOB_OUTCOME), MOSCHED_JOB_FAILED);
    expect_log(SWF_JOB(1, 0, 10, 3) SWF_JOB(2, 5, 10, 4) SWF_JOB(3, 10, 9, 2), NULL,
               "1@0+10x3/60 2@5+10x4/60 3@10+9x2/60");
    assert_int_equal(last_workload.log->processors, 7);
    REFUSED(read_text(SWF_LOG "4 9 0 1", NULL), "graph:7: the file is cut off");
    REFUSED(read_text(SWF_LOG SWF_JOB(4, 9, x, 1), NULL), "graph:7: field 4, the runtime");
}

#define PART(id, submit, runtime, status)                                                          \
#id " " #submit " 0 " #runtime " 1 -1 -1 1 60 -1 " #status " -1 -1 -1 -1 -1 -1 -1\n"

TEST(only_rows_that_repeat_an_id_are_parts) {
    expect_log(PART(1, 0, 30, 1) PART(1, 0, 10, 2) PART(1, -1, 20, 3) PART(2, 1, 5, 2)
                   PART(2, -1, 6, 3) PART(3, 2, 7, 2) PART(1, 3, 8, 1),
               NULL, "1@0+30x1/60 2@1+11x1/60 3@2+7x1/60 1#2@3+8x1/60");
}

TEST(windows_and_loads) {
    expect_log(SWF_LOG, "{from: 1 h, to: 2 h}", "2@3600+20x2/60");
    assert_int_equal(last_workload.skipped[MS_SKIP_OUTSIDE_WINDOW], 2);
    expect_log(SWF_LOG, "{to: +31 min}", "1@1800+10x1/60 2@3600+20x2/60");
    expect_log(SWF_LOG, "{from: 2024-03-01, load: 2}", "2@3600+20x2/60 3@5400+30x9/60");
    OK(read_text(SWF_LOG, "{processors: 16, beta: 0.5, overruns: keep, whole_nodes: true}"));
    assert_true(last_workload.log->nodes == 4 && last_workload.log->keeps_overruns);
    SAME(attribute(0, MOSCHED_JOB_BETA) + attribute(0, MOSCHED_JOB_WHOLE_NODES), 1.5);
    REFUSED(read_text(SWF_LOG, "{from: 3 d}"), "no job is in the window");
    REFUSED(read_text(SWF_LOG, "{whole_nodes: [gpu]}"), "no partition 'gpu'");
    REFUSED(read_text(SWF_JOB(1, 0, 1, 1), "{from: 2024-03-01}"), "has no calendar");
}

TEST(sacct_steps_arrays_requeues_and_stray_separators) {
    expect_log(
        HEADER
        "1|a|b\nc|2024-03-01T00:00:01|2024-03-01T00:00:03|2024-03-01T00:00:13|1-0|2|CANCELLED by "
        "5\n"
        "1.batch|batch|2024-03-01T00:00:03|2024-03-01T00:00:03|2024-03-01T00:00:13||2|COMPLETED\n"
        "2_[9-11,20]|x|2024-03-01T00:00:02|Unknown|Unknown|UNLIMITED|0.00K|PENDING\n"
        "3|x|2024-03-01T00:00:04|2024-03-01T00:00:05|Unknown|05:00|1|RUNNING\n"
        "4|x|2024-03-01T00:00:04|2024-03-01T00:00:05|Unknown|05:00|1|RUNNING\n" HEADER
        "3|x|2024-03-01T00:00:04|2024-03-01T00:00:05|2024-03-01T00:00:09|05:00|1|REQUEUED\n"
        "3|x|1709251210|1709251211|1709251218|Partition_Limit|1K|COMPLETED\n5|x|2024",
        NULL, "1@1+10x2/86400 3@4+4x1/300 3#2@10+7x1024/-1");
    assert_true(last_workload.skipped[MS_SKIP_NEVER_STARTED] == 4 &&
                last_workload.skipped[MS_SKIP_STILL_RUNNING] == 1 &&
                last_workload.skipped[MS_SKIP_INCOMPLETE] == 1);
    expect_label(0, MOSCHED_JOB_APPLICATION, "a|b c");
    SAME(attribute(0, MOSCHED_JOB_WAIT), 2);
    REFUSED(read_text(HEADER "1|a|01/02/2024|None|None|5|1|PENDING\n", NULL),
            "graph:2: Submit is '01/02/2024'");
    REFUSED(read_text("JobID|JobName|AllocCPUS|State\n1|a|1|FAILED\n", NULL), "lack Submit");
}

TEST(swf_comments_survive_a_spreadsheet) {
    static const char *const headers[] = {
        "; MaxProcs: 8\n; Name: user 7 ann\n; Dependency: 2 1 60\n",
        "; MaxProcs: 8,,,\n; Name: user 7 ann,,,\n; Dependency: 2 1 60,,,\n",
        "\"; MaxProcs: 8\";;\n\"; Name: user 7 ann\";;\n\"; Dependency: 2 1 60\";;\n",
        ";,MaxProcs:,8,,\n;,Name:,user,7,ann\n;,Dependency:,2,1,60\n",
        "\";\";\"MaxProcs:\";8\n\";\";\"Name:\";\"user\";7;\"ann\"\n\";\";\"Dependency:\";2;1;60\n",
    };
    for (size_t i = 0; i < MS_COUNT(headers); i++) {
        char text[300];
        const mosched_dependency *first = NULL;
        (void)snprintf(text, sizeof text,
                       "%s1,0,0,9,1,-1,-1,1,60,-1,1,7,-1,-1,-1,-1,-1,-1\n2,0,0,9,1,-1,-1,1,60,-1,1,"
                       "7,-1,-1,-1,-1,-1,-1\n",
                       headers[i]);
        expect_log(text, NULL, "1@0+9x1/60 2@0+9x1/60");
        assert_int_equal(last_workload.log->processors, 8);
        expect_label(0, MOSCHED_JOB_USER, "ann");
        assert_int_equal(mosched_log_dependencies(last_workload.log, 1, &first), 1);
        SAME(first->think_time, 60);
    }
}

TEST(swf_names_keep_the_marks_of_cells) {
    ms_text written = {0};
    OK(read_text(HEADER "1|a,b;|2021-07-02|2021-07-02|2021-07-03|60|4|COMPLETED\n", NULL));
    ms_swf_write(last_workload.log, &written);
    OK(read_text(ms_text_string(&written), NULL));
    expect_label(0, MOSCHED_JOB_APPLICATION, "a,b;");
    ms_text_free(&written);
}

TEST(sacct_refuses_what_may_be_thousands) {
    REFUSED(read_text(HEADER "1|a|2021-07-02|2021-07-02|2021-07-03|60|1.200|COMPLETED\n", NULL),
            "graph:2: NCPUS is '1.200'");
    REFUSED(read_text(HEADER "1|a|2021-07-02|2021-07-02|2021-07-03|1.440|4|COMPLETED\n", NULL),
            "graph:2: Timelimit is '1.440'");
    expect_log(HEADER "1|a|2021-07-02|2021-07-02|2021-07-03|1440.0|1.50K|COMPLETED\n", NULL,
               "1@0+86400x1536/86400");
}

TEST(sacct_layouts) {
    const char *bare = "7;2024-03-01T00:00:01;2024-03-01T00:00:02;2024-03-01T00:00:09;2;8\n";
    expect_log("JobID,Submit,Elapsed,NodeList,Partition,NNodes,NCPUS,ReqMem\n"
               "7,2024-03-01T00:00:01,00:07.500,n[08-09,11],big,3,6,2Gn\n",
               "{node_counts: true, whole_nodes: [big]}", "7@1+7.5x6/-1");
    expect_label(0, MOSCHED_JOB_HOST, "n08");
    assert_int_equal(last_workload.log->nodes, 3);
    SAME(attribute(0, MOSCHED_JOB_NODES) + attribute(0, MOSCHED_JOB_WHOLE_NODES), 4);
    SAME(attribute(0, MOSCHED_JOB_MEMORY), 0x1p30);
    expect_log("JobID                 Submit  Elapsed NCPUS      State\n"
               "-------- ------------------- -------- ----- ----------\n"
               "7        2024-03-01T00:00:01 00:00:07     8 CANCELLED+\n",
               NULL, "7@1+7x8/-1");
    expect_log("7☃2024-03-01T00:00:09☃8☃2024-03-01T00:00:01☃2024-03-01T00:00:02\n", NULL,
               "7@1+7x8/-1");
    REFUSED(read_text(bare, NULL), "give sacct's --format as 'columns'");
    expect_log(bare, "{columns: [JobID, Submit, Start, End, NNodes, NCPUS]}", "7@1+7x8/-1");
}

#define BATSIM(profiles)                                                                           \
    "{\"jobs\": [{\"id\": 1, \"subtime\": 2, \"res\": 2, \"profile\": \"p\"}],\n\"nb_res\": 4, "   \
    "\"profiles\": {" profiles "}}"

TEST(batsim_profiles) {
    expect_log(
        BATSIM("\"p\": {\"type\": \"composed\", \"repeat\": 2, \"seq\": [\"d\", \"e\", \"t\"]},"
               "\"d\": {\"type\": \"delay\", \"delay\": 3},"
               "\"e\": {\"type\": \"parallel\", \"cpu\": [10, 40], \"com\": [0, 1, 1, 0]},"
               "\"t\": {\"type\": \"parallel_homogeneous_total\", \"cpu\": 100}"),
        "{flop_rate: 10}", "1@2+24x2/-1");
    expect_warning("with communication");
    REFUSED(read_text(BATSIM(""), NULL), "graph:1: profile 'p' is not among the profiles");
    REFUSED(read_text(BATSIM("\"p\": {\"type\": \"composed\", \"seq\": [\"p\"]}"), NULL),
            "graph:2: profile 'p' is a step of itself");
    REFUSED(read_text(BATSIM("\"p\": {\"type\": \"smpi\"}"), NULL), "cannot be timed");
}

static mosched_log *random_log(uint64_t seed) {
    static const char *const texts[] = {"1", "007", "-1", "a b", "x\n9 9 9", "%41", "é;", "2"};
    mosched_random random = mosched_random_seeded(seed, 0);
    mosched_log *log = NULL;
    OK(mosched_log_create(&log, &error));
    for (size_t job = 0; job <= seed % MS_COUNT(texts); job++) {
        OK(mosched_log_add_job(log, texts[job], 99 * mosched_random_unit(&random),
                               1 + mosched_random_unit(&random), 1 + job, &error));
        OK(mosched_log_set(log, job, MOSCHED_JOB_ESTIMATE, 1 + mosched_random_unit(&random),
                           &error));
        for (mosched_job_label label = 0; label < MOSCHED_JOB_HOST; label++) {
            OK(mosched_log_set_label(
                log, job, label, texts[mosched_random_below(&random, MS_COUNT(texts))], &error));
        }
    }
    OK(mosched_log_finish(log, &error));
    return log;
}

TEST(written_logs_read_back) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        mosched_log *log = random_log(seed);
        ms_text text = {0};
        ms_swf_write(log, &text);
        OK(read_text(ms_text_string(&text), NULL));
        assert_int_equal(last_workload.log->jobs.count, log->jobs.count);
        for (size_t job = 0; job < log->jobs.count; job++) {
            assert_string_equal(mosched_log_job_name(last_workload.log, job),
                                mosched_log_job_name(log, job));
            for (mosched_job_attribute which = 0; which <= MOSCHED_JOB_ESTIMATE; which++) {
                SAME(attribute(job, which), mosched_log_get(log, job, which));
            }
            for (mosched_job_label label = 0; label < MOSCHED_JOB_HOST; label++) {
                expect_label(job, label, mosched_log_label(log, job, label));
            }
        }
        ms_text_free(&text);
        mosched_log_free(log);
    }
}

TEST(the_loaders_tell_graphs_from_logs) {
    mosched_graph *graph = NULL;
    mosched_log *log = NULL;
    REFUSED(load_graph(SWF_LOG, NULL, &graph), "a job log, not a task graph");
    REFUSED(mosched_log_load(builtins(),
                             scratch_file("g", ms_span_of("tasks: [{name: a, work: 1}]")), NULL,
                             &log, &error),
            "a task graph, not a job log");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dates_agree_with_the_c_library),
        cmocka_unit_test(swf_sorts_repairs_and_counts),
        cmocka_unit_test(only_rows_that_repeat_an_id_are_parts),
        cmocka_unit_test(windows_and_loads),
        cmocka_unit_test(sacct_steps_arrays_requeues_and_stray_separators),
        cmocka_unit_test(swf_comments_survive_a_spreadsheet),
        cmocka_unit_test(swf_names_keep_the_marks_of_cells),
        cmocka_unit_test(sacct_refuses_what_may_be_thousands),
        cmocka_unit_test(sacct_layouts),
        cmocka_unit_test(batsim_profiles),
        cmocka_unit_test(written_logs_read_back),
        cmocka_unit_test(the_loaders_tell_graphs_from_logs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
