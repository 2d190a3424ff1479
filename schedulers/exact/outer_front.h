/* Points that lie ahead of the whole front. */
#ifndef MS_EXACT_OUTER_FRONT_H
#define MS_EXACT_OUTER_FRONT_H

#include "core/pareto/archive.h"
#include "schedulers/exact/relaxation.h"

/* Adds points to `front`, one of which dominates or equals each schedule within the limits. Solves
 * about `most_solves` programs. `floors` are the objectives' lower bounds. */
mosched_status ms_outer_front(ms_relaxation *relaxation, const mosched_metrics *floors,
                              size_t most_solves, ms_archive *front, mosched_error *error);

#endif
