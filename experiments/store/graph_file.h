/* Saving a graph or a log for other programs. */
#ifndef MS_STORE_GRAPH_FILE_H
#define MS_STORE_GRAPH_FILE_H

#include "workloads/reader.h"

typedef struct ms_workload_format {
    const char *name;
    const char *extensions[2];
    void (*write_graph)(const mosched_graph *graph, ms_text *out); /* one of these two is set */
    void (*write_log)(const mosched_log *log, ms_text *out);
} ms_workload_format;

/* The format of this name or, if `name` is NULL, the one that the path's extension calls for;
 * native or SWF if that is none of them. Refuses one that cannot hold the workload. */
mosched_status ms_workload_format_for(const ms_workload *workload, const char *name,
                                      const char *path, const ms_workload_format **format,
                                      mosched_error *error);
void ms_workload_write(const ms_workload *workload, const ms_workload_format *format, ms_text *out);
/* Replaces the file in one step. A path that ends in ".gz" is compressed. */
mosched_status ms_workload_save(const ms_workload *workload, const ms_workload_format *format,
                                const char *path, mosched_error *error);

#endif
