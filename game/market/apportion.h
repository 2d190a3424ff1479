/* Turns shares of a lot into whole nodes. */
#ifndef MS_MARKET_APPORTION_H
#define MS_MARKET_APPORTION_H

#include "game/market/auction.h"

/* Each bidder gets the whole part of its share of the lot's `size` nodes. The nodes left over go,
 * one each, to the largest remainders, and of equal ones to the bidder with the fewest nodes so
 * far, then the earlier; the seller keeps any beyond those. Fills the lot's column of `nodes`,
 * which is laid out like the claims; take the lots in order. */
mosched_status ms_apportion(const ms_auction *auction, size_t lot, size_t size, size_t *nodes,
                            mosched_error *error);

#endif
