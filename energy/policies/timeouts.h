/* Putting nodes to sleep once they have been idle for a while. */
#ifndef MS_POLICIES_TIMEOUTS_H
#define MS_POLICIES_TIMEOUTS_H

#include "mosched/batch.h"

/* For the type's nodes; it asks for a reminder when the next is due. The timeout may be infinite.
 */
void ms_sleep_after(mosched_batch *batch, size_t type, double timeout);

#endif
