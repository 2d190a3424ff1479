/* What the reader and the writer of the Standard Workload Format agree on. */
#ifndef MS_WORKLOADS_SWF_H
#define MS_WORKLOADS_SWF_H

#include "core/model/log.h"

typedef enum ms_swf_field {
    MS_SWF_ID,
    MS_SWF_SUBMIT,
    MS_SWF_WAIT,
    MS_SWF_RUNTIME,
    MS_SWF_ALLOCATED,
    MS_SWF_CPU_TIME,
    MS_SWF_USED_MEMORY,
    MS_SWF_REQUESTED,
    MS_SWF_ESTIMATE,
    MS_SWF_MEMORY,
    MS_SWF_STATUS,
    MS_SWF_USER,
    MS_SWF_GROUP,
    MS_SWF_APPLICATION,
    MS_SWF_QUEUE,
    MS_SWF_PARTITION,
    MS_SWF_PRECEDING,
    MS_SWF_THINK_TIME,
    MS_SWF_FIELDS
} ms_swf_field;

typedef enum ms_swf_status {
    MS_SWF_UNKNOWN = -1,
    MS_SWF_FAILED,
    MS_SWF_COMPLETED,
    MS_SWF_CONTINUED, /* these three are for the parts of a job that was swapped out */
    MS_SWF_LAST_PART_COMPLETED,
    MS_SWF_LAST_PART_FAILED,
    MS_SWF_CANCELLED
} ms_swf_status;

#define MS_SWF_MEMORY_UNIT 1024.0

/* The fields that hold a number in place of a name. A header line such as "; Name: user 3 ann%20b"
 * gives the name back; that is mosched's own addition, and a comment to other programs. */
typedef struct ms_swf_label {
    const char *word;
    ms_swf_field field;
    mosched_job_label label;
} ms_swf_label;

#define MS_SWF_JOB_WORD "job"
/* What spreadsheets put between and around cells. Written names have these encoded. */
#define MS_SWF_CELL_MARKS ",;|\""

/* Two more such additions. "; Dependency: 7 3 60" gives job 7 a further predecessor, job 3, with
 * its think time. "; Workflow: 7 montage#1" makes it a task of that workflow. */
#define MS_SWF_DEPENDENCY_KEY "Dependency"
#define MS_SWF_WORKFLOW_KEY "Workflow"

/* In the order of their fields. */
static const ms_swf_label MS_SWF_LABELS[] = {
    {"user", MS_SWF_USER, MOSCHED_JOB_USER},
    {"group", MS_SWF_GROUP, MOSCHED_JOB_GROUP},
    {"application", MS_SWF_APPLICATION, MOSCHED_JOB_APPLICATION},
    {"queue", MS_SWF_QUEUE, MOSCHED_JOB_QUEUE},
    {"partition", MS_SWF_PARTITION, MOSCHED_JOB_PARTITION},
};

enum { MS_SWF_LABEL_COUNT = MS_COUNT(MS_SWF_LABELS) };

#endif
