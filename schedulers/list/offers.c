#include "schedulers/list/offers.h"

#include "schedulers/toolkit/list_run.h"

#define NO_OFFER ((ms_offer){INFINITY, INFINITY, UINT32_MAX, UINT32_MAX})

/* The work of looking at a type; and at a node, by the builder's own search or one by one. */
enum { TYPE_WORK = 5, SEARCH_WORK = 8, NODE_WORK = 16 };

typedef struct ms_first_free {
    ms_node_range nodes;
    ms_offer two; /* when those two fall free */
} first_free;

static inline void consider(ms_offer *offer, double time, size_t node) {
    if (time < offer->time) {
        *offer = (ms_offer){time, offer->time, (uint32_t)node, offer->node};
    } else if (time < offer->second) {
        offer->second = time;
        offer->second_node = (uint32_t)node;
    }
}

static void find_first_free(const ms_offers *offers, first_free *type) {
    type->two = NO_OFFER;
    for (size_t node = type->nodes.first; node < type->nodes.end; node++) {
        consider(&type->two, offers->builder->bookings.nodes[node].free_at, node);
    }
}

ms_offers ms_offers_create(mosched_builder *builder, ms_offer_kind kind, ms_arena *arena) {
    const mosched_problem *problem = builder->problem;
    const mosched_platform *platform = problem->platform;
    ms_offers offers = {.builder = builder, .kind = kind};
    if (builder->bookings.usages || builder->by_group || problem->tables.ties) {
        offers.work = (double)platform->node_count *
                      (kind == MS_OFFER_EARLIEST_FINISH ? SEARCH_WORK : NODE_WORK);
        return offers;
    }
    offers.work = (double)(platform->type_count + 1) * TYPE_WORK;
    offers.by_type = MS_NEW(arena, first_free, platform->type_count);
    offers.arrivals = MS_ROOM(arena, ms_arrival, ms_task_count(problem));
    for (size_t task = 0; task < ms_task_count(problem) && !arena->failed; task++) {
        offers.arrivals[task].task = MS_NONE;
    }
    for (size_t type = 0, node = 0; type < platform->type_count && !arena->failed; type++) {
        offers.by_type[type].nodes = (ms_node_range){node, node + platform->types[type].count};
        node += platform->types[type].count;
        find_first_free(&offers, &offers.by_type[type]);
    }
    return offers;
}

static mosched_placement best_placement(const ms_offers *offers, size_t task) {
    return mosched_builder_earliest_finish(offers->builder, task, MOSCHED_APPEND);
}

static ms_offer over_nodes(const ms_offers *offers, size_t task) {
    const mosched_problem *problem = offers->builder->problem;
    ms_offer offer = NO_OFFER;
    if (offers->kind != MS_OFFER_TWO_EARLIEST_FINISHES) {
        const mosched_placement best = best_placement(offers, task);
        consider(&offer, best.finish, best.step.node);
        return offer;
    }
    for (size_t node = 0; node < ms_node_count(problem); node++) {
        consider(&offer,
                 mosched_builder_try(offers->builder, task, node, ms_top_level(problem, node),
                                     MOSCHED_APPEND)
                     .finish,
                 node);
    }
    return offer;
}

static ms_offer over_types(const ms_offers *offers, size_t task) {
    mosched_builder *builder = offers->builder;
    const ms_tables *tables = &builder->problem->tables;
    const bool wants_two = offers->kind == MS_OFFER_TWO_EARLIEST_FINISHES;
    ms_arrival *at = &offers->arrivals[task];
    ms_offer offer = NO_OFFER;
    if (at->task != task) {
        ms_builder_find_arrival(builder, task);
        *at = builder->arrival;
    }
    if (at->node != MS_NONE) {
        consider(&offer,
                 ms_max(builder->bookings.nodes[at->node].free_at, at->on_node) +
                     ms_top_time(tables, task, tables->nodes[at->node].type),
                 at->node);
    }
    for (size_t type = 0; type < tables->type_count; type++) {
        const ms_offer *two = &offers->by_type[type].two;
        const double length = ms_top_time(tables, task, type);
        if (two->node != at->node) {
            consider(&offer, ms_max(two->time, at->elsewhere) + length, two->node);
        }
        if (wants_two && two->second_node != at->node) {
            consider(&offer, ms_max(two->second, at->elsewhere) + length, two->second_node);
        }
    }
    return wants_two ? offer : (ms_offer){offer.time, INFINITY, offer.node, UINT32_MAX};
}

ms_offer ms_offer_of(const ms_offers *offers, size_t task) {
    return offers->by_type ? over_types(offers, task) : over_nodes(offers, task);
}

size_t ms_offers_accept(const ms_offers *offers, size_t task) {
    const mosched_placement best = best_placement(offers, task);
    mosched_builder_place(offers->builder, best);
    if (offers->by_type) {
        find_first_free(
            offers, &offers->by_type[offers->builder->problem->platform->type_of[best.step.node]]);
    }
    return best.step.node;
}
