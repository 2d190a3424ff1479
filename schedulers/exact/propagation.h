/* Narrowing a program's columns to what its rows leave possible, in a way that can be undone. */
#ifndef MS_EXACT_PROPAGATION_H
#define MS_EXACT_PROPAGATION_H

#include "schedulers/exact/lp.h"

typedef struct ms_narrowing {
    size_t column;
    ms_interval before;
} ms_narrowing;

/* Start with {.lp, .slack}, and free `trail.items` in the end. */
typedef struct ms_propagator {
    ms_lp *lp;
    ms_interval *slack; /* room for one for each row */
    MS_ARRAY(ms_narrowing) trail;
} ms_propagator;

void ms_narrow(ms_propagator *propagator, size_t column, ms_interval range);
/* False if some row cannot hold. It errs only toward leaving ranges wide. */
bool ms_propagate(ms_propagator *propagator);
/* Goes back to when the trail had this many items. */
void ms_widen(ms_propagator *propagator, size_t trail_count);

#endif
