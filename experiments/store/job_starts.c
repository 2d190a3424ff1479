#include "experiments/store/job_starts.h"

#include "core/model/options.h"
#include "core/text/fields.h"
#include "core/text/table.h"
#include "experiments/store/job_checks.h"
#include "experiments/store/job_nodes.h"
#include "experiments/store/replay_files.h"
#include "mosched/replay.h"

typedef struct reader {
    mosched_log *log;
    const mosched_problem *problem;
    ms_table table;
    size_t job_column, start_column, outcome_column;
    ms_arena arena;
    ms_names names;
    /* A log may use a name again, so the rows of one name go to its jobs in their order. */
    size_t *next_of_name; /* by name: the first job that has no row yet, or MS_NONE */
    size_t *namesake;     /* by job: the next of its name, or MS_NONE */
    /* By job; NULL until it has one. */
    const ms_table_row **rows;
    ms_given_jobs given;
    mosched_options *options;
    mosched_replay *replay;
} reader;

static mosched_status index_jobs(reader *r, mosched_error *error) {
    const size_t count = r->log->jobs.count;
    r->next_of_name = MS_NEW(&r->arena, size_t, count);
    r->namesake = MS_NEW(&r->arena, size_t, count);
    r->rows = MS_NEW(&r->arena, const ms_table_row *, count);
    for (size_t job = count; !r->arena.failed && job-- > 0;) {
        const size_t known = ms_names_count(&r->names);
        const size_t name = ms_names_add(&r->names, ms_span_of(mosched_log_job_name(r->log, job)));
        if (name == MS_NONE) {
            return MS_NO_MEMORY(error);
        }
        r->namesake[job] = name == known ? MS_NONE : r->next_of_name[name];
        r->next_of_name[name] = job;
    }
    return r->arena.failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

static mosched_status read_row(reader *r, const ms_table_row *row, mosched_error *error) {
    const ms_place place = {r->table.path, row->line};
    const char *text = ms_csv_unguarded(ms_table_cell(&r->table, row, r->job_column));
    const size_t name = ms_names_find(&r->names, ms_span_of(text));
    const char *outcome = ms_table_cell(&r->table, row, r->outcome_column);
    if (ms_equal(outcome, MS_KILLED) || ms_equal(outcome, MS_ABANDONED)) {
        return MS_BAD(
            error, place,
            "job '%.300s' was killed by a failure, and only a schedule of whole runs can "
            "be evaluated; to meet the same failures again, run with 'failures: recorded'",
            text);
    }
    if (name == MS_NONE || r->next_of_name[name] == MS_NONE) {
        return MS_INVALID(error, place, "job '%.300s' %s", text,
                          name == MS_NONE ? "is not among the log's usable jobs"
                                          : "is scheduled twice");
    }
    const size_t index = r->next_of_name[name];
    ms_logged_job *job = &r->log->jobs.items[index];
    double start = NAN;
    MS_TRY(ms_table_number(&r->table, row, r->start_column, MS_ANY(MS_SECONDS), &start, error));
    if (isnan(start)) {
        return MS_BAD(error, place, "job '%.300s' has no start", text);
    }
    if (start < ms_earliest_submit(r->log, index)) {
        return MS_INVALID(error, place, "job '%.300s' starts at %s, before it is submitted at %s",
                          text, ms_exact(start).text, ms_exact(job->submit).text);
    }
    job->wait = start - job->submit;
    r->rows[index] = row;
    r->next_of_name[name] = r->namesake[index];
    return MOSCHED_OK;
}

static mosched_status read_starts(reader *r, const char *path, mosched_error *error) {
    ms_span unit;
    MS_TRY(ms_table_load(path, MS_KEYS("job", "start"), &r->table, error));
    MS_TRY(ms_table_titled_column(&r->table, "job", &r->job_column, &unit, error));
    MS_TRY(ms_table_column(&r->table, "outcome", &r->outcome_column, error));
    MS_TRY(ms_table_titled_column(&r->table, "start", &r->start_column, &unit, error));
    if (unit.length && !ms_span_is(unit, "s")) {
        return MS_BAD(error, ((ms_place){path, r->table.header.line}),
                      "the starts must be seconds on the log's clock, not '%.*s'", MS_SHOW(unit));
    }
    ms_table_survey(&r->table, r->start_column);
    MS_TRY(index_jobs(r, error));
    for (size_t i = 0; i < r->table.rows.count; i++) {
        MS_TRY(read_row(r, &r->table.rows.items[i], error));
    }
    for (size_t i = 0; i < r->problem->batch.job_count; i++) {
        const size_t job = r->problem->batch.jobs[i].logged;
        if (!r->rows[job]) {
            return MS_INVALID(error, ((ms_place){path, 0}), "job '%.300s' is not scheduled",
                              mosched_log_job_name(r->log, job));
        }
    }
    return MOSCHED_OK;
}

/* It is one decision for the whole schedule, so one row may give it for all. */
static mosched_status read_room(reader *r, mosched_error *error) {
    double known = NAN;
    size_t column = MS_NONE;
    MS_TRY(ms_table_column(&r->table, MS_ROOM_OPTION, &column, error));
    ms_table_survey(&r->table, column);
    for (size_t i = 0; column != MS_NONE && i < r->table.rows.count; i++) {
        const ms_table_row *row = &r->table.rows.items[i];
        const ms_place place = {r->table.path, row->line};
        double celsius = known;
        MS_TRY(ms_table_number(&r->table, row, column, MS_TEMPERATURE, &celsius, error));
        if (!isnan(known) && celsius != known) {
            return MS_INVALID(
                error, place,
                "a schedule has one room_temperature, but this is %s and an earlier one %s",
                ms_exact(celsius).text, ms_exact(known).text);
        }
        if (isnan(known) && !isnan(celsius)) {
            MS_TRY(ms_error_locate(
                error, ms_room_check(&r->problem->platform->room, celsius, error), place));
            MS_TRY(mosched_options_set(r->options, MS_ROOM_OPTION, ms_exact(celsius).text, error));
        }
        known = celsius;
    }
    return MOSCHED_OK;
}

static size_t cores_held(const mosched_replay *replay, size_t job) {
    const mosched_block *blocks = NULL;
    const size_t count = mosched_replay_blocks(replay, job, &blocks);
    size_t cores = 0;
    for (size_t i = 0; i < count; i++) {
        cores += (size_t)blocks[i].node_count * blocks[i].cores;
    }
    return cores;
}

/* `recorded` starts a job on time even if it finds too few cores. This names the earliest such. */
static mosched_status check_cores(const reader *r, mosched_error *error) {
    const ms_batch_job *jobs = r->replay->arrivals;
    size_t first = MS_NONE;
    double earliest = INFINITY;
    for (size_t i = 0; i < mosched_replay_job_count(r->replay); i++) {
        if (cores_held(r->replay, i) < jobs[i].width &&
            mosched_replay_start(r->replay, i) < earliest) {
            first = i;
            earliest = mosched_replay_start(r->replay, i);
        }
    }
    if (first == MS_NONE) {
        return MOSCHED_OK;
    }
    const ms_place place = {r->table.path, r->rows[jobs[first].logged]->line};
    if (r->given.blocks) {
        return ms_job_nodes_refuse(r->replay, &r->given, first, place, error);
    }
    return MS_INVALID(
        error, place, "job '%.300s' cannot start at %s: it needs %u core%s, and finds %zu free",
        mosched_log_job_name(r->log, jobs[first].logged), ms_exact(earliest).text,
        jobs[first].width, ms_plural(jobs[first].width), cores_held(r->replay, first));
}

static mosched_status replay_starts(reader *r, const mosched_registry *registry, const char *path,
                                    mosched_error *error) {
    const mosched_descriptor *recorded = NULL;
    MS_TRY(read_starts(r, path, error));
    MS_TRY(ms_job_widths_read(r->problem, &r->table, r->rows, &r->arena, &r->given.widths, error));
    MS_TRY(ms_job_nodes_read(r->problem, &r->table, r->rows, &r->arena, &r->given, error));
    MS_TRY(mosched_registry_find(registry, MOSCHED_KIND_SCHEDULER, "recorded", &recorded, error));
    MS_TRY(mosched_options_create(recorded, &r->options, error));
    MS_TRY(mosched_options_set(r->options, "anywhere", "true", error));
    MS_TRY(read_room(r, error));
    MS_TRY(ms_simulate_given(r->problem, r->options, &r->given, &r->replay, error));
    MS_TRY(ms_job_order_check(r->replay, &r->table, r->rows, error));
    return check_cores(r, error);
}

mosched_status ms_job_starts_evaluate(const mosched_registry *registry, const char *path,
                                      mosched_log *log, const mosched_problem *problem,
                                      mosched_metrics *metrics, mosched_error *error) {
    reader r = {.log = log, .problem = problem};
    const mosched_status status = replay_starts(&r, registry, path, error);
    if (status == MOSCHED_OK) {
        *metrics = *mosched_replay_metrics(r.replay);
    }
    mosched_replay_free(r.replay);
    mosched_options_free(r.options);
    ms_names_free(&r.names);
    ms_arena_free(&r.arena);
    ms_table_free(&r.table);
    return status;
}
