#include "core/model/order.h"

const char *const MS_ORDER_NAMES[MS_ORDERS + 1] = {
    [MS_ORDER_SUBMIT] = "submit",
    [MS_ORDER_LATEST] = "latest",
    [MS_ORDER_SHORTEST] = "shortest",
    [MS_ORDER_LONGEST] = "longest",
    [MS_ORDER_SMALLEST] = "smallest",
    [MS_ORDER_LARGEST] = "largest",
    [MS_ORDER_SMALLEST_AREA] = "smallest-area",
    [MS_ORDER_LARGEST_AREA] = "largest-area",
};

/* The orders come in pairs, of which the second is the first reversed. */
double ms_order_key(ms_order order, const mosched_waiting_job *job) {
    const double keys[MS_ORDERS / 2] = {job->job, job->estimate, job->width,
                                        job->estimate * job->width};
    return order % 2 ? -keys[order / 2] : keys[order / 2];
}
