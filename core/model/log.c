#include "core/model/log.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/bounds.h"
#include "core/base/quantity.h"
#include "core/base/sort.h"

mosched_status mosched_log_create(mosched_log **log, mosched_error *error) {
    *log = calloc(1, sizeof **log);
    MS_TRY(*log ? MOSCHED_OK : MS_NO_MEMORY(error));
    (*log)->speedup = MS_USUAL_SPEEDUP;
    return MOSCHED_OK;
}

void mosched_log_free(mosched_log *log) {
    if (log) {
        for (size_t label = 0; label < MS_JOB_LABELS; label++) {
            ms_names_free(&log->labels[label]);
        }
        ms_arena_free(&log->arena);
        free(log->jobs.items);
        free(log->name_bytes.items);
        free(log->dependencies.items);
        free(log);
    }
}

static mosched_status check_open(const mosched_log *log, mosched_error *error) {
    return log->finished ? MS_BAD(error, MS_NOWHERE, "a finished log cannot be changed")
                         : MOSCHED_OK;
}

mosched_status ms_log_check_job(const mosched_log *log, size_t job, mosched_error *error) {
    MS_TRY(check_open(log, error));
    return job < log->jobs.count ? MOSCHED_OK
                                 : MS_BAD(error, log->source, "there is no job number %zu", job);
}

/* Names and labels end up in JSON, so an 8-bit encoding cannot just be passed through. */
static mosched_status check_text(const mosched_log *log, ms_span text, const char *what,
                                 mosched_error *error) {
    if (text.length == 0 || text.length > MS_MAX_NAME_BYTES) {
        return MS_BAD(error, log->source, "a job's %s must have 1 to %d bytes", what,
                      MS_MAX_NAME_BYTES);
    }
    return ms_is_utf8(text)
               ? MOSCHED_OK
               : MS_BAD(error, log->source, "the %s '%.*s' is not UTF-8; save the file as UTF-8",
                        what, MS_SHOW(text));
}

static mosched_status check_value(const mosched_log *log, const char *job,
                                  mosched_job_attribute attribute, double value,
                                  mosched_error *error) {
    const struct {
        const char *name;
        ms_quantity quantity;
        bool may_be_unknown;
    } rules[] = {
        [MOSCHED_JOB_SUBMIT] = {"submit time", MS_BETWEEN(MS_SECONDS, 0, MS_MAX_JOB_SECONDS),
                                false},
        [MOSCHED_JOB_RUNTIME] = {"runtime", MS_JOB_DURATION, false},
        [MOSCHED_JOB_WIDTH] = {"width", MS_BETWEEN(MS_WHOLE, 1, MS_MAX_JOB_WIDTH), false},
        [MOSCHED_JOB_ESTIMATE] = {"estimate", MS_JOB_DURATION, true},
        [MOSCHED_JOB_WAIT] = {"wait", MS_BETWEEN(MS_SECONDS, 0, MS_MAX_JOB_SECONDS), true},
        [MOSCHED_JOB_NODES] = {"node count", MS_BETWEEN(MS_WHOLE, 0, MS_MAX_JOB_WIDTH), false},
        [MOSCHED_JOB_WHOLE_NODES] = {"whole-nodes flag", MS_BETWEEN(MS_WHOLE, 0, 1), false},
        [MOSCHED_JOB_BETA] = {"beta", MS_BETWEEN(MS_PLAIN, 0, 1), false},
        [MOSCHED_JOB_MEMORY] = {"memory", MS_NOT_NEGATIVE(MS_BYTES), true},
        [MOSCHED_JOB_OUTCOME] = {"outcome", MS_BETWEEN(MS_WHOLE, 0, MOSCHED_JOB_TIMED_OUT), false},
    };
    if ((size_t)attribute >= MS_COUNT(rules)) {
        return MS_BAD(error, MS_NOWHERE, "there is no job attribute number %d", (int)attribute);
    }
    const ms_quantity quantity = rules[attribute].quantity;
    if ((isnan(value) && rules[attribute].may_be_unknown) ||
        ms_quantity_check(value, quantity, "", MS_NOWHERE, NULL) == MOSCHED_OK) {
        return MOSCHED_OK;
    }
    char name[200];
    (void)snprintf(name, sizeof name, "the %s of job '%.80s'", rules[attribute].name, job);
    return ms_quantity_check(value, quantity, name, log->source, error);
}

ms_logged_job ms_blank_job(void) {
    ms_logged_job job = {.estimate = NAN, .wait = NAN, .memory = NAN, .beta = 1};
    for (size_t label = 0; label < MS_JOB_LABELS; label++) {
        job.labels[label] = MS_NO_LABEL;
    }
    return job;
}

bool ms_log_rename(mosched_log *log, size_t job, ms_span name) {
    const size_t offset = log->name_bytes.count;
    if (!MS_RESERVE(log->name_bytes, offset + name.length + 1)) {
        return false;
    }
    memcpy(log->name_bytes.items + offset, name.data, name.length);
    log->name_bytes.items[offset + name.length] = '\0';
    log->name_bytes.count += name.length + 1;
    log->jobs.items[job].name = offset;
    return true;
}

mosched_status ms_log_append(mosched_log *log, ms_span name, const ms_logged_job *job,
                             mosched_error *error) {
    MS_TRY(check_open(log, error));
    MS_TRY(check_text(log, name, "name", error));
    if (log->jobs.count == MS_MAX_JOBS) {
        return MS_BAD(error, log->source, "too many jobs: the limit is %d", MS_MAX_JOBS);
    }
    if (!MS_RESERVE(log->jobs, log->jobs.count + 1)) {
        return MS_NO_MEMORY(error);
    }
    ms_logged_job *added = &log->jobs.items[log->jobs.count];
    *added = *job;
    added->line = log->source.line < UINT32_MAX ? (uint32_t)log->source.line : 0;
    if (!ms_log_rename(log, log->jobs.count, name)) {
        return MS_NO_MEMORY(error);
    }
    log->jobs.count++;
    return MOSCHED_OK;
}

mosched_status mosched_log_add_job(mosched_log *log, const char *name, double submit,
                                   double runtime, size_t width, mosched_error *error) {
    MS_TRY(check_value(log, name, MOSCHED_JOB_SUBMIT, submit, error));
    MS_TRY(check_value(log, name, MOSCHED_JOB_RUNTIME, runtime, error));
    MS_TRY(check_value(log, name, MOSCHED_JOB_WIDTH, (double)width, error));
    ms_logged_job job = ms_blank_job();
    job.submit = submit;
    job.runtime = runtime;
    job.width = (uint32_t)width;
    return ms_log_append(log, ms_span_of(name), &job, error);
}

mosched_status mosched_log_set(mosched_log *log, size_t job, mosched_job_attribute attribute,
                               double value, mosched_error *error) {
    MS_TRY(ms_log_check_job(log, job, error));
    MS_TRY(check_value(log, mosched_log_job_name(log, job), attribute, value, error));
    ms_logged_job *record = &log->jobs.items[job];
    switch (attribute) {
    case MOSCHED_JOB_SUBMIT:
        record->submit = value;
        break;
    case MOSCHED_JOB_RUNTIME:
        record->runtime = value;
        break;
    case MOSCHED_JOB_WIDTH:
        record->width = (uint32_t)value;
        break;
    case MOSCHED_JOB_ESTIMATE:
        record->estimate = value;
        break;
    case MOSCHED_JOB_WAIT:
        record->wait = value;
        break;
    case MOSCHED_JOB_NODES:
        record->nodes = (uint32_t)value;
        break;
    case MOSCHED_JOB_WHOLE_NODES:
        record->whole_nodes = value > 0;
        break;
    case MOSCHED_JOB_BETA:
        record->beta = value;
        break;
    case MOSCHED_JOB_MEMORY:
        record->memory = value;
        break;
    case MOSCHED_JOB_OUTCOME:
        record->outcome = (mosched_job_outcome)value;
        break;
    }
    return MOSCHED_OK;
}

mosched_status ms_log_label(mosched_log *log, ms_logged_job *job, mosched_job_label label,
                            ms_span text, mosched_error *error) {
    static const char *const names[MS_JOB_LABELS] = {"user",      "group", "queue",   "application",
                                                     "partition", "host",  "workflow"};
    size_t index = text.length ? ms_names_find(&log->labels[label], text) : MS_NO_LABEL;
    if (text.length && index == MS_NONE) {
        MS_TRY(check_text(log, text, names[label], error));
        index = ms_names_add(&log->labels[label], text);
        if (index == MS_NONE) {
            return MS_NO_MEMORY(error);
        }
    }
    job->labels[label] = (uint32_t)index;
    return MOSCHED_OK;
}

mosched_status mosched_log_set_label(mosched_log *log, size_t job, mosched_job_label label,
                                     const char *text, mosched_error *error) {
    MS_TRY(ms_log_check_job(log, job, error));
    if ((size_t)label >= MS_JOB_LABELS) {
        return MS_BAD(error, MS_NOWHERE, "there is no job label number %d", (int)label);
    }
    return ms_log_label(log, &log->jobs.items[job], label, ms_span_of(text ? text : ""), error);
}

/* Moves each job once, around the cycles of the order, so that a long log is never held twice. */
static void permute(ms_logged_job *jobs, ms_keyed *order, size_t count) {
    for (size_t first = 0; first < count; first++) {
        const ms_logged_job held = jobs[first];
        size_t to = first;
        while (order[to].index != first) {
            const size_t from = order[to].index;
            jobs[to] = jobs[from];
            order[to].index = to;
            to = from;
        }
        jobs[to] = held;
        order[to].index = to;
    }
}

static bool move_dependencies(mosched_log *log, const ms_keyed *order) {
    size_t *numbers = malloc(log->jobs.count * sizeof *numbers);
    if (!numbers) {
        return false;
    }
    for (size_t job = 0; job < log->jobs.count; job++) {
        numbers[order[job].index] = job;
    }
    ms_log_renumber_dependencies(log, numbers);
    free(numbers);
    return true;
}

static mosched_status sort_jobs(mosched_log *log, mosched_error *error) {
    const size_t count = log->jobs.count;
    size_t sorted = 1;
    while (sorted < count && log->jobs.items[sorted - 1].submit <= log->jobs.items[sorted].submit) {
        sorted++;
    }
    if (sorted == count) {
        return MOSCHED_OK;
    }
    ms_keyed *order = malloc(2 * count * sizeof *order);
    if (!order) {
        return MS_NO_MEMORY(error);
    }
    for (size_t job = 0; job < count; job++) {
        order[job] = (ms_keyed){log->jobs.items[job].submit, job};
    }
    ms_sort_keyed(order, order + count, count);
    const bool fine = log->dependencies.count == 0 || move_dependencies(log, order);
    if (fine) {
        permute(log->jobs.items, order, count);
    }
    free(order);
    return fine ? MOSCHED_OK : MS_NO_MEMORY(error);
}

mosched_status mosched_log_finish(mosched_log *log, mosched_error *error) {
    MS_TRY(check_open(log, error));
    if (log->jobs.count == 0) {
        return MS_BAD(error, ((ms_place){log->source.file, 0}), "the log has no jobs");
    }
    MS_TRY(sort_jobs(log, error));
    MS_TRY(ms_log_finish_dependencies(log, error));
    log->finished = true;
    return MOSCHED_OK;
}

size_t mosched_log_job_count(const mosched_log *log) {
    return log->jobs.count;
}

const char *mosched_log_job_name(const mosched_log *log, size_t job) {
    return log->name_bytes.items + log->jobs.items[job].name;
}

double mosched_log_get(const mosched_log *log, size_t job, mosched_job_attribute attribute) {
    const ms_logged_job *record = &log->jobs.items[job];
    switch (attribute) {
    case MOSCHED_JOB_SUBMIT:
        return record->submit;
    case MOSCHED_JOB_RUNTIME:
        return record->runtime;
    case MOSCHED_JOB_WIDTH:
        return record->width;
    case MOSCHED_JOB_ESTIMATE:
        return isnan(record->estimate) ? record->runtime : record->estimate;
    case MOSCHED_JOB_WAIT:
        return record->wait;
    case MOSCHED_JOB_NODES:
        return record->nodes;
    case MOSCHED_JOB_WHOLE_NODES:
        return record->whole_nodes;
    case MOSCHED_JOB_BETA:
        return record->beta;
    case MOSCHED_JOB_MEMORY:
        return record->memory;
    case MOSCHED_JOB_OUTCOME:
        return record->outcome;
    }
    return NAN;
}

const char *mosched_log_label(const mosched_log *log, size_t job, mosched_job_label label) {
    const uint32_t index = log->jobs.items[job].labels[label];
    return index == MS_NO_LABEL ? NULL : ms_names_get(&log->labels[label], index);
}

ms_hash ms_log_hash_details(const mosched_log *log) {
    ms_digest digest = ms_digest_start();
    ms_digest_whole(&digest, log->keeps_overruns);
    ms_digest_real(&digest, log->dated ? log->origin : INFINITY);
    for (size_t job = 0; job < log->jobs.count; job++) {
        if (isnan(log->jobs.items[job].estimate)) {
            ms_digest_whole(&digest, job);
        }
    }
    return ms_digest_hash(&digest);
}
