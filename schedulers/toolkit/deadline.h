/* Ending on time. The runner checks each schedule that a search hands in, which on a large graph
 * takes a good part of its `seconds`; so the search must stop early enough. */
#ifndef MS_TOOLKIT_DEADLINE_H
#define MS_TOOLKIT_DEADLINE_H

#include "mosched/scheduler.h"

/* Learns from one plan how long a check takes. It does nothing unless time is limited. */
mosched_status ms_run_time_check(mosched_run *run, const mosched_step *plan, mosched_error *error);
/* The most that the front can have: one, if there is a single objective. */
size_t ms_points_wanted(const mosched_run *run);
/* Holds back the time to check the points that the search has, and some of those that it is about
 * to try. */
void ms_run_hold_back(mosched_run *run, size_t points, size_t coming);

#endif
