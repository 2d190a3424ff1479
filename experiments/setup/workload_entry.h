/* One entry of `workloads`, with no sweeps left: a file to read, or a workload to generate. */
#ifndef MS_SETUP_WORKLOAD_ENTRY_H
#define MS_SETUP_WORKLOAD_ENTRY_H

#include "workloads/reader.h"

/* Paths in the entry are relative to the current folder. A generator that is given no bandwidth
 * gets `bandwidth`, unless that is NaN. */
mosched_status ms_workload_from_entry(const mosched_registry *registry, const ms_value *entry,
                                      double bandwidth, mosched_notes *notes, ms_workload *workload,
                                      mosched_error *error);

#endif
