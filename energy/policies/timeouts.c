#include "energy/policies/timeouts.h"

void ms_sleep_after(mosched_batch *batch, size_t type, double timeout) {
    size_t node = 0;
    while ((node = mosched_batch_first_node(batch, type, MOSCHED_NODE_IDLE)) != MOSCHED_NO_NODE) {
        const double due = mosched_batch_node_since(batch, node) + timeout;
        if (due > mosched_batch_now(batch)) {
            mosched_batch_remind(batch, due);
            return;
        }
        if (!mosched_batch_sleep(batch, node)) {
            return;
        }
    }
}
