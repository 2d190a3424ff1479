/* Overrides that point into an experiment's `schedulers`. */
#ifndef MS_SETUP_SCHEDULER_OVERRIDE_H
#define MS_SETUP_SCHEDULER_OVERRIDE_H

#include "core/text/document.h"
#include "mosched/registry.h"

/* Like ms_set_path, for a list of entries. A path that names no entry, such as "points" or
 * "power.timeout", is for all the entries that have such an option. */
mosched_status ms_schedulers_override(const mosched_registry *registry, ms_value *list,
                                      const char *path, const ms_value *value, ms_arena *arena,
                                      mosched_error *error);

#endif
