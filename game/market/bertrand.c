/* An owner does best with one markup, (1 + w) / sensitivity, on all its products, where w is the
 * odds that a buyer picks one of them. Those odds fall as the sum in the shares' denominator rises,
 * so the one equilibrium is where the shares add up to 1, and bisection finds it. Attractions, the
 * terms of that sum, are kept as logarithms. */
#include "game/market/bertrand.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "core/base/math.h"
#include "core/base/memory.h"
#include "game/market/omega.h"

#define NOTHING (-1e300)   /* the logarithm of 0, but safe to subtract */
#define UNNOTICED (-800.0) /* exp gives 0 from here down */

static double log_sum(double a, double b) {
    return ms_max(a, b) + ms_log(1 + ms_exp(-fabs(a - b)));
}

static double attraction(const ms_bertrand *market, const ms_product *product, double price) {
    return ms_max(product->quality - market->sensitivity * price, NOTHING);
}

/* Of all the owner's products, were they sold at cost. */
static double strength_of(const ms_bertrand *market, size_t owner) {
    double strength = NOTHING;
    for (size_t i = 0; i < market->product_count; i++) {
        const ms_product *product = &market->products[i];
        if (product->owner == owner) {
            strength = log_sum(strength, attraction(market, product, product->cost));
        }
    }
    return strength;
}

/* Of the outside option and every product but this owner's; MS_NONE leaves none out. */
static double attraction_without(const ms_bertrand *market, size_t owner) {
    double total = 0;
    for (size_t i = 0; i < market->product_count; i++) {
        const ms_product *product = &market->products[i];
        if (product->owner != owner) {
            total = log_sum(total, attraction(market, product, product->price));
        }
    }
    return total;
}

/* Solves w + log(w / (1 + w)) = strength - 1 - total. The left side is concave, and omega is below
 * the root, so Newton's steps only rise. */
static double odds_at(double strength, double total) {
    const double x = strength - total - 1;
    double next = ms_omega(x);
    double w = 0;
    while (next > w) {
        w = next;
        next = w + (x - w - ms_log(w / (1 + w))) / (1 + 1 / (w * (1 + w)));
    }
    return w;
}

/* The leader's share may round to 1, so the others are compared with what it leaves. */
static bool shares_exceed_one(const double *strengths, size_t count, size_t leader, double total) {
    double others = ms_exp(-total);
    for (size_t i = 0; i < count; i++) {
        const double odds = i == leader ? 0 : odds_at(strengths[i], total);
        others += odds / (1 + odds);
    }
    return others > 1 / (1 + odds_at(strengths[leader], total));
}

static double find_total(const double *strengths, size_t count, size_t max_rounds) {
    size_t leader = 0;
    double low = 0;
    double high = 0;
    for (size_t i = 0; i < count; i++) {
        leader = strengths[i] > strengths[leader] ? i : leader;
        high = log_sum(high, strengths[i]);
    }
    for (size_t round = 0; round < max_rounds && high - low > DBL_EPSILON * (1 + low); round++) {
        const double middle = (low + high) / 2;
        *(shares_exceed_one(strengths, count, leader, middle) ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

static void set_shares(const ms_bertrand *market) {
    const double total = attraction_without(market, MS_NONE);
    for (size_t i = 0; i < market->product_count; i++) {
        ms_product *product = &market->products[i];
        product->share = ms_exp(attraction(market, product, product->price) - total);
    }
}

mosched_status ms_bertrand_solve(const ms_bertrand *market, size_t max_rounds,
                                 mosched_error *error) {
    double *strengths = calloc(market->owner_count, sizeof *strengths);
    if (!strengths) {
        return MS_NO_MEMORY(error);
    }
    for (size_t owner = 0; owner < market->owner_count; owner++) {
        strengths[owner] = strength_of(market, owner);
    }
    const double total = find_total(strengths, market->owner_count, max_rounds);
    for (size_t i = 0; i < market->product_count; i++) {
        ms_product *product = &market->products[i];
        product->price =
            product->cost + (1 + odds_at(strengths[product->owner], total)) / market->sensitivity;
    }
    free(strengths);
    set_shares(market);
    return MOSCHED_OK;
}

/* How far rounding can move the logarithm of an attraction that counts. */
static double blur_of(const ms_bertrand *market) {
    double blur = 0;
    for (size_t i = 0; i < market->product_count; i++) {
        const ms_product *product = &market->products[i];
        const double own =
            4 * DBL_EPSILON * (1 + fabs(product->quality) + market->sensitivity * product->price);
        if (isfinite(own) && attraction(market, product, product->cost) + own > UNNOTICED) {
            blur = ms_max(blur, own);
        }
    }
    return blur;
}

/* share * (exp(excess) - 1 - excess) */
static double forgone(double log_share, double excess) {
    if (fabs(excess) < 1e-3) {
        const double series = 1.0 / 2 + excess * (1.0 / 6 + excess * (1.0 / 24 + excess / 120));
        return ms_exp(log_share) * excess * excess * series;
    }
    return ms_exp(log_share + excess) - ms_exp(log_share) * (1 + excess);
}

/* In units of 1 / sensitivity. The best reply has the odds W(exp(strength - 1 - rivals)), which are
 * also its profit. Taking the present profit from that leaves a sum of terms that are never
 * negative, one for each product, in the excess of its markup over the best. */
static double gain_of(const ms_bertrand *market, size_t owner, double total, double blur) {
    const double odds =
        ms_omega(strength_of(market, owner) - 1 - attraction_without(market, owner));
    double gain = 0;
    for (size_t i = 0; i < market->product_count; i++) {
        const ms_product *product = &market->products[i];
        if (product->owner == owner) {
            const double excess = market->sensitivity * (product->price - product->cost) - 1 - odds;
            gain += forgone(attraction(market, product, product->price) - total,
                            excess + copysign(blur, excess));
        }
    }
    return gain < odds + blur ? gain : odds + blur; /* no gain exceeds the best profit */
}

ms_market_certificate ms_bertrand_certify(const ms_bertrand *market) {
    const double total = attraction_without(market, MS_NONE);
    const double blur = blur_of(market);
    ms_market_certificate certificate = MS_NO_GAIN;
    for (size_t owner = 0; owner < market->owner_count; owner++) {
        ms_market_certify(&certificate, gain_of(market, owner, total, blur) / market->sensitivity,
                          1 / market->sensitivity);
    }
    return certificate;
}
