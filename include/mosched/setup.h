/* The built-in parts, and graphs, logs and platforms from files. The caller frees what these make.
 */
#ifndef MOSCHED_SETUP_H
#define MOSCHED_SETUP_H

#include "mosched/graph.h"
#include "mosched/log.h"
#include "mosched/platform.h"
#include "mosched/registry.h"

MOSCHED_BEGIN

/* Adds every built-in scheduler, reader, generator and platform. */
MOSCHED_API mosched_status mosched_register_builtins(mosched_registry *registry,
                                                     mosched_error *error);

/* Reads a finished graph with the registered reader that recognizes the file. */
MOSCHED_API mosched_status mosched_graph_load(const mosched_registry *registry, const char *path,
                                              mosched_notes *notes, mosched_graph **graph,
                                              mosched_error *error);
/* The same for a job log. Jobs that cannot be replayed are left out, with a warning. */
MOSCHED_API mosched_status mosched_log_load(const mosched_registry *registry, const char *path,
                                            mosched_notes *notes, mosched_log **log,
                                            mosched_error *error);

/* `name` is a path, or the name of a registered platform. */
MOSCHED_API mosched_status mosched_platform_load(const mosched_registry *registry, const char *name,
                                                 mosched_notes *notes, mosched_platform **platform,
                                                 mosched_error *error);
/* `text` is what a platform file would hold. */
MOSCHED_API mosched_status mosched_platform_parse(const char *text, mosched_notes *notes,
                                                  mosched_platform **platform,
                                                  mosched_error *error);

MOSCHED_END
#endif
