/* Two schedules may add the same amounts in another order, and so differ in the last digits. */
#ifndef MS_REPORT_ROUNDING_H
#define MS_REPORT_ROUNDING_H

#include <math.h>
#include <stdbool.h>

/* True if that is all there can be to this difference from `value`. */
static inline bool ms_is_rounding(double difference, double value) {
    return fabs(difference) <= 1e-11 * fabs(value);
}

#endif
