#include "tests/support/deviation.h"

#include <math.h>
#include <string.h>

enum { SCALES = 47, TRIES = 12 };

static void move(long double *strategy, unsigned count, long double step, mosched_random *random) {
    const unsigned kind = mosched_random_below(random, 4);
    const long double amount = step * (2 * mosched_random_unit(random) - 1);
    if (kind < 2) {
        strategy[mosched_random_below(random, count)] += amount;
        strategy[mosched_random_below(random, count)] -= kind ? amount : 0;
    }
    for (unsigned i = 0; kind >= 2 && i < count; i++) {
        strategy[i] += kind == 2 ? amount : step * (2 * mosched_random_unit(random) - 1);
    }
}

double best_deviation(payoff_function payoff, const void *player, const long double *strategy,
                      unsigned count, double reach, mosched_random *random) {
    const long double start = payoff(player, strategy);
    long double most = start;
    long double best[MOST_MOVES];
    long double tried[MOST_MOVES];
    memcpy(best, strategy, count * sizeof *best);
    for (unsigned i = 0; i < SCALES * TRIES * count; i++) {
        const unsigned scale = i / (TRIES * count);
        memcpy(tried, best, count * sizeof *best);
        move(tried, count, ldexpl(reach, -(int)scale), random);
        const long double value = payoff(player, tried);
        if (value > most) {
            most = value;
            memcpy(best, tried, count * sizeof *best);
        }
    }
    return (double)(most - start);
}
