#include "workloads/readers/swf_header.h"

#include <stdlib.h>

#include "core/text/calendar.h"
#include "core/text/words.h"

/* 1985: no log with a clock of its own runs for fifteen years. */
#define EARLIEST_UNIX_TIME 4.8e8

/* The first size counts, and remarks may follow it: "1664 (72, 1368, 224)". */
static void read_size(ms_span value, size_t *size) {
    double number = 0;
    if (*size == 0 && ms_number_scan(value, 0, &number) && number >= 1 &&
        number <= MS_MAX_JOB_WIDTH) {
        *size = (size_t)number;
    }
}

static bool read_seconds(ms_span value, double *seconds) {
    double number = 0;
    const bool fine = ms_number_scan(value, 0, &number) && fabs(number) <= MS_MAX_JOB_SECONDS;
    *seconds = fine ? number : *seconds;
    return fine;
}

static void add_decoded(ms_text *out, ms_span text) {
    for (size_t i = 0; i < text.length; i++) {
        char *end = NULL;
        char digits[3] = "";
        if (text.data[i] == '%' && i + 2 < text.length) {
            memcpy(digits, text.data + i + 1, 2);
        }
        const long byte = strtol(digits, &end, 16);
        if (end == digits + 2 && byte > 0) {
            ms_text_add_char(out, (char)byte);
            i += 2;
        } else {
            ms_text_add_char(out, text.data[i]);
        }
    }
}

static ms_swf_field field_called(ms_span word) {
    for (size_t i = 0; i < MS_SWF_LABEL_COUNT; i++) {
        if (ms_span_is(word, MS_SWF_LABELS[i].word)) {
            return MS_SWF_LABELS[i].field;
        }
    }
    return ms_span_is(word, MS_SWF_JOB_WORD) ? MS_SWF_ID : MS_SWF_FIELDS;
}

/* From a number and a name. */
static mosched_status read_meaning(ms_swf_header *header, size_t table, ms_span value,
                                   mosched_error *error) {
    const ms_span number = ms_take_word(&value);
    if (ms_count_words(value) != 1 || ms_names_find(&header->numbers[table], number) != MS_NONE) {
        return MOSCHED_OK;
    }
    ms_text name = {0};
    add_decoded(&name, ms_take_word(&value));
    const size_t index = name.failed ? MS_NONE : ms_names_add(&header->names, ms_text_span(&name));
    ms_text_free(&name);
    return index != MS_NONE && MS_PUSH(header->meanings[table], (uint32_t)index) &&
                   ms_names_add(&header->numbers[table], number) != MS_NONE
               ? MOSCHED_OK
               : MS_NO_MEMORY(error);
}

static mosched_status read_name(ms_swf_header *header, ms_span value, mosched_error *error) {
    const ms_swf_field field = field_called(ms_take_word(&value));
    return field == MS_SWF_FIELDS ? MOSCHED_OK : read_meaning(header, field, value, error);
}

static bool is_cell_mark(char c) {
    return strchr(MS_SWF_CELL_MARKS, c) != NULL;
}

void ms_swf_comment_restore(ms_span comment, ms_text *restored) {
    const char *colon = memchr(comment.data, ':', comment.length);
    size_t first = 0;
    size_t end = comment.length;
    while (end && (is_cell_mark(comment.data[end - 1]) ||
                   ms_trimmed((ms_span){comment.data + end - 1, 1}).length == 0)) {
        end--;
    }
    while (first < end && is_cell_mark(comment.data[first])) {
        first++;
    }
    const bool is_split = colon && colon + 1 < comment.data + end && is_cell_mark(colon[1]);
    ms_text_truncate(restored, 0);
    ms_text_add_span(restored, (ms_span){comment.data + first, end - first});
    for (size_t i = 0; is_split && i < restored->bytes.count; i++) {
        if (is_cell_mark(restored->bytes.items[i])) {
            restored->bytes.items[i] = ' ';
        }
    }
}

mosched_status ms_swf_header_read(ms_swf_header *header, ms_span comment, mosched_error *error) {
    const char *colon = memchr(comment.data, ':', comment.length);
    if (!colon) {
        return MOSCHED_OK;
    }
    const size_t before = (size_t)(colon - comment.data);
    const ms_span key = ms_trimmed((ms_span){comment.data, before});
    const ms_span value = ms_trimmed((ms_span){colon + 1, comment.length - before - 1});
    if (ms_span_is_ignoring_case(key, "MaxProcs")) {
        read_size(value, &header->processors);
    } else if (ms_span_is_ignoring_case(key, "MaxNodes")) {
        read_size(value, &header->nodes);
    } else if (ms_span_is_ignoring_case(key, "TimeZone")) {
        read_seconds(value, &header->time_zone);
    } else if (ms_span_is_ignoring_case(key, "UnixStartTime") && !header->has_unix_start) {
        header->has_unix_start = read_seconds(value, &header->unix_start);
    } else if (ms_span_is_ignoring_case(key, "StartTime") && !header->has_local_start) {
        header->has_local_start = ms_date_parse(value, &header->local_start);
    } else if (ms_span_is(key, MS_SWF_WORKFLOW_KEY)) {
        return read_meaning(header, MS_SWF_WORKFLOWS, value, error);
    }
    return ms_span_is(key, "Name") ? read_name(header, value, error) : MOSCHED_OK;
}

static ms_span meaning_of(const ms_swf_header *header, size_t table, ms_span number,
                          ms_span otherwise) {
    const size_t index = ms_names_find(&header->numbers[table], number);
    return index == MS_NONE ? otherwise
                            : ms_names_span(&header->names, header->meanings[table].items[index]);
}

ms_span ms_swf_header_name(const ms_swf_header *header, ms_swf_field field, ms_span text) {
    return meaning_of(header, field, text, text);
}

ms_span ms_swf_header_workflow(const ms_swf_header *header, ms_span id) {
    return meaning_of(header, MS_SWF_WORKFLOWS, id, ms_span_of(""));
}

void ms_swf_header_apply(const ms_swf_header *header, mosched_log *log) {
    bool unix_times = true;
    bool nodes_suffice = true;
    for (size_t i = 0; i < log->jobs.count; i++) {
        const ms_logged_job *job = &log->jobs.items[i];
        unix_times = unix_times && (job->submit < 0 || job->submit >= EARLIEST_UNIX_TIME);
        nodes_suffice = nodes_suffice && job->width <= header->nodes;
    }
    /* A machine with one processor to a node may state only its nodes. */
    log->processors = header->processors == 0 && nodes_suffice ? header->nodes : header->processors;
    log->nodes = header->nodes;
    log->dated = header->has_local_start || header->has_unix_start || unix_times;
    log->origin =
        header->has_local_start ? header->local_start : header->unix_start + header->time_zone;
}

void ms_swf_header_free(ms_swf_header *header) {
    for (size_t table = 0; table < MS_SWF_TABLES; table++) {
        ms_names_free(&header->numbers[table]);
        free(header->meanings[table].items);
    }
    ms_names_free(&header->names);
}
