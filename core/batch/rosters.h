/* The jobs that wait, and those that hold nodes, each in their order. */
#ifndef MS_BATCH_ROSTERS_H
#define MS_BATCH_ROSTERS_H

#include "core/base/memory.h"
#include "core/model/order.h"

typedef enum ms_job_stage {
    MS_JOB_WAITING, /* or yet to arrive */
    MS_JOB_HOLDING,
    MS_JOB_RUNNING,
    MS_JOB_ENDED
} ms_job_stage;

/* Start with {.jobs, .order}, and room for all jobs. */
typedef struct ms_queue {
    mosched_waiting_job *jobs; /* moves along as its first ones leave */
    size_t count;
    ms_order order;
} ms_queue;

void ms_queue_add(ms_queue *queue, mosched_waiting_job job);
/* Drops the `count` jobs that no longer wait. `stages` holds an ms_job_stage for each job. */
void ms_queue_drop_started(ms_queue *queue, const uint8_t *stages, size_t count);

/* Start with {.jobs}, and room for as many as can hold nodes at once. The last to end is first. */
typedef struct ms_roster {
    mosched_running_job *jobs;
    size_t count;
} ms_roster;

void ms_roster_add(ms_roster *roster, mosched_running_job job);
/* It must be there. */
mosched_running_job ms_roster_remove(ms_roster *roster, size_t job);

#endif
