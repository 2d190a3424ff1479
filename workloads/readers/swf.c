/* The Standard Workload Format of the Parallel Workloads Archive: comments after ';', then 18
 * numbers for each job, with -1 where one is unknown. */
#include <stdlib.h>

#include "core/text/line_stream.h"
#include "core/text/words.h"
#include "workloads/readers/swf_dependencies.h"
#include "workloads/readers/swf_header.h"
#include "workloads/readers/swf_parts.h"

/* The Alea simulator adds the processors used, in braces, and the queue's name. */
enum { ALEA_PROCESSORS = MS_SWF_FIELDS, ALEA_QUEUE, MOST_FIELDS };
enum { FEWEST_FIELDS = MS_SWF_ALLOCATED + 1, MOST_TITLE_LINES = 5, LONGEST_NUMBER = 40 };

typedef struct row {
    ms_span fields[MOST_FIELDS];
    size_t count;
} row;

typedef struct parser {
    const ms_reading *reading;
    ms_swf_header header;
    ms_swf_dependencies dependencies;
    size_t field_count; /* that the first row had, up to 18 */
    MS_ARRAY(ms_swf_status) statuses;
    double highest_id;
    bool ids_fall, has_parts;
    ms_text comment; /* the one at hand */
    ms_tally text_lines;
} parser;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static ms_span unquoted(ms_span text) {
    const bool quoted =
        text.length >= 2 && text.data[0] == '"' && text.data[text.length - 1] == '"';
    return quoted ? (ms_span){text.data + 1, text.length - 2} : text;
}

/* A spreadsheet puts one of these in place of the blanks; it shows right after the job's number. */
static const char *separator_of(ms_span line) {
    size_t at = 0;
    while (at < line.length && (is_digit(line.data[at]) || line.data[at] == '"' ||
                                line.data[at] == ' ' || line.data[at] == '\t')) {
        if (at && is_digit(line.data[at]) && line.data[at - 1] <= ' ' && line.data[0] > ' ') {
            return NULL;
        }
        at++;
    }
    return at < line.length && line.data[at] ? strchr(",;|", line.data[at]) : NULL;
}

static row split(ms_span line) {
    const char *separator = separator_of(line);
    row r = {.count = 0};
    while (line.length && r.count < MOST_FIELDS) {
        ms_span field = {0};
        if (separator) {
            const char *end = memchr(line.data, *separator, line.length);
            const size_t length = end ? (size_t)(end - line.data) : line.length;
            const size_t taken = length + (end != NULL);
            field = ms_trimmed((ms_span){line.data, length});
            line = (ms_span){line.data + taken, line.length - taken};
        } else {
            field = ms_take_word(&line);
            if (field.length == 0 || field.data[0] == ';') {
                break;
            }
        }
        r.fields[r.count++] = unquoted(field);
    }
    return r;
}

/* A comma before three digits could as well group thousands, and is refused. */
static bool parse_with_comma(ms_span text, double *number) {
    char copy[LONGEST_NUMBER];
    const char *comma = memchr(text.data, ',', text.length);
    if (!comma || text.length > sizeof copy || text.data + text.length - comma == 4) {
        return false;
    }
    memcpy(copy, text.data, text.length);
    copy[comma - text.data] = '.';
    return ms_number_parse((ms_span){copy, text.length}, number);
}

/* Nearly every field is a short whole number. An empty one is unknown. */
static bool parse_field(ms_span text, double *number) {
    if (text.length == 0) {
        *number = -1;
        return true;
    }
    const bool negative = text.data[0] == '-';
    int64_t whole = 0;
    size_t at = negative;
    for (; at < text.length && at < 15 && is_digit(text.data[at]); at++) {
        whole = 10 * whole + (text.data[at] - '0');
    }
    *number = (double)(negative ? -whole : whole);
    return (at == text.length && at > negative) || ms_number_parse(text, number) ||
           parse_with_comma(text, number);
}

static size_t leading_numbers(const row *r, bool *has_unknown) {
    size_t count = 0;
    double number = 0;
    while (count < r->count && parse_field(r->fields[count], &number)) {
        *has_unknown = *has_unknown || (number == -1 && r->fields[count].length);
        count++;
    }
    return count;
}

/* Cuts the blanks off a line, and the mark off a comment. Returns whether it is one. */
static bool take_comment_mark(ms_span *line) {
    ms_span rest = *line;
    const char *start = ms_take_word(&rest).data;
    *line = (ms_span){start, line->length - (size_t)(start - line->data)};
    const size_t quote = line->length > 1 && start[0] == '"';
    const bool comment = line->length && (start[quote] == ';' || start[quote] == '#');
    if (comment) {
        *line = (ms_span){start + quote + 1, line->length - quote - 1};
    }
    return comment;
}

static bool starts_with_number(ms_span line) {
    const size_t at = line.length > 1 && (line.data[0] == '"' || line.data[0] == '-');
    return line.length && is_digit(line.data[at]);
}

/* A bare table of numbers could be a cost matrix, so it takes some further sign. */
static ms_match recognize(ms_span head, const char *path) {
    bool declared = ms_span_mentions(ms_span_of(path), ".swf");
    for (size_t titles = 0; head.length && titles <= MOST_TITLE_LINES;) {
        ms_span line = ms_take_line(&head);
        if (take_comment_mark(&line)) {
            declared = declared || ms_span_mentions(line, "maxprocs") ||
                       (line.data[-1] == ';' && memchr(line.data, ':', line.length));
        } else if (starts_with_number(line)) {
            const row r = split(line);
            bool has_unknown = false;
            const size_t numbers = leading_numbers(&r, &has_unknown);
            if (numbers >= FEWEST_FIELDS &&
                (declared || (r.count >= MS_SWF_FIELDS && has_unknown))) {
                return MS_MATCH;
            }
            declared = declared || (numbers == MS_SWF_FIELDS && !titles && !separator_of(line));
            break;
        } else {
            titles += line.length != 0;
        }
    }
    return declared ? MS_WEAK_MATCH : MS_NO_MATCH;
}

/* The fields that are used as numbers; the others stay -1. */
static mosched_status read_numbers(const row *r, ms_place place, double numbers[MS_SWF_FIELDS],
                                   mosched_error *error) {
    static const struct {
        const char *name;
        double most;
    } rules[MS_SWF_FIELDS] = {
        [MS_SWF_ID] = {"job's number", INFINITY},
        [MS_SWF_SUBMIT] = {"submit time", MS_MAX_JOB_SECONDS},
        [MS_SWF_WAIT] = {"wait", MS_MAX_JOB_SECONDS},
        [MS_SWF_RUNTIME] = {"runtime", MS_MAX_JOB_SECONDS},
        [MS_SWF_ALLOCATED] = {"number of processors", MS_MAX_JOB_WIDTH},
        [MS_SWF_REQUESTED] = {"requested number of processors", MS_MAX_JOB_WIDTH},
        [MS_SWF_ESTIMATE] = {"requested time", MS_MAX_JOB_SECONDS},
        [MS_SWF_MEMORY] = {"requested memory", 1e20},
        [MS_SWF_STATUS] = {"status", INFINITY},
    };
    for (size_t i = 0; i < MS_SWF_FIELDS; i++) {
        numbers[i] = -1;
        if (i >= r->count || !rules[i].name) {
            continue;
        }
        /* An id such as 12_3 is only a name. */
        if (!parse_field(r->fields[i], &numbers[i]) && i != MS_SWF_ID) {
            return MS_BAD(error, place, "field %zu, the %s, must be a plain number, not '%.*s'",
                          i + 1, rules[i].name, MS_SHOW(r->fields[i]));
        }
        if (numbers[i] > rules[i].most) {
            return MS_BAD(error, place, "field %zu, the %s, is %.*s, past the limit of %s", i + 1,
                          rules[i].name, MS_SHOW(r->fields[i]), ms_exact(rules[i].most).text);
        }
    }
    return MOSCHED_OK;
}

/* Any other number is an exit code. */
static ms_swf_status status_of(double number) {
    return number < 0                  ? MS_SWF_UNKNOWN
           : number > MS_SWF_CANCELLED ? MS_SWF_FAILED
                                       : (ms_swf_status)number;
}

static ms_logged_job job_from(const double numbers[MS_SWF_FIELDS]) {
    const ms_swf_status status = status_of(numbers[MS_SWF_STATUS]);
    const double width =
        numbers[numbers[MS_SWF_REQUESTED] > 0 ? MS_SWF_REQUESTED : MS_SWF_ALLOCATED];
    ms_logged_job job = ms_blank_job();
    job.submit = numbers[MS_SWF_SUBMIT];
    job.runtime = numbers[MS_SWF_RUNTIME];
    job.width = width > 0 ? (uint32_t)ceil(width) : 0;
    job.wait = numbers[MS_SWF_WAIT] >= 0 ? numbers[MS_SWF_WAIT] : NAN;
    job.estimate = numbers[MS_SWF_ESTIMATE] > 0 ? numbers[MS_SWF_ESTIMATE] : NAN;
    job.memory = numbers[MS_SWF_MEMORY] > 0 ? numbers[MS_SWF_MEMORY] * MS_SWF_MEMORY_UNIT : NAN;
    job.outcome = status == MS_SWF_UNKNOWN     ? MOSCHED_JOB_UNKNOWN
                  : status == MS_SWF_COMPLETED ? MOSCHED_JOB_COMPLETED
                  : status == MS_SWF_CANCELLED ? MOSCHED_JOB_CANCELLED
                                               : MOSCHED_JOB_FAILED;
    return job;
}

static bool is_from_alea(const row *r) {
    return r->count > ALEA_PROCESSORS && r->fields[ALEA_PROCESSORS].length &&
           r->fields[ALEA_PROCESSORS].data[0] == '{';
}

static mosched_status read_labels(const parser *p, const row *r, ms_logged_job *job,
                                  mosched_error *error) {
    for (size_t i = 0; i < MS_SWF_LABEL_COUNT && MS_SWF_LABELS[i].field < r->count; i++) {
        const ms_swf_field field = MS_SWF_LABELS[i].field;
        if (r->fields[field].length && r->fields[field].data[0] != '-') {
            MS_TRY(ms_log_label(p->reading->log, job, MS_SWF_LABELS[i].label,
                                ms_swf_header_name(&p->header, field, r->fields[field]), error));
        }
    }
    if (ms_names_count(&p->header.numbers[MS_SWF_WORKFLOWS])) {
        MS_TRY(ms_log_label(p->reading->log, job, MOSCHED_JOB_WORKFLOW,
                            ms_swf_header_workflow(&p->header, r->fields[MS_SWF_ID]), error));
    }
    if (r->count <= ALEA_QUEUE || !is_from_alea(r)) {
        return MOSCHED_OK;
    }
    job->memory /= MS_SWF_MEMORY_UNIT * fmax(job->width, 1); /* Alea gives the whole job's bytes */
    return ms_log_label(p->reading->log, job, MOSCHED_JOB_QUEUE, r->fields[ALEA_QUEUE], error);
}

/* `job` is empty in the job's own row. An unknown think time is none. */
static mosched_status add_dependency(parser *p, ms_span job, ms_span predecessor, ms_span think,
                                     mosched_error *error) {
    const mosched_log *log = p->reading->log;
    double seconds = 0;
    if (!parse_field(think, &seconds) || !(seconds <= MS_MAX_JOB_SECONDS)) {
        return MS_BAD(
            error, log->source, "%sthe think time must be a plain number up to %s, not '%.*s'",
            job.length ? "" : "in field 18, ", ms_exact(MS_MAX_JOB_SECONDS).text, MS_SHOW(think));
    }
    return ms_swf_dependencies_add(&p->dependencies, log, job,
                                   ms_swf_header_name(&p->header, MS_SWF_ID, predecessor),
                                   seconds > 0 ? seconds : 0, error);
}

/* A column with gaps becomes one of decimals in some programs, while the ids stay whole. */
static ms_span written_like(ms_span reference, ms_span id) {
    const char *point = memchr(reference.data, '.', reference.length);
    size_t end = reference.length;
    while (point && reference.data[end - 1] == '0') {
        end--;
    }
    const bool is_whole = point && reference.data + end - 1 == point;
    return is_whole && !memchr(id.data, '.', id.length) ? (ms_span){reference.data, end - 1}
                                                        : reference;
}

/* Alea has other things in these two fields. */
static mosched_status read_predecessor(parser *p, const row *r, mosched_error *error) {
    const ms_span text = r->fields[MS_SWF_PRECEDING];
    if (text.length == 0 || text.data[0] == '-' || is_from_alea(r) ||
        p->reading->ignores_dependencies) {
        return MOSCHED_OK;
    }
    return add_dependency(p, ms_span_of(""), written_like(text, r->fields[MS_SWF_ID]),
                          r->fields[MS_SWF_THINK_TIME], error);
}

static mosched_status read_comment(parser *p, ms_span saved, mosched_error *error) {
    ms_swf_comment_restore(saved, &p->comment);
    MS_TRY(ms_text_check(&p->comment, error));
    const ms_span text = ms_text_span(&p->comment);
    ms_span words = text;
    if (!ms_span_is(ms_take_word(&words), MS_SWF_DEPENDENCY_KEY ":") || ms_count_words(words) < 2 ||
        ms_count_words(words) > 3 || !ms_all_numbers(words, false)) {
        return ms_swf_header_read(&p->header, text, error);
    }
    const ms_span job = ms_swf_header_name(&p->header, MS_SWF_ID, ms_take_word(&words));
    const ms_span predecessor = ms_take_word(&words);
    return p->reading->ignores_dependencies
               ? MOSCHED_OK
               : add_dependency(p, job, predecessor, ms_take_word(&words), error);
}

static mosched_status check_length(parser *p, const row *r, bool unended, mosched_error *error) {
    if (p->field_count == 0) {
        p->field_count = r->count < FEWEST_FIELDS || r->count > MS_SWF_FIELDS || unended
                             ? MS_SWF_FIELDS
                             : r->count;
    }
    return r->count >= p->field_count
               ? MOSCHED_OK
               : MS_BAD(error, p->reading->log->source, "%sthis job has %zu of its %zu fields",
                        unended ? "the file is cut off: " : "", r->count, p->field_count);
}

static mosched_status read_job(parser *p, const row *r, mosched_error *error) {
    mosched_log *log = p->reading->log;
    double numbers[MS_SWF_FIELDS];
    MS_TRY(read_numbers(r, log->source, numbers, error));
    ms_logged_job job = job_from(numbers);
    const ms_swf_status status = status_of(numbers[MS_SWF_STATUS]);
    p->has_parts = p->has_parts || ms_swf_is_part(status) || job.submit < 0;
    p->ids_fall = p->ids_fall || numbers[MS_SWF_ID] <= p->highest_id;
    p->highest_id = numbers[MS_SWF_ID];
    MS_TRY(read_labels(p, r, &job, error));
    MS_TRY(read_predecessor(p, r, error));
    MS_TRY(ms_log_append(log, ms_swf_header_name(&p->header, MS_SWF_ID, r->fields[MS_SWF_ID]), &job,
                         error));
    return MS_PUSH(p->statuses, status) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

static bool is_empty_row(ms_span text) {
    size_t at = 0;
    while (at < text.length && strchr(",| \t\"\x1A", text.data[at])) {
        at++;
    }
    return at == text.length;
}

static mosched_status read_line(void *context, const ms_line *line, mosched_error *error) {
    parser *p = context;
    ms_span text = line->text;
    p->reading->log->source.line = line->number;
    if (take_comment_mark(&text)) {
        return read_comment(p, text, error);
    }
    const row r = split(text);
    double submit = 0;
    if (starts_with_number(text) || (r.count >= MS_SWF_FIELDS && r.fields[MS_SWF_SUBMIT].length &&
                                     parse_field(r.fields[MS_SWF_SUBMIT], &submit))) {
        MS_TRY(check_length(p, &r, line->unended, error));
        return read_job(p, &r, error);
    }
    if (!is_empty_row(text)) {
        ms_tally_add(&p->text_lines, line->number, text);
    }
    return MOSCHED_OK;
}

static mosched_status parse(parser *p, mosched_error *error) {
    const ms_reading *reading = p->reading;
    MS_TRY(ms_stream_lines(reading->input, read_line, p, error));
    MS_TRY(ms_tally_report(reading, &p->text_lines, "line", "with no job and no ';'", "left out",
                           error));
    if (p->has_parts && p->ids_fall) {
        MS_TRY(ms_swf_join_parts(reading, p->statuses.items, error));
    }
    ms_swf_header_apply(&p->header, reading->log);
    return ms_swf_dependencies_apply(&p->dependencies, reading, error);
}

static mosched_status read_swf(const ms_reading *reading, mosched_error *error) {
    parser p = {.reading = reading, .highest_id = -INFINITY};
    const mosched_status status = parse(&p, error);
    ms_swf_header_free(&p.header);
    ms_swf_dependencies_free(&p.dependencies);
    ms_text_free(&p.comment);
    free(p.statuses.items);
    return status;
}

const ms_reader ms_swf_reader = {
    .descriptor = {MOSCHED_DESCRIBES(ms_reader, MOSCHED_KIND_READER), .name = "swf",
                   .summary = "a job log in the Standard Workload Format"},
    .recognize = recognize,
    .read = read_swf,
    .streams = true,
    .reads_logs = true,
};
