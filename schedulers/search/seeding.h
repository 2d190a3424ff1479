/* A first generation made by list heuristics. */
#ifndef MS_SEARCH_SEEDING_H
#define MS_SEARCH_SEEDING_H

#include "core/model/metrics.h"
#include "mosched/random.h"
#include "schedulers/toolkit/listing.h"

/* HEFT's schedule, then the one that spares each metric with a limit and each objective; NULL past
 * those. */
const mosched_step *ms_fixed_seed(ms_listing *listing, size_t index);
/* `heft` holds the metrics of HEFT's schedule, which give the weights their scale. */
ms_weights ms_random_weights(const mosched_problem *problem, const mosched_metrics *heft,
                             mosched_random *random);
/* The fixed seeds, and after them greedy schedules with random weights. */
const mosched_step *ms_seed_plan(ms_listing *listing, const mosched_metrics *heft, size_t index,
                                 mosched_random *random);

#endif
