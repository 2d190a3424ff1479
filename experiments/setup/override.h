/* Changing one value of an experiment from outside its file. */
#ifndef MS_SETUP_OVERRIDE_H
#define MS_SETUP_OVERRIDE_H

#include "core/text/document.h"

typedef struct ms_override {
    const char *origin; /* what messages call it, such as "--set" */
    const char *key;    /* a dotted path */
    const char *text;   /* YAML */
    bool literal;       /* take `text` as a string instead: it is a path */
} ms_override;

/* The rest of its path, if it points into this section; else NULL. */
const char *ms_override_within(const ms_override *override, const char *section);
mosched_status ms_override_value(const ms_override *override, ms_arena *arena, ms_value *value,
                                 mosched_error *error);

/* Replaces `root` by a copy that has `value` at the dotted path. A list's item goes by its position
 * from 0, or its label, name or file. A path that starts with a key instead is set in every item,
 * as any path is in every value of a sweep. Missing maps are made. */
mosched_status ms_set_path(ms_value *root, const char *path, const ms_value *value, ms_arena *arena,
                           mosched_error *error);

/* The item of the list that the path starts with, and the rest after it; MS_NONE if there is none.
 */
size_t ms_path_item(const ms_value *list, const char *path, const char **rest);

#endif
