/* A direct search for a profitable deviation, which knows a payoff only by calling it. */
#ifndef TESTS_DEVIATION_H
#define TESTS_DEVIATION_H

#include "mosched/random.h"

enum { MOST_MOVES = 8 };

typedef long double (*payoff_function)(const void *player, const long double *strategy);

/* The most that it finds to gain over `strategy`. It changes one number, moves an amount from one
 * to another, or changes all at once, by steps that shrink from `reach` to 1e-14 of it. */
double best_deviation(payoff_function payoff, const void *player, const long double *strategy,
                      unsigned count, double reach, mosched_random *random);

#endif
