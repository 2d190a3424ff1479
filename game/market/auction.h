/* Kelly's proportional-share auction, among bidders who foresee their effect on the price. A bidder
 * gets the share bid / (all bids + the seller's reserve bid) of each lot, and maximizes the value
 * of its shares less its bids, whose sum may not exceed its allowance.
 *
 * The reserve bid starts at the lot's floor, and the seller withdraws it as bids come in. So a
 * lot's price, the sum of all of them, is never below the floor, and is 10% above it when the lot
 * is just sold out. A price that stayed flat until then would leave the shares undetermined. */
#ifndef MS_MARKET_AUCTION_H
#define MS_MARKET_AUCTION_H

#include "core/base/error.h"
#include "game/market/certificate.h"

#define MS_SOLD_OUT 1.1                /* times the floor */
#define MS_CREEP (1 - 1 / MS_SOLD_OUT) /* what each unit bid adds to the price until then */

typedef struct ms_lot {
    double floor, price; /* of the whole lot */
} ms_lot;

/* One bidder's part in one lot. */
typedef struct ms_claim {
    double value; /* of the whole lot; not negative */
    double bid, share;
} ms_claim;

typedef struct ms_auction {
    ms_lot *lots;
    ms_claim *claims;         /* [bidder][lot] */
    const double *allowances; /* by bidder; not negative, and may be infinite */
    size_t lot_count, bidder_count;
} ms_auction;

static inline ms_claim *ms_claim_of(const ms_auction *auction, size_t bidder, size_t lot) {
    return &auction->claims[bidder * auction->lot_count + lot];
}

/* auction_solver.c: sets the bids, shares and prices. Only the certificate says whether they are an
 * equilibrium. */
mosched_status ms_auction_solve(const ms_auction *auction, size_t max_rounds, mosched_error *error);

/* auction_replies.c: for any settled bids within the allowances. It errs upward. */
ms_market_certificate ms_auction_certify(const ms_auction *auction);

/* True if the bidder values the lot and has money. */
bool ms_auction_wants(const ms_auction *auction, size_t bidder, size_t lot);
/* Sets the prices and shares from the bids. A lot with no floor that only one bidder wants is that
 * bidder's for nothing, since it would win with any bid, however small. */
void ms_auction_settle(const ms_auction *auction);
/* The part of the greatest total value that the shares fall short of. A planner gives each lot to
 * whoever values it most, whatever the allowances; to the seller it is worth its floor. */
double ms_auction_efficiency_loss(const ms_auction *auction);

#endif
