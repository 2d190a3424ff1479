/* trace.csv: each traced run's hypervolume against its effort. A cell keeps the points themselves,
 * since the scale is shared by all the runs of a problem, and changes when one is added. */
#ifndef MS_STORE_TRACE_TABLE_H
#define MS_STORE_TRACE_TABLE_H

#include "core/pareto/directions.h"
#include "core/text/writer.h"
#include "experiments/store/tables.h"

/* Adds the front's trace, if it has one, to a cell that is being written. */
void ms_trace_write(ms_json *cell, const mosched_front *front);

bool ms_is_traced(const ms_scheduler_choice *scheduler);
bool ms_has_traces(const ms_experiment *experiment);
/* Stages trace.csv with its header, if any scheduler is traced. The tables must be open. */
mosched_status ms_trace_table_open(const ms_folder *folder, const ms_experiment *experiment,
                                   ms_result_tables *tables, mosched_error *error);
/* The frame spans the problem's fronts. */
mosched_status ms_trace_table_add(ms_result_tables *tables, const ms_run_ref *run,
                                  const ms_cell *cell, const ms_frame *frame, mosched_error *error);

#endif
