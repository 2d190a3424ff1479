/* The first half of loading an experiment: its document with nothing left implicit. Overrides are
 * applied, globs expanded, platform files read in, and labels and defaults written out. Sweeps
 * stay, except those over whole entries. Run as an experiment, the result gives the same results.
 */
#ifndef MS_SETUP_RESOLVE_H
#define MS_SETUP_RESOLVE_H

#include "experiments/setup/override.h"
#include "experiments/setup/plugins.h"
#include "workloads/reader.h"

enum { MS_EXPERIMENT_VERSION = 1 };

typedef struct ms_experiment_request {
    mosched_registry *registry; /* which gets the plugins */
    const char *path;           /* of an experiment, or of a workload that stands for one */
    const ms_override *overrides;
    size_t override_count;
    const ms_value *plugins;   /* more than the experiment names; may be NULL */
    bool without_schedulers;   /* leaves them and the plugins out, unchecked */
    bool only_markets;         /* stops before the markets and cases, and so needs no workloads */
    const char *only_workload; /* a label; NULL keeps all */
    size_t threads;            /* that loading may use; 0 is 1 */
} ms_experiment_request;

/* In the result, `workloads` and `schedulers` are lists of maps with labels. `platform` is absent,
 * or a sweep of maps with names. With `pricing`, all workloads stay, since they may bid. Their
 * paths are relative to the current folder. Adds the experiment, platform and plugin files to
 * `sources`. Some defaults depend on the kind of workload; if it has to read the first to learn
 * that, it leaves it in `first`, which the caller frees. */
mosched_status ms_experiment_resolve(const ms_experiment_request *request, ms_arena *arena,
                                     ms_value *resolved, ms_source_files *sources,
                                     ms_plugins *plugins, ms_workload *first, mosched_error *error);

/* The index of a label in a resolved list. It may lack its extension, where that is enough. */
mosched_status ms_workload_find(const ms_value *workloads, const char *label, ms_place place,
                                size_t *index, mosched_error *error);

/* Only loads the plugins. The request's path may be NULL. */
mosched_status ms_experiment_plugins(const ms_experiment_request *request, ms_arena *arena,
                                     ms_plugins *plugins, mosched_error *error);

/* Writes a resolved document as an experiment file that works from any folder, and that notices
 * when a workload has changed. */
void ms_resolved_write(const ms_value *resolved, const ms_source_files *sources, ms_text *out);

#endif
