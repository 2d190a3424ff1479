#include "game/market/certificate.h"

#include <math.h>

#include "core/base/math.h"

#define NEGLIGIBLE 1e-9
#define ROUNDING 1e-12 /* of the stake */

/* A small unit of money must not excuse every gain, nor a large one demand more digits than a
 * double has. */
void ms_market_certify(ms_market_certificate *certificate, double gain, double stake) {
    gain = isnan(gain) ? INFINITY : gain;
    certificate->max_gain = ms_max(gain, certificate->max_gain);
    certificate->converged = certificate->converged && isfinite(gain) &&
                             gain <= ms_max(NEGLIGIBLE * ms_min(1, stake), ROUNDING * stake);
}
