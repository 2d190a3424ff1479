#include "core/text/line_stream.h"
#include "core/text/words.h"
#include "workloads/reader.h"

static ms_match recognize(ms_span head, const char *path) {
    (void)path;
    while (head.length) {
        const ms_span line = ms_trimmed(ms_take_line(&head));
        if (line.length && line.data[0] != ';') {
            return ms_count_words(line) >= 18 ? MS_MATCH : MS_NO_MATCH;
        }
    }
    return MS_NO_MATCH;
}

static mosched_status read_line(void *context, const ms_line *line, mosched_error *error) {
    mosched_log *log = context;
    ms_span rest = ms_trimmed(line->text);
    ms_span words[18];
    double f[18] = {0};
    log->source.line = line->number;
    for (size_t i = 0; i < 18; i++) {
        words[i] = ms_take_word(&rest);
        (void)ms_number_parse(words[i], &f[i]);
    }
    if (words[0].length == 0 || words[0].data[0] == ';') {
        if (ms_span_is(words[1], "MaxProcs:")) {
            log->processors = (size_t)f[2];
        }
        return MOSCHED_OK;
    }
    ms_logged_job job = ms_blank_job();
    job.submit = f[1];
    job.wait = f[2] >= 0 ? f[2] : NAN;
    job.runtime = f[3];
    job.width = (uint32_t)fmax(0, f[7] > 0 ? f[7] : f[4]);
    job.estimate = f[8] > 0 ? f[8] : NAN;
    MS_TRY(ms_log_label(log, &job, MOSCHED_JOB_USER, words[11], error));
    return ms_log_append(log, words[0], &job, error);
}

static mosched_status read_swf(const ms_reading *reading, mosched_error *error) {
    return ms_stream_lines(reading->input, read_line, reading->log, error);
}

const ms_reader ms_swf_reader = {
    .descriptor = {MOSCHED_DESCRIBES(ms_reader, MOSCHED_KIND_READER), .name = "swf",
                   .summary = "job logs in the Standard Workload Format"},
    .recognize = recognize,
    .read = read_swf,
    .streams = true,
    .reads_logs = true,
};
