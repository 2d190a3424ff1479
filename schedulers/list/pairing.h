/* List scheduling that picks the task and its node together: at each step every ready task offers
 * its best node, at the top level and without insertion, and the most urgent offer is taken.
 *
 * Placing a task only makes one node worse, so only offers that name that node are made again. With
 * w tasks ready at a time it takes O(v w) at best, and O(v w p + e w) at worst. */
#ifndef MS_LIST_PAIRING_H
#define MS_LIST_PAIRING_H

#include "mosched/scheduler.h"

typedef struct ms_offer {
    mosched_placement best;
    mosched_placement second; /* by finish, and only if the rule asks for it; may be infinite */
} ms_offer;

typedef enum ms_offer_kind {
    MS_OFFER_EARLIEST_START,
    MS_OFFER_EARLIEST_FINISH,
    MS_OFFER_TWO_EARLIEST_FINISHES
} ms_offer_kind;

typedef struct ms_pairing {
    ms_offer_kind offers;
    /* `priority` is the task's, or 0. */
    double (*urgency)(const ms_offer *offer, double priority);
    /* By task; may be NULL. Ties go to the higher one, then to the earlier task in the file. */
    const double *priorities;
} ms_pairing;

mosched_status ms_run_pairing(mosched_run *run, const ms_pairing *rule, mosched_error *error);

#endif
