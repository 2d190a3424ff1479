/* One option's value, from its text. Zero, with a NaN `number`, is an unset one. */
#ifndef MS_MODEL_OPTION_VALUE_H
#define MS_MODEL_OPTION_VALUE_H

#include "core/model/options.h"

#define MS_UNSET_VALUE ((ms_option_value){.number = NAN})

/* The first three fill a new value. Clear it even after a failure. */
mosched_status ms_option_parse(const mosched_option *option, const char *text,
                               ms_option_value *value, mosched_error *error);
mosched_status ms_option_from_policy(const mosched_option *option, const mosched_options *policy,
                                     ms_option_value *value, mosched_error *error);
mosched_status ms_option_copy(const mosched_option *option, const ms_option_value *source,
                              ms_option_value *value, mosched_error *error);
void ms_option_clear(ms_option_value *value);
void ms_option_digest(const ms_option_value *value, ms_digest *digest);

/* The index of an option that must exist. */
mosched_status ms_option_find(const mosched_descriptor *descriptor, const char *name, size_t *index,
                              mosched_error *error);

#endif
