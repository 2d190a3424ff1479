/* Bargaining between objectives, over a finite set of outcomes. Each objective's gain is how much
 * better an outcome is than the disagreement point. */
#ifndef MS_GAME_COMPROMISE_H
#define MS_GAME_COMPROMISE_H

#include "core/pareto/hypervolume.h"
#include "core/pareto/ranking.h"

/* An outcome's gains, in the form that Nash's product needs. */
typedef struct ms_deal {
    ms_point logarithms; /* of the gains that are positive; else 0 */
    double shortfall;    /* 1 - gain, summed over the others; 0 if every objective gains */
} ms_deal;

ms_deal ms_deal_of(const ms_point *gains, size_t objectives);
/* True if `a` has the smaller shortfall or, at the same, the larger weighted product of gains. */
bool ms_deal_is_better(const ms_deal *a, const ms_deal *b, const ms_point *weights);
/* Nash's solution (1950), with weights. Of equals it gives the first. */
size_t ms_best_deal(const ms_deal *deals, size_t count, const ms_point *weights);

typedef struct ms_compromises {
    size_t nash;  /* the largest product of gains */
    size_t kalai; /* Kalai and Smorodinsky's (1975): the largest least gain, then the next least */
} ms_compromises;

/* Among the members of a front, which must have one. The disagreement point is its worst in every
 * objective, and gains run from 0 to 1 by ms_spread. */
ms_compromises ms_compromises_of(const ms_member *members, size_t count, size_t objectives);

#endif
