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

#endif
