/* fronts.csv and runs.csv. They are made from the cells, a run at a time. */
#ifndef MS_STORE_TABLES_H
#define MS_STORE_TABLES_H

#include "experiments/setup/experiment.h"
#include "experiments/store/cell.h"

/* Which run of an experiment. */
typedef struct ms_run_ref {
    const ms_case *c;
    const ms_scheduler_choice *scheduler;
    size_t repeat;
    uint64_t seed;
    ms_key key;
} ms_run_ref;

typedef struct ms_result_tables {
    ms_staged fronts, runs, traces;
    bool on_logs;
    ms_names swept_columns; /* and after them those that are only searched, for fronts.csv */
    size_t swept_count;
    ms_text text;
    size_t next_id;
} ms_result_tables;

/* Stages both files with their headers. Close the tables even after a failure. */
mosched_status ms_result_tables_open(const ms_folder *folder, const ms_experiment *experiment,
                                     ms_result_tables *tables, mosched_error *error);
/* The run's points get the ids from `next_id` on. */
mosched_status ms_result_tables_add(ms_result_tables *tables, const ms_run_ref *run,
                                    const ms_cell *cell, mosched_error *error);
/* For another table: the columns that name a run, and those of the sweeps, which end a line. */
void ms_result_tables_begin_row(ms_result_tables *tables, const ms_run_ref *run);
void ms_result_tables_end_row(ms_result_tables *tables, const ms_run_ref *run);
void ms_result_tables_end_header(ms_result_tables *tables);
/* A failure in `status` is passed on. */
mosched_status ms_result_tables_close(ms_result_tables *tables, mosched_status status,
                                      mosched_error *error);

#endif
