/* {sweep: [...]} in place of a value: one variant of the document for each combination. */
#ifndef MS_SETUP_SWEEP_H
#define MS_SETUP_SWEEP_H

#include "core/text/document.h"

/* The value that one sweep has in one variant. */
typedef struct ms_swept {
    const char *column; /* the dotted path to it */
    const char *text;
    const struct ms_swept *next;
} ms_swept;

typedef struct ms_variant {
    ms_value value;
    const ms_swept *swept; /* a list, in the document's order */
} ms_variant;

typedef struct ms_variants {
    ms_variant *items;
    size_t count;
} ms_variants;

/* Gives the list of a sweep's values, or NULL if `value` is no sweep. */
mosched_status ms_sweep_values(const ms_value *value, const ms_value **values,
                               mosched_error *error);

/* Refuses a {search: ...} anywhere in the value but a platform's room. */
mosched_status ms_refuse_search(const ms_value *value, mosched_error *error);

/* The first sweep changes slowest. Columns start with `path`, which may be empty. */
mosched_status ms_sweep_expand(const ms_value *value, const char *path, ms_arena *arena,
                               ms_variants *variants, mosched_error *error);

/* The same for one of a section's entries. `total` counts the section's variants, to keep them
 * within the limit. */
mosched_status ms_sweep_expand_entry(const ms_value *entry, const char *section, size_t *total,
                                     ms_arena *arena, ms_variants *variants, mosched_error *error);

/* A copy of those of `first` whose column starts with `prefix`, and then `rest`. */
const ms_swept *ms_swept_join(ms_arena *arena, const ms_swept *first, const char *prefix,
                              const ms_swept *rest);

#endif
