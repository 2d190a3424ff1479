/* The game-theoretic schedulers. */
#ifndef MS_GAME_BUILTINS_H
#define MS_GAME_BUILTINS_H

#include "mosched/scheduler.h"

extern const mosched_scheduler ms_best_response, ms_bargaining, ms_nash_ga;

#endif
