/* What one task would pay on each node type at each level, at posted rates. */
#ifndef MS_SEARCH_PRICE_LIST_H
#define MS_SEARCH_PRICE_LIST_H

#include "schedulers/search/setting.h"

typedef struct ms_quote {
    double rate;           /* the price of a second */
    double seconds, price; /* of the task at hand; infinite where it cannot run */
} ms_quote;

typedef struct ms_rates {
    const double *terms;         /* the price of a unit of each */
    double second;               /* of any node's time */
    double overheating, hottest; /* per second and degree of steady temperature above `hottest` */
} ms_rates;

/* One thread's working memory. */
typedef struct ms_price_list {
    const ms_setting *setting;
    ms_quote *quotes; /* by mode */
    double *least;    /* by type: the price at its cheapest level */
} ms_price_list;

/* The arena has failed if memory ran out. */
ms_price_list ms_price_list_create(const ms_setting *setting, ms_arena *arena);
void ms_price_list_post(const ms_price_list *list, const ms_rates *rates);
/* Makes this the task at hand. */
void ms_price_list_quote(const ms_price_list *list, size_t task);

/* By level. */
static inline ms_quote *ms_quotes_of(const ms_price_list *list, size_t type) {
    return list->quotes + list->setting->first_mode[type];
}

#endif
