#include "game/market/apportion.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/bounds.h"
#include "core/base/sort.h"

#define GRAINS 1e7 /* in a node; quotas are rounded to these, so that noise decides nothing */

/* Less than a grain, and more for a bidder that has more nodes of the lots up to this one. */
static double handicap(const size_t *nodes, size_t lot) {
    double held = 0;
    for (size_t i = 0; i <= lot; i++) {
        held += (double)nodes[i];
    }
    return held / (MS_MAX_NODES + 1.0);
}

mosched_status ms_apportion(const ms_auction *auction, size_t lot, size_t size, size_t *nodes,
                            mosched_error *error) {
    ms_heap remainders = {.items = calloc(auction->bidder_count, sizeof(ms_keyed))};
    if (!remainders.items) {
        return MS_NO_MEMORY(error);
    }
    size_t left = size;
    for (size_t i = 0; i < auction->bidder_count; i++) {
        const double grains = round(ms_claim_of(auction, i, lot)->share * (double)size * GRAINS);
        const size_t whole = (size_t)fmin(fmax(floor(grains / GRAINS), 0), (double)left);
        nodes[i * auction->lot_count + lot] = whole;
        left -= whole;
        if (grains > (double)whole * GRAINS) {
            const double remainder = grains - (double)whole * GRAINS;
            ms_heap_push(&remainders,
                         (ms_keyed){handicap(&nodes[i * auction->lot_count], lot) - remainder, i});
        }
    }
    for (; left && remainders.count; left--) {
        nodes[ms_heap_pop(&remainders).index * auction->lot_count + lot]++;
    }
    free(remainders.items);
    return MOSCHED_OK;
}
