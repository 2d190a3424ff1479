/* The auction's rules. */
#include "game/market/auction.h"

#include "core/base/math.h"

bool ms_auction_wants(const ms_auction *auction, size_t bidder, size_t lot) {
    return ms_claim_of(auction, bidder, lot)->value > 0 && auction->allowances[bidder] > 0;
}

static void settle_lot(const ms_auction *auction, size_t lot) {
    double bids = 0;
    size_t wanting = 0;
    for (size_t i = 0; i < auction->bidder_count; i++) {
        bids += ms_claim_of(auction, i, lot)->bid;
        wanting += ms_auction_wants(auction, i, lot);
    }
    const double price = ms_max(bids, auction->lots[lot].floor + MS_CREEP * bids);
    auction->lots[lot].price = price;
    for (size_t i = 0; i < auction->bidder_count; i++) {
        ms_claim *claim = ms_claim_of(auction, i, lot);
        const bool alone = wanting == 1 && ms_auction_wants(auction, i, lot);
        claim->share = price > 0 ? claim->bid / price : (double)alone;
    }
}

void ms_auction_settle(const ms_auction *auction) {
    for (size_t lot = 0; lot < auction->lot_count; lot++) {
        settle_lot(auction, lot);
    }
}

double ms_auction_efficiency_loss(const ms_auction *auction) {
    double planned = 0;
    double lost = 0;
    for (size_t lot = 0; lot < auction->lot_count; lot++) {
        double best = auction->lots[lot].floor;
        double unsold = 1;
        for (size_t i = 0; i < auction->bidder_count; i++) {
            best = ms_max(best, ms_claim_of(auction, i, lot)->value);
        }
        for (size_t i = 0; i < auction->bidder_count; i++) {
            const ms_claim *claim = ms_claim_of(auction, i, lot);
            lost += claim->share * (best - claim->value);
            unsold -= claim->share;
        }
        lost += unsold > 1e-12 ? unsold * (best - auction->lots[lot].floor) : 0; /* not rounding */
        planned += best;
    }
    return planned > 0 ? lost / planned : 0;
}
