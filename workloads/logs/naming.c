#include "workloads/logs/naming.h"

#include <stdlib.h>

typedef struct roll {
    ms_names names;
    MS_ARRAY(size_t) uses; /* of each name */
    ms_text draft;
    ms_tally repeats;
} roll;

/* Most logs count upwards, which proves the names distinct without a hash table. */
static bool names_rise(const mosched_log *log) {
    ms_span last = {"", 0};
    for (size_t i = 0; i < log->jobs.count; i++) {
        const ms_span name = ms_span_of(mosched_log_job_name(log, i));
        if (name.length < last.length ||
            (name.length == last.length && strcmp(name.data, last.data) <= 0)) {
            return false;
        }
        last = name;
    }
    return true;
}

/* Returns the name's index, or MS_NONE if memory ran out. */
static size_t count_use(roll *r, ms_span name) {
    const size_t index = ms_names_add(&r->names, name);
    if (index == MS_NONE || (index == r->uses.count && !MS_PUSH(r->uses, 0))) {
        return MS_NONE;
    }
    r->uses.items[index]++;
    return index;
}

static bool enroll(roll *r, mosched_log *log, size_t job) {
    const ms_span name = ms_span_of(mosched_log_job_name(log, job));
    const size_t index = count_use(r, name);
    if (index == MS_NONE || r->uses.items[index] == 1) {
        return index != MS_NONE;
    }
    ms_tally_add(&r->repeats, log->jobs.items[job].line, name);
    for (;; r->uses.items[index]++) {
        ms_text_truncate(&r->draft, 0);
        ms_text_addf(&r->draft, "%s#%zu", name.data, r->uses.items[index]);
        if (r->draft.failed || ms_names_find(&r->names, ms_text_span(&r->draft)) == MS_NONE) {
            break;
        }
    }
    return !r->draft.failed && count_use(r, ms_text_span(&r->draft)) != MS_NONE &&
           ms_log_rename(log, job, ms_text_span(&r->draft));
}

mosched_status ms_log_tell_names_apart(const ms_reading *reading, mosched_error *error) {
    if (names_rise(reading->log)) {
        return MOSCHED_OK;
    }
    roll r = {0};
    bool fine = true;
    for (size_t job = 0; fine && job < reading->log->jobs.count; job++) {
        fine = enroll(&r, reading->log, job);
    }
    ms_names_free(&r.names);
    ms_text_free(&r.draft);
    free(r.uses.items);
    return fine ? ms_tally_report(reading, &r.repeats, "job", "with the id of an earlier one",
                                  "each run is replayed, with '#2', '#3' and so on added", error)
                : MS_NO_MEMORY(error);
}

static bool renumber(mosched_log *log, size_t label) {
    ms_names used = {0};
    uint32_t *numbers =
        calloc(ms_names_count(&log->labels[label]) + 1, sizeof *numbers); /* from 1 */
    bool fine = numbers != NULL;
    for (size_t i = 0; fine && i < log->jobs.count; i++) {
        uint32_t *own = &log->jobs.items[i].labels[label];
        if (*own == MS_NO_LABEL) {
            continue;
        }
        if (!numbers[*own]) {
            fine = ms_names_add(&used, ms_names_span(&log->labels[label], *own)) != MS_NONE;
            numbers[*own] = (uint32_t)ms_names_count(&used);
        }
        *own = numbers[*own] - 1;
    }
    free(numbers);
    ms_names_free(&log->labels[label]);
    log->labels[label] = used;
    return fine;
}

mosched_status ms_log_drop_unused_labels(mosched_log *log, mosched_error *error) {
    for (size_t label = 0; label < MS_JOB_LABELS; label++) {
        if (ms_names_count(&log->labels[label]) && !renumber(log, label)) {
            return MS_NO_MEMORY(error);
        }
    }
    return MOSCHED_OK;
}
