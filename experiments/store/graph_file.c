#include "experiments/store/graph_file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "core/base/suggest.h"
#include "workloads/writer.h"

static const ms_workload_format FORMATS[] = {
    {"native", {".yaml", ".yml"}, ms_native_write, NULL},
    {"wfformat", {".json"}, ms_wfformat_write, NULL},
    {"dot", {".dot", ".gv"}, ms_dot_write, NULL},
    {"swf", {".swf"}, NULL, ms_swf_write},
};

static bool has_extension(const ms_workload_format *format, const char *path) {
    const size_t length = strlen(path) - (ms_ends_with(path, ".gz") ? strlen(".gz") : 0);
    for (size_t i = 0; i < MS_COUNT(format->extensions) && format->extensions[i]; i++) {
        const size_t own = strlen(format->extensions[i]);
        if (length >= own &&
            ms_span_is_ignoring_case((ms_span){path + length - own, own}, format->extensions[i])) {
            return true;
        }
    }
    return false;
}

static mosched_status check_kind(const ms_workload *workload, const ms_workload_format *format,
                                 mosched_error *error) {
    if (workload->log && !format->write_log) {
        return MS_BAD(error, MS_NOWHERE, "a job log cannot be written as %s, only as swf",
                      format->name);
    }
    return workload->log || format->write_graph
               ? MOSCHED_OK
               : MS_BAD(error, MS_NOWHERE,
                        "a task graph cannot be written as %s, which holds job logs", format->name);
}

mosched_status ms_workload_format_for(const ms_workload *workload, const char *name,
                                      const char *path, const ms_workload_format **format,
                                      mosched_error *error) {
    ms_suggestion nearest = ms_suggestion_for(name ? name : "");
    *format = &FORMATS[workload->log ? MS_COUNT(FORMATS) - 1 : 0];
    for (size_t i = 0; i < MS_COUNT(FORMATS); i++) {
        if (name ? ms_equal(name, FORMATS[i].name) : has_extension(&FORMATS[i], path)) {
            *format = &FORMATS[i];
            return check_kind(workload, *format, error);
        }
        ms_suggestion_offer(&nearest, FORMATS[i].name);
    }
    return name ? MS_UNKNOWN(error, MS_NOWHERE, "output format", &nearest) : MOSCHED_OK;
}

static bool write_all(const char *path, ms_span bytes, bool compressed) {
    gzFile file = gzopen(path, compressed ? "we" : "weT");
    const bool written = file && gzfwrite(bytes.data, 1, bytes.length, file) == bytes.length;
    return file && gzclose(file) == Z_OK && written;
}

static mosched_status replace(const char *path, const char *draft, ms_span bytes,
                              mosched_error *error) {
    struct stat about;
    /* A link, a pipe or a device is written through, never replaced. */
    const bool in_place = lstat(path, &about) == 0 && !S_ISREG(about.st_mode);
    if (write_all(in_place ? path : draft, bytes, ms_ends_with(path, ".gz")) &&
        (in_place || rename(draft, path) == 0)) {
        return MOSCHED_OK;
    }
    ms_error_set(error, MOSCHED_WRITE_FAILED, MS_NOWHERE, "cannot write %.1000s: %s", path,
                 strerror(errno));
    if (!in_place) {
        unlink(draft);
    }
    return MOSCHED_WRITE_FAILED;
}

void ms_workload_write(const ms_workload *workload, const ms_workload_format *format,
                       ms_text *out) {
    if (workload->log) {
        format->write_log(workload->log, out);
    } else {
        format->write_graph(workload->graph, out);
    }
}

mosched_status ms_workload_save(const ms_workload *workload, const ms_workload_format *format,
                                const char *path, mosched_error *error) {
    ms_text text = {0};
    ms_text draft = {0};
    ms_workload_write(workload, format, &text);
    ms_text_addf(&draft, "%s.%ld.part", path, (long)getpid());
    const mosched_status status =
        text.failed || draft.failed
            ? MS_NO_MEMORY(error)
            : replace(path, ms_text_string(&draft), ms_text_span(&text), error);
    ms_text_free(&text);
    ms_text_free(&draft);
    return status;
}
