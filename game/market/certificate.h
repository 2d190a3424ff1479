/* What shows that a market is in equilibrium, whatever its solver believes. */
#ifndef MS_MARKET_CERTIFICATE_H
#define MS_MARKET_CERTIFICATE_H

#include <stdbool.h>

typedef struct ms_market_certificate {
    double max_gain; /* the most that any player could win by deviating alone */
    bool converged;  /* every player's gain is negligible */
} ms_market_certificate;

#define MS_NO_GAIN ((ms_market_certificate){0, true})

/* Adds one player. `stake` is the size of the sums that it plays for. A gain that is not a number
 * counts as infinite. */
void ms_market_certify(ms_market_certificate *certificate, double gain, double stake);

#endif
