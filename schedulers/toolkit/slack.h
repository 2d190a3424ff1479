/* Slack reclamation: saving energy by lowering levels, without lengthening the schedule. */
#ifndef MS_TOOLKIT_SLACK_H
#define MS_TOOLKIT_SLACK_H

#include "mosched/evaluator.h"

/* Completes the schedule, and slows down tasks that have time to spare. Each node keeps its tasks
 * and their order. The result never takes more energy, and never misses the limits by more. */
mosched_status ms_reclaim_slack(mosched_schedule *schedule, mosched_evaluator *evaluator,
                                mosched_error *error);

#endif
