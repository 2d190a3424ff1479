/* The output of Slurm's sacct. A job's own row is read, and those of its steps are not. The log's
 * clock starts at the midnight before the first submit, so it keeps the time of day. */
#include <stdio.h>
#include <stdlib.h>

#include "core/base/math.h"
#include "core/text/calendar.h"
#include "core/text/fields.h"
#include "core/text/words.h"
#include "workloads/readers/hostlist.h"
#include "workloads/readers/sacct_guess.h"
#include "workloads/readers/sacct_rows.h"

enum { MOST_TITLE_LINES = 20, LONGEST_LABEL = 255 };

#define BARE_LIMIT_UNIT 60.0 /* Slurm's bare time limits are minutes */

typedef struct parser {
    const ms_reading *reading;
    ms_names runs; /* a key for each: its cluster, id and submit time */
    MS_ARRAY(uint32_t) jobs_of_runs;
    ms_text key;
    char number[24]; /* stands in for a missing id */
    ms_names hosts, clusters;
    size_t steps;
    bool lacks_submits, lacks_cpus;
    ms_tally repeats, early_starts, odd_states;
} parser;

/* A row's numbers; NaN where it has none. */
typedef struct numbers {
    double submit, start, end, elapsed, limit, cpus, nodes;
} numbers;

static ms_match recognize(ms_span head, const char *path) {
    (void)path;
    ms_sacct_layout layout;
    ms_match match = MS_NO_MATCH;
    for (size_t i = 0; head.length && i < MOST_TITLE_LINES; i++) {
        const ms_span line = ms_take_line(&head);
        if (ms_sacct_read_header(line, &layout) || ms_sacct_match_tool(line, &layout)) {
            return MS_MATCH;
        }
        match = i == 0 && ms_sacct_looks_like_row(line) ? MS_WEAK_MATCH : match;
    }
    return match;
}

static bool has(const ms_sacct_row *row, ms_sacct_role role) {
    return row->layout->columns[role] != MS_NONE;
}

static bool is_cut_short(ms_span text) {
    return text.length && text.data[text.length - 1] == '+';
}

/* Where the id is missing or cut short, a step still shows by what only jobs have. */
static bool is_step(const ms_sacct_row *row) {
    const ms_span id = row->values[MS_SACCT_JOB];
    if (id.length && !is_cut_short(id)) {
        return memchr(id.data, '.', id.length) != NULL;
    }
    const ms_sacct_role sign = has(row, MS_SACCT_PARTITION) ? MS_SACCT_PARTITION
                               : has(row, MS_SACCT_USER)    ? MS_SACCT_USER
                                                            : MS_SACCT_LIMIT;
    return memchr(id.data, '.', id.length) || (has(row, sign) && row->values[sign].length == 0) ||
           ms_span_is(row->values[MS_SACCT_NAME], "batch") ||
           ms_span_is(row->values[MS_SACCT_NAME], "extern");
}

static mosched_status read_number(const ms_sacct_row *row, ms_sacct_role role, double *number,
                                  mosched_error *error) {
    *number = NAN;
    if (!has(row, role)) {
        return MOSCHED_OK;
    }
    const ms_sacct_field *field = row->layout->fields[row->layout->columns[role]];
    const ms_span text = row->values[role];
    const char *wanted = NULL;
    if (field->kind == MS_SACCT_DATE && !ms_sacct_date(text, number)) {
        wanted = "a date such as 2021-07-02T10:27:56; export with SLURM_TIME_FORMAT=standard";
    } else if (field->kind == MS_SACCT_DURATION &&
               !ms_sacct_duration(text, role == MS_SACCT_LIMIT ? BARE_LIMIT_UNIT : 1, number)) {
        wanted = "a time such as 1-06:30:00, or a number with no mark between its thousands";
    } else if (field->kind == MS_SACCT_COUNT &&
               (!ms_sacct_count(text, number) || *number > MS_MAX_JOB_WIDTH)) {
        wanted = "a count, up to a billion, with no mark between its thousands";
    }
    return wanted
               ? MS_BAD(error, row->place, "%s is '%.*s', but must be %s", field->name,
                        MS_SHOW(text), is_cut_short(text) ? "whole; export with sacct -P" : wanted)
               : MOSCHED_OK;
}

/* `known`, if that is a count above 0; else the row's resource with this key, or 0. */
static double or_resource(double known, const ms_sacct_row *row, const char *key) {
    double count = known;
    if (!(count > 0)) {
        (void)ms_sacct_count(ms_sacct_resource(row->values[MS_SACCT_RESOURCES], key), &count);
    }
    return count > 0 && count <= MS_MAX_JOB_WIDTH ? count : 0;
}

static mosched_status read_numbers(parser *p, const ms_sacct_row *row, numbers *n,
                                   mosched_error *error) {
    double requested = NAN;
    MS_TRY(read_number(row, MS_SACCT_SUBMIT, &n->submit, error));
    MS_TRY(read_number(row, MS_SACCT_START, &n->start, error));
    MS_TRY(read_number(row, MS_SACCT_END, &n->end, error));
    MS_TRY(read_number(row, MS_SACCT_ELAPSED, &n->elapsed, error));
    MS_TRY(read_number(row, MS_SACCT_LIMIT, &n->limit, error));
    MS_TRY(read_number(row, MS_SACCT_CPUS, &n->cpus, error));
    MS_TRY(read_number(row, MS_SACCT_REQUESTED_CPUS, &requested, error));
    MS_TRY(read_number(row, MS_SACCT_NODES, &n->nodes, error));
    n->nodes = or_resource(n->nodes, row, "node=");
    n->cpus = or_resource(n->cpus, row, "cpu=");
    n->cpus = n->cpus == 0 && requested > 0 ? requested : n->cpus;
    if (!has(row, MS_SACCT_CPUS) && !has(row, MS_SACCT_REQUESTED_CPUS) &&
        !has(row, MS_SACCT_RESOURCES)) {
        p->lacks_cpus = true;
        n->cpus = n->nodes;
    }
    if (!has(row, MS_SACCT_SUBMIT)) {
        p->lacks_submits = true;
        n->submit = n->start;
    }
    return MOSCHED_OK;
}

/* Elapsed is preferred to End less Start: it leaves out suspensions, and changes of the clocks. */
static double runtime_of(const ms_sacct_row *row, const numbers *n, ms_sacct_phase phase) {
    const double runtime = isnan(n->elapsed) ? n->end - n->start : n->elapsed;
    const bool no_end = has(row, MS_SACCT_END) && isnan(n->end);
    if (phase == MS_SACCT_PENDING || (has(row, MS_SACCT_START) && isnan(n->start)) ||
        ms_span_is(row->values[MS_SACCT_HOSTS], "None assigned")) {
        return MS_RUNTIME_NEVER_STARTED;
    }
    if (phase == MS_SACCT_RUNNING || (no_end && phase != MS_SACCT_ENDED)) {
        return MS_RUNTIME_STILL_RUNNING;
    }
    return isnan(runtime) ? 0 : runtime;
}

static ms_logged_job job_from(const ms_sacct_row *row, const numbers *n) {
    const ms_sacct_state state = ms_sacct_state_of(row->values[MS_SACCT_STATUS]);
    const double start = has(row, MS_SACCT_START) ? n->start : n->end - n->elapsed;
    ms_logged_job job = ms_blank_job();
    job.submit = isnan(n->submit) ? -1 : n->submit;
    job.wait = start - n->submit;
    job.runtime = runtime_of(row, n, state.phase);
    job.estimate = n->limit > 0 ? n->limit : NAN;
    job.width = (uint32_t)n->cpus;
    job.nodes = (uint32_t)ms_min(n->nodes, n->cpus);
    job.outcome = state.outcome;
    if (job.width) {
        const ms_span memory = row->values[MS_SACCT_MEMORY].length
                                   ? row->values[MS_SACCT_MEMORY]
                                   : ms_sacct_resource(row->values[MS_SACCT_RESOURCES], "mem=");
        job.memory = ms_sacct_memory(memory, n->cpus, n->nodes);
    }
    return job;
}

/* Slurm takes any bytes for a job's name, and one odd name should not cost the whole log. */
static mosched_status add_label(mosched_log *log, ms_logged_job *job, mosched_job_label label,
                                ms_span text, mosched_error *error) {
    char clean[LONGEST_LABEL + 1];
    const size_t length = text.length < LONGEST_LABEL ? text.length : LONGEST_LABEL;
    memcpy(clean, text.data, length);
    clean[length] = '\0';
    ms_make_printable(clean);
    return ms_log_label(log, job, label, ms_span_of(clean), error);
}

static mosched_status add_labels(parser *p, const ms_sacct_row *row, ms_logged_job *job,
                                 mosched_error *error) {
    static const ms_sacct_role roles[] = {
        [MOSCHED_JOB_USER] = MS_SACCT_USER,           [MOSCHED_JOB_GROUP] = MS_SACCT_GROUP,
        [MOSCHED_JOB_QUEUE] = MS_SACCT_QUEUE,         [MOSCHED_JOB_APPLICATION] = MS_SACCT_NAME,
        [MOSCHED_JOB_PARTITION] = MS_SACCT_PARTITION,
    };
    ms_host first = {""};
    for (mosched_job_label label = 0; label < MS_COUNT(roles); label++) {
        MS_TRY(add_label(p->reading->log, job, label, row->values[roles[label]], error));
    }
    if ((job->runtime != MS_RUNTIME_NEVER_STARTED &&
         !ms_hostlist_add(row->values[MS_SACCT_HOSTS], &p->hosts, &first)) ||
        ms_names_add(&p->clusters, row->values[MS_SACCT_CLUSTER]) == MS_NONE) {
        return MS_NO_MEMORY(error);
    }
    return add_label(p->reading->log, job, MOSCHED_JOB_HOST, ms_span_of(first.name), error);
}

/* Finds the slot for the job of this row's run, which holds UINT32_MAX if the run is new. A
 * requeued job gets a new submit time, so its runs have different keys. */
static mosched_status find_run(parser *p, const ms_sacct_row *row, double submit, uint32_t **slot,
                               mosched_error *error) {
    ms_text_truncate(&p->key, 0);
    ms_text_add_span(&p->key, (ms_span){(const char *)&submit, sizeof submit});
    ms_text_add_span(&p->key, row->values[MS_SACCT_CLUSTER]);
    ms_text_add_char(&p->key, '\n');
    ms_text_add_span(&p->key, row->values[MS_SACCT_JOB]);
    const size_t run = p->key.failed ? MS_NONE : ms_names_add(&p->runs, ms_text_span(&p->key));
    if (run == MS_NONE || (run == p->jobs_of_runs.count && !MS_PUSH(p->jobs_of_runs, UINT32_MAX))) {
        return MS_NO_MEMORY(error);
    }
    *slot = &p->jobs_of_runs.items[run];
    return MOSCHED_OK;
}

/* Exports that overlap show a run twice, perhaps once before it ended. False for another run. */
static bool merge(ms_logged_job *known, const ms_logged_job *job) {
    const bool known_started = known->runtime != MS_RUNTIME_NEVER_STARTED;
    const bool started = job->runtime != MS_RUNTIME_NEVER_STARTED;
    if (known_started && started && fabs(known->wait - job->wait) > 0) {
        return false;
    }
    if (!known_started || isfinite(job->runtime)) {
        const ms_logged_job first = *known;
        *known = *job;
        known->name = first.name;
        known->line = first.line;
    }
    return true;
}

static mosched_status add_job(parser *p, const ms_sacct_row *row, const ms_logged_job *job,
                              mosched_error *error) {
    mosched_log *log = p->reading->log;
    ms_span id = row->values[MS_SACCT_JOB];
    if (id.length == 0) {
        (void)snprintf(p->number, sizeof p->number, "%zu", log->jobs.count + 1);
        id = ms_span_of(p->number);
    } else if (!is_cut_short(id)) {
        uint32_t *slot = NULL;
        MS_TRY(find_run(p, row, job->submit, &slot, error));
        if (*slot != UINT32_MAX && merge(&log->jobs.items[*slot], job)) {
            ms_tally_add(&p->repeats, row->place.line, id);
            return MOSCHED_OK;
        }
        *slot = (uint32_t)log->jobs.count;
    }
    if (job->runtime == MS_RUNTIME_NEVER_STARTED) {
        p->reading->workload->skipped[MS_SKIP_NEVER_STARTED] += ms_sacct_array_size(id) - 1;
        id.length = id.length < LONGEST_LABEL ? id.length : LONGEST_LABEL;
    }
    return ms_log_append(log, id, job, error);
}

static mosched_status read_row(void *context, const ms_sacct_row *row, mosched_error *error) {
    parser *p = context;
    numbers n;
    if (is_step(row)) {
        p->steps++;
        return MOSCHED_OK;
    }
    p->reading->log->source.line = row->place.line;
    MS_TRY(read_numbers(p, row, &n, error));
    ms_logged_job job = job_from(row, &n);
    if (job.wait < 0) {
        ms_tally_add(&p->early_starts, row->place.line, row->values[MS_SACCT_JOB]);
        job.wait = 0;
    }
    const ms_span state = row->values[MS_SACCT_STATUS];
    if (job.outcome == MOSCHED_JOB_UNKNOWN && state.length &&
        !ms_sacct_fits(MS_SACCT_STATE, state)) {
        ms_tally_add(&p->odd_states, row->place.line, state);
    }
    MS_TRY(add_labels(p, row, &job, error));
    return add_job(p, row, &job, error);
}

static void start_clock(mosched_log *log) {
    double first = INFINITY;
    for (size_t i = 0; i < log->jobs.count; i++) {
        first = log->jobs.items[i].submit >= 0 ? ms_min(first, log->jobs.items[i].submit) : first;
    }
    log->dated = isfinite(first);
    log->origin = log->dated ? floor(first / MS_SECONDS_PER_DAY) * MS_SECONDS_PER_DAY : 0;
    for (size_t i = 0; i < log->jobs.count; i++) {
        log->jobs.items[i].submit -= log->origin;
    }
}

static mosched_status report(const parser *p, mosched_error *error) {
    const ms_reading *reading = p->reading;
    const ms_place file = {reading->file, 0};
    if (p->steps && reading->log->jobs.count == 0) {
        return MS_BAD(error, file, "it has only the steps of jobs, not their own rows");
    }
    if (p->lacks_submits) {
        MS_TRY(ms_note(reading->notes, error, file,
                       "it has no column Submit; each job is taken to be submitted at its start"));
    }
    if (p->lacks_cpus) {
        MS_TRY(ms_note(reading->notes, error, file,
                       "it has no column NCPUS; each node is taken to be one processor"));
    }
    if (ms_names_count(&p->clusters) > 1) {
        MS_TRY(ms_note(reading->notes, error, file,
                       "its jobs ran on %zu clusters, and are replayed on one; sacct -M picks one",
                       ms_names_count(&p->clusters)));
    }
    MS_TRY(ms_tally_report(reading, &p->repeats, "row", "for a run that an earlier row has",
                           "each run counts once", error));
    MS_TRY(ms_tally_report(reading, &p->odd_states, "job", "in an unknown state",
                           "the times alone say whether it ran", error));
    return ms_tally_report(reading, &p->early_starts, "job", "with a start before the submit time",
                           "the recorded wait is taken to be 0", error);
}

static mosched_status read_sacct(const ms_reading *reading, mosched_error *error) {
    parser p = {.reading = reading};
    mosched_status status = ms_sacct_read_rows(reading, read_row, &p, error);
    if (status == MOSCHED_OK) {
        start_clock(reading->log);
        reading->log->nodes = ms_names_count(&p.hosts);
        status = report(&p, error);
    }
    ms_names_free(&p.runs);
    ms_names_free(&p.hosts);
    ms_names_free(&p.clusters);
    ms_text_free(&p.key);
    free(p.jobs_of_runs.items);
    return status;
}

const ms_reader ms_sacct_reader = {
    .descriptor = {MOSCHED_DESCRIBES(ms_reader, MOSCHED_KIND_READER), .name = "sacct",
                   .summary = "a job log from Slurm's sacct, with any columns and separator"},
    .recognize = recognize,
    .read = read_sacct,
    .settings = MS_KEYS("columns"),
    .streams = true,
    .reads_logs = true,
};
