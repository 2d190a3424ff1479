/* Options that are searched. Each is a decision, and a gene from 0 to 1 settles it. */
#ifndef MS_MODEL_DECISIONS_H
#define MS_MODEL_DECISIONS_H

#include "core/base/names.h"
#include "core/model/options.h"

/* Those of every policy that might be chosen count. */
size_t ms_decision_count(const mosched_options *options);
/* Fills, for each decision, how many values it has; 0 for a range of real numbers. */
void ms_decision_sizes(const mosched_options *options, size_t *sizes);
/* Makes options in which nothing is searched. Free them even after a failure. */
mosched_status ms_decide(const mosched_options *options, const double *genes,
                         mosched_options **chosen, mosched_error *error);

/* Adds each decision's path, such as "power" or "power.timeout". False if memory ran out. */
bool ms_decision_paths(const mosched_options *options, ms_names *paths);
/* ms_option_text at such a path; NULL also if the chosen policy has no such option. */
const char *ms_option_text_at(const mosched_options *chosen, const char *path, ms_digits *buffer);

#endif
