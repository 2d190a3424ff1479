/* What the steps of resolving share: the document so far, and the section that is being listed. */
#ifndef MS_SETUP_RESOLVER_H
#define MS_SETUP_RESOLVER_H

#include "experiments/setup/paths.h"
#include "experiments/setup/resolve.h"

typedef struct ms_resolver {
    const ms_experiment_request *request;
    ms_arena *arena;
    ms_source_files *sources;
    ms_plugins *plugins;
    ms_workload *first;
    ms_value root;
    MS_ARRAY(ms_value) entries; /* of the section at hand */
    MS_ARRAY(ms_labelled) labels;
    ms_paths paths;
} ms_resolver;

/* Applies the overrides that point into the section. */
mosched_status ms_resolver_override(const ms_resolver *r, const char *section, ms_value *target,
                                    mosched_error *error);
/* A section of the root as a list of maps, with its overrides. `key` is the one that a bare name
 * stands for, and `what` names an entry in messages. */
mosched_status ms_resolver_gather(ms_resolver *r, const char *section, const char *key,
                                  const char *what, ms_value *list, mosched_error *error);

/* Add each entry, label them all, and take them as a list. `path` is what an entry's label is made
 * from, unless it has one under `label_key`. */
mosched_status ms_resolver_add(ms_resolver *r, ms_value entry, const char *label_key,
                               const char *path, mosched_error *error);
mosched_status ms_resolver_label(ms_resolver *r, const char *label_key, mosched_error *error);
ms_value ms_resolver_take(ms_resolver *r, ms_place place);

/* resolve_workloads.c */
mosched_status ms_resolve_workloads(ms_resolver *r, mosched_error *error);
/* Fills `first`, unless that is a graph which has to wait for its platform. */
mosched_status ms_resolver_read_first(const ms_resolver *r, mosched_error *error);

/* resolve_platforms.c */
mosched_status ms_resolve_platforms(ms_resolver *r, mosched_error *error);

#endif
