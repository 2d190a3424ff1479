/* Price competition under logit demand with an outside option. A product's share of demand is
 * exp(quality - sensitivity * price), over 1 plus the sum of that for all products. Each owner
 * maximizes the sum of (price - cost) * share over its own. */
#ifndef MS_MARKET_BERTRAND_H
#define MS_MARKET_BERTRAND_H

#include "core/base/error.h"
#include "game/market/certificate.h"

typedef struct ms_product {
    double quality, cost;
    size_t owner; /* below the number of owners */
    double price, share;
} ms_product;

typedef struct ms_bertrand {
    ms_product *products;
    size_t product_count, owner_count; /* an owner may have no product */
    double sensitivity;                /* positive */
} ms_bertrand;

static inline double ms_product_profit(const ms_product *product) {
    return (product->price - product->cost) * product->share;
}

/* Sets the prices and shares. Only the certificate says whether they are the equilibrium. */
mosched_status ms_bertrand_solve(const ms_bertrand *market, size_t max_rounds,
                                 mosched_error *error);
/* For any prices that cover their costs. It allows for its own rounding, so it errs upward. */
ms_market_certificate ms_bertrand_certify(const ms_bertrand *market);

#endif
