/* The orders in which waiting jobs can be taken. At a tie, the earlier job comes first. */
#ifndef MS_MODEL_ORDER_H
#define MS_MODEL_ORDER_H

#include "mosched/batch.h"

typedef enum ms_order {
    MS_ORDER_SUBMIT,
    MS_ORDER_LATEST,
    MS_ORDER_SHORTEST,
    MS_ORDER_LONGEST,
    MS_ORDER_SMALLEST,
    MS_ORDER_LARGEST,
    MS_ORDER_SMALLEST_AREA,
    MS_ORDER_LARGEST_AREA,
    MS_ORDERS
} ms_order;

extern const char *const MS_ORDER_NAMES[MS_ORDERS + 1];

/* The lower key comes first. */
double ms_order_key(ms_order order, const mosched_waiting_job *job);

#endif
