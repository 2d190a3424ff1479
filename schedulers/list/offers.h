/* What a ready task could get at the top level and without insertion. */
#ifndef MS_LIST_OFFERS_H
#define MS_LIST_OFFERS_H

#include "schedulers/toolkit/builder.h"

typedef enum ms_offer_kind {
    MS_OFFER_EARLIEST_FINISH,
    MS_OFFER_TWO_EARLIEST_FINISHES
} ms_offer_kind;

/* It holds until one of its nodes gets a task. */
typedef struct ms_offer {
    double time;                /* of the finish */
    double second;              /* on another node, if the kind asks for that; else infinite */
    uint32_t node, second_node; /* UINT32_MAX for none */
} ms_offer;

typedef struct ms_offers {
    mosched_builder *builder;
    ms_offer_kind kind;
    /* Where no node is shared, no task is tied and all links are alike, an offer need only look at
     * the two nodes of each type that fall free first, and where its last input is. Else NULL. */
    struct ms_first_free *by_type;
    ms_arrival *arrivals; /* by task; an unknown one has another `task` */
    double work;          /* of one offer, as pace.h counts it */
} ms_offers;

/* The builder must be empty. The arena has failed if memory ran out. */
ms_offers ms_offers_create(mosched_builder *builder, ms_offer_kind kind, ms_arena *arena);
ms_offer ms_offer_of(const ms_offers *offers, size_t task);
/* Places the task at the time that it offers, and returns the node. */
size_t ms_offers_accept(const ms_offers *offers, size_t task);

#endif
