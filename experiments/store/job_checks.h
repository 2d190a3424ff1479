/* What anyone's schedule of a log must keep where jobs are moldable, or wait for others. */
#ifndef MS_STORE_JOB_CHECKS_H
#define MS_STORE_JOB_CHECKS_H

#include "core/batch/replay.h"
#include "core/text/table.h"

/* Reads the column `width`, if there is one. `rows` is by the log's jobs, and has one for each that
 * the problem has. `widths` is for ms_given_jobs, and NULL if each job has its logged one.
 * MOSCHED_INVALID_SCHEDULE for a width outside the job's range, or a resized job whose `finish` is
 * sooner than its speedup allows. */
mosched_status ms_job_widths_read(const mosched_problem *problem, ms_table *table,
                                  const ms_table_row *const *rows, ms_arena *arena,
                                  const uint32_t **widths, mosched_error *error);

/* For a replay of the log's recorded starts: MOSCHED_INVALID_SCHEDULE if one of them is before the
 * job's predecessors let it be submitted. */
mosched_status ms_job_order_check(const mosched_replay *replay, const ms_table *table,
                                  const ms_table_row *const *rows, mosched_error *error);

#endif
