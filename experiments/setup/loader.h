/* What the steps of loading share, as they turn the resolved document into choices. */
#ifndef MS_SETUP_LOADER_H
#define MS_SETUP_LOADER_H

#include "experiments/setup/experiment.h"

typedef struct ms_loader {
    const mosched_registry *registry;
    mosched_notes *notes;
    ms_experiment *experiment;
    ms_workload *first; /* if it was read while resolving, until it is added */
    size_t threads;
} ms_loader;

typedef mosched_status (*ms_add_variant)(const ms_loader *l, const ms_variant *variant,
                                         mosched_error *error);

/* Adds each variant of each entry. `list` may be NULL. */
mosched_status ms_loader_add_variants(const ms_loader *l, const ms_value *list, const char *section,
                                      ms_add_variant add, mosched_error *error);

/* platform_choices.c: the list of those that the experiment names; NULL if it names none. */
const ms_value *ms_named_platforms(const ms_experiment *e);
/* NULL unless each log gets its own of the named platforms. */
const ms_value *ms_sized_by_log(const ms_experiment *e);
/* False if each workload has platforms of its own. */
bool ms_shares_platforms(const ms_experiment *e);
mosched_status ms_loader_add_shared_platforms(const ms_loader *l, mosched_error *error);
/* For the workload that was added last. A fitted one was made for the default cluster. */
mosched_status ms_loader_add_own_platforms(const ms_loader *l, ms_workload_choice *workload,
                                           bool is_fitted, mosched_error *error);
/* Fills the experiment's `default_cluster`, unless that is done. */
mosched_status ms_loader_read_default_cluster(const ms_loader *l, mosched_error *error);

/* workload_choices.c: after the shared platforms. */
mosched_status ms_loader_add_workloads(const ms_loader *l, mosched_error *error);

#endif
