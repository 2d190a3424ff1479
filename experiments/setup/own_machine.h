/* Platforms that take their size from a job log: a node type's `count` or `cores` may be `log`. */
#ifndef MS_SETUP_OWN_MACHINE_H
#define MS_SETUP_OWN_MACHINE_H

#include "core/model/log.h"
#include "core/text/document.h"

#define MS_OWN_MACHINE "own-machine"

/* The platform of a log for which the experiment names none. It is still to be sized. */
mosched_status ms_own_machine(ms_arena *arena, ms_value *document, mosched_error *error);

/* The first `log` in place of a count or cores, also inside sweeps; NULL if there is none. */
const ms_value *ms_size_from_log(const ms_value *document);
/* Replaces those by numbers that give the log's processors exactly. The cores that fill no whole
 * node make one smaller node, of the type NAME-rest. The document must have no sweeps left. */
mosched_status ms_size_for_log(const mosched_log *log, ms_arena *arena, ms_value *document,
                               mosched_error *error);

#endif
