/* Plans for the task game to start from. Here a task pays for all the lateness of the chains that
 * it is on, whoever else causes it too: where several chains are late, no task would move
 * otherwise. */
#ifndef MS_OPTIMIZERS_OPENING_H
#define MS_OPTIMIZERS_OPENING_H

#include "game/optimizers/bills.h"

/* The tasks enter an empty platform by upward rank. */
void ms_open_afresh(ms_bills *bills, const ms_tariff *tariff, mosched_random *random,
                    mosched_step *plan);
/* Some of a plan's tasks move. */
void ms_open_from(ms_bills *bills, const ms_tariff *tariff, mosched_random *random,
                  mosched_step *plan);

#endif
