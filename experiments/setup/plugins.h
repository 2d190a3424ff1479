/* An experiment's plugins. One that cannot be loaded does not stop the others' runs: the schedulers
 * that are then unknown get stand-ins, whose runs fail. */
#ifndef MS_SETUP_PLUGINS_H
#define MS_SETUP_PLUGINS_H

#include "core/text/document.h"
#include "experiments/setup/sources.h"
#include "mosched/registry.h"

typedef struct ms_plugin_part {
    const mosched_descriptor *descriptor; /* of a scheduler or a power policy */
    ms_hash hash;                         /* of its plugin's file */
} ms_plugin_part;

typedef struct ms_plugins {
    mosched_registry *registry;
    mosched_notes *notes; /* may be NULL */
    MS_ARRAY(ms_plugin_part) parts;
    MS_ARRAY(const char *) failures; /* the messages */
} ms_plugins;

/* Loads what a path, a glob or a list of them names, and adds the absolute paths to `list`. */
mosched_status ms_plugins_load(ms_plugins *plugins, const ms_value *given, ms_arena *arena,
                               ms_source_files *sources, ms_value *list, mosched_error *error);
void ms_plugins_free(ms_plugins *plugins);

/* A stand-in lives in the arena. */
mosched_status ms_plugins_find_scheduler(const ms_plugins *plugins, const ms_value *name,
                                         ms_arena *arena, const mosched_descriptor **scheduler,
                                         mosched_error *error);
bool ms_is_stand_in(const mosched_descriptor *scheduler);
/* Why its runs fail. */
const char *ms_stand_in_failure(const mosched_descriptor *stand_in);
/* NULL for what is built in. */
const ms_hash *ms_plugins_hash_of(const ms_plugins *plugins, const mosched_descriptor *descriptor);

#endif
