/* A descriptor's options, from a map of a document. */
#ifndef MS_SETUP_OPTIONS_MAP_H
#define MS_SETUP_OPTIONS_MAP_H

#include "core/text/document.h"
#include "mosched/descriptor.h"

/* Makes a descriptor's options from a map's keys, but for the `others`. Free the options even after
 * a failure. */
mosched_status ms_options_from_map(const mosched_descriptor *descriptor, const ms_value *map,
                                   const char *const *others, mosched_options **options,
                                   mosched_error *error);

/* The option that a map's item is for; an error with a suggestion if there is none. */
mosched_status ms_option_named(const mosched_descriptor *descriptor, const ms_value *item,
                               const mosched_option **option, mosched_error *error);

typedef mosched_status (*ms_option_setter)(mosched_options *options, const char *name,
                                           const char *text, mosched_error *error);

/* Hands the value to `set` as text. */
mosched_status ms_option_give(ms_option_setter set, mosched_options *options,
                              const mosched_option *option, const ms_value *value,
                              mosched_error *error);

#endif
