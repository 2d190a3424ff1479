/* Streams a JSON file against a table of the keys that matter, and skips the rest. */
#ifndef MS_TEXT_JSON_WALK_H
#define MS_TEXT_JSON_WALK_H

#include "core/base/quantity.h"
#include "core/text/events.h"

/* One key of an object, or the items of a list. */
typedef struct ms_json_rule {
    const char *key;    /* NULL, with a role, for any key or item; all zero ends a table */
    int role;           /* the caller's own name for the value; not 0 */
    ms_event_kind kind; /* MS_EVENT_BARE stands for any scalar; with `inside`, for a list too */
    const struct ms_json_rule *inside; /* the table for a map or list; at most 32 rules */
} ms_json_rule;

/* `event` is a scalar, or the start or end of a map or list; `key` is that of the value, if it has
 * one and a rule without a key matched it. A null counts as absent. */
typedef mosched_status (*ms_json_visit)(void *context, const ms_json_rule *rule, ms_span key,
                                        const ms_event *event, mosched_error *error);

/* Refuses a value of the wrong kind, and a key given twice. */
mosched_status ms_json_walk(ms_input *input, const ms_json_rule *root, ms_json_visit visit,
                            void *context, mosched_error *error);

/* Reads a scalar as a number with no unit. `name` says in messages what it is. */
mosched_status ms_json_read_number(const char *name, const ms_event *event, ms_quantity quantity,
                                   double *number, mosched_error *error);

#endif
