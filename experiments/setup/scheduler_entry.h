/* One item of an experiment's `schedulers`: a map of a name, a label and options. */
#ifndef MS_SETUP_SCHEDULER_ENTRY_H
#define MS_SETUP_SCHEDULER_ENTRY_H

#include "experiments/setup/plugins.h"

/* Checks the name, and writes the defaults out. */
mosched_status ms_scheduler_entry_resolve(const ms_plugins *plugins, ms_value *entry,
                                          ms_arena *arena, mosched_error *error);
/* For an entry that is resolved and has no sweeps. Its paths come out relative to the current
 * folder. Free the options even after a failure. */
mosched_status ms_scheduler_entry_options(const ms_plugins *plugins, const ms_value *entry,
                                          ms_arena *arena, mosched_options **options,
                                          mosched_error *error);
/* The resolved entries with absolute paths, so that they work from any folder. */
ms_value ms_scheduler_entries_pinned(const ms_plugins *plugins, const ms_value *entries,
                                     ms_arena *arena);

#endif
