#include "workloads/swf.h"

#include "workloads/writer.h"

/* Only such a name can stand in a field as it is. */
static bool is_plain_number(const char *name) {
    const size_t digits = strspn(name, "0123456789");
    return !name[digits] && digits < 16;
}

/* Whatever could end the word, the cell or the line is written as %XX. */
static void end_line_with(const char *name, ms_text *out) {
    for (const char *at = name; *at; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (byte <= ' ' || byte == '%' || byte >= 0x7F || strchr(MS_SWF_CELL_MARKS, byte)) {
            ms_text_addf(out, "%%%02X", byte);
        } else {
            ms_text_add_char(out, *at);
        }
    }
    ms_text_add_char(out, '\n');
}

static void write_name(const char *kind, size_t number, const char *name, ms_text *out) {
    ms_text_addf(out, "; Name: %s %zu ", kind, number);
    end_line_with(name, out);
}

/* These two return whether the names gave way to numbers from 1. */
static bool write_label_names(const mosched_log *log, const ms_swf_label *kind, ms_text *out) {
    const ms_names *names = &log->labels[kind->label];
    bool numbered = false;
    for (size_t i = 0; i < ms_names_count(names); i++) {
        numbered = numbered || !is_plain_number(ms_names_get(names, i));
    }
    for (size_t i = 0; numbered && i < ms_names_count(names); i++) {
        write_name(kind->word, i + 1, ms_names_get(names, i), out);
    }
    return numbered;
}

static bool write_job_names(const mosched_log *log, ms_text *out) {
    bool numbered = false;
    for (size_t job = 0; job < log->jobs.count; job++) {
        numbered = numbered || !is_plain_number(mosched_log_job_name(log, job));
    }
    for (size_t job = 0; numbered && job < log->jobs.count; job++) {
        write_name(MS_SWF_JOB_WORD, job + 1, mosched_log_job_name(log, job), out);
    }
    return numbered;
}

static void write_header(const mosched_log *log, ms_text *out) {
    ms_text_addf(out, "; Version: 2.2\n; Conversion: mosched\n; MaxJobs: %zu\n; MaxRecords: %zu\n",
                 log->jobs.count, log->jobs.count);
    if (log->dated) {
        ms_text_addf(out, "; UnixStartTime: %s\n; TimeZone: 0\n", ms_exact(log->origin).text);
    }
    if (log->nodes) {
        ms_text_addf(out, "; MaxNodes: %zu\n", log->nodes);
    }
    if (log->processors) {
        ms_text_addf(out, "; MaxProcs: %zu\n", log->processors);
    }
}

/* Whole numbers skip printf, which would take most of the time. */
static void write_field(double number, ms_text *out) {
    if (isnan(number) || number < 0) {
        ms_text_add(out, "-1 ");
    } else if (number != floor(number) || number > MS_LARGEST_WHOLE) {
        ms_text_addf(out, "%s ", ms_exact(number).text);
    } else {
        char digits[20];
        size_t at = sizeof digits;
        uint64_t rest = (uint64_t)number;
        digits[--at] = ' ';
        do {
            digits[--at] = (char)('0' + rest % 10);
            rest /= 10;
        } while (rest);
        ms_text_add_span(out, (ms_span){digits + at, sizeof digits - at});
    }
}

static void write_reference(const char *name, size_t index, bool numbered, ms_text *out) {
    if (name && !numbered) {
        ms_text_add(out, name);
        ms_text_add_char(out, ' ');
    } else {
        write_field(name ? (double)index + 1 : NAN, out);
    }
}

static void write_numbers(const ms_logged_job *job, ms_text *out) {
    static const ms_swf_status statuses[] = {
        [MOSCHED_JOB_UNKNOWN] = MS_SWF_UNKNOWN,  [MOSCHED_JOB_COMPLETED] = MS_SWF_COMPLETED,
        [MOSCHED_JOB_FAILED] = MS_SWF_FAILED,    [MOSCHED_JOB_CANCELLED] = MS_SWF_CANCELLED,
        [MOSCHED_JOB_TIMED_OUT] = MS_SWF_FAILED,
    };
    const double numbers[] = {
        [MS_SWF_SUBMIT] = job->submit,
        [MS_SWF_WAIT] = job->wait,
        [MS_SWF_RUNTIME] = job->runtime,
        [MS_SWF_ALLOCATED] = job->width,
        [MS_SWF_CPU_TIME] = NAN,
        [MS_SWF_USED_MEMORY] = NAN,
        [MS_SWF_REQUESTED] = job->width,
        [MS_SWF_ESTIMATE] = job->estimate,
        [MS_SWF_MEMORY] = job->memory / MS_SWF_MEMORY_UNIT,
        [MS_SWF_STATUS] = statuses[job->outcome],
    };
    for (size_t field = MS_SWF_SUBMIT; field < MS_COUNT(numbers); field++) {
        write_field(numbers[field], out);
    }
}

static void write_id(const mosched_log *log, size_t job, bool numbered, ms_text *out) {
    write_reference(mosched_log_job_name(log, job), job, numbered, out);
}

static void end_line_with_dependency(const mosched_log *log, const mosched_dependency *dependency,
                                     bool numbered, ms_text *out) {
    write_id(log, dependency->predecessor, numbered, out);
    ms_text_addf(out, "%s\n", ms_exact(dependency->think_time).text);
}

/* A row has room for one predecessor, and for no workflow. */
static void write_additions(const mosched_log *log, bool numbered, ms_text *out) {
    for (size_t job = 0; job < log->jobs.count; job++) {
        if (ms_is_workflow_task(log, job)) {
            ms_text_add(out, "; " MS_SWF_WORKFLOW_KEY ": ");
            write_id(log, job, numbered, out);
            end_line_with(mosched_log_label(log, job, MOSCHED_JOB_WORKFLOW), out);
        }
    }
    for (size_t i = 1; i < log->dependencies.count; i++) {
        const mosched_dependency *dependency = &log->dependencies.items[i];
        if (dependency->job == dependency[-1].job) {
            ms_text_add(out, "; " MS_SWF_DEPENDENCY_KEY ": ");
            write_id(log, dependency->job, numbered, out);
            end_line_with_dependency(log, dependency, numbered, out);
        }
    }
}

void ms_swf_write(const mosched_log *log, ms_text *out) {
    bool numbered[MS_SWF_LABEL_COUNT];
    write_header(log, out);
    for (size_t i = 0; i < MS_SWF_LABEL_COUNT; i++) {
        numbered[i] = write_label_names(log, &MS_SWF_LABELS[i], out);
    }
    const bool jobs_numbered = write_job_names(log, out);
    write_additions(log, jobs_numbered, out);
    for (size_t job = 0; job < log->jobs.count; job++) {
        const mosched_dependency *first = NULL;
        write_id(log, job, jobs_numbered, out);
        write_numbers(&log->jobs.items[job], out);
        for (size_t i = 0; i < MS_SWF_LABEL_COUNT; i++) {
            const mosched_job_label label = MS_SWF_LABELS[i].label;
            write_reference(mosched_log_label(log, job, label), log->jobs.items[job].labels[label],
                            numbered[i], out);
        }
        if (mosched_log_dependencies(log, job, &first)) {
            end_line_with_dependency(log, first, jobs_numbered, out);
        } else {
            ms_text_add(out, "-1 -1\n");
        }
    }
}
