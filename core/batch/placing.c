/* Choosing a job's nodes, from those that are free. */
#include "core/batch/placing.h"

/* Of the empty nodes, the ones that would be ready sooner come first. */
static const mosched_node_state DORMANT[] = {MOSCHED_NODE_WAKING, MOSCHED_NODE_ASLEEP,
                                             MOSCHED_NODE_ENTERING};

static void note_waking(mosched_batch *b, size_t first, size_t count) {
    for (size_t node = first; node < first + count; node++) {
        b->offer.wakes |= b->machine.nodes[node].phase != MOSCHED_NODE_IDLE;
        b->offer.start = ms_max(b->offer.start, ms_machine_ready(&b->machine, node, b->now));
    }
}

static inline void add_block(ms_placing *p, size_t first, size_t count, size_t cores) {
    ms_offer *offer = &p->b->offer;
    const size_t units = count * ms_units_from(p->demand, cores);
    ms_offered_blocks(p->b)[offer->block_count++] = (mosched_block){
        .first_node = (uint16_t)first, .node_count = (uint16_t)count, .cores = (uint32_t)cores};
    offer->cores += count * cores;
    p->wanted -= ms_min_size(units, p->wanted);
    p->left -= ms_min_size(units, p->left);
    if (p->fleet->managed && p->b->machine.nodes[first].phase != MOSCHED_NODE_IDLE) {
        note_waking(p->b, first, count);
    }
}

/* Takes what the job wants of a node with this many free cores, if they are of use. */
static void take_from(ms_placing *p, size_t node, size_t free) {
    if (p->wanted && ms_units_from(p->demand, free)) {
        add_block(p, node, 1, p->demand.each ? p->demand.each : ms_min_size(free, p->wanted));
    }
}

/* Takes the empty nodes in this state that the job has full use for. Returns where to look for the
 * next. */
static inline size_t take_empty(ms_placing *p, mosched_node_state state) {
    const ms_node_set *set = &p->fleet->sets[state];
    const size_t cores = p->demand.each ? p->demand.each : p->fleet->cores;
    const size_t worth = ms_units_from(p->demand, cores);
    const size_t useful = p->demand.each ? p->wanted + worth - 1 : p->wanted;
    size_t node = set->first;
    for (size_t nodes = ms_min_size((uint32_t)useful / (uint32_t)worth, p->fleet->counts[state]);
         nodes;) {
        node = ms_node_set_next(set, node);
        const size_t count = ms_node_set_stretch(set, node, nodes);
        add_block(p, node, count, cores);
        node += count;
        nodes -= count;
    }
    return node;
}

static void take_next_empty(ms_placing *p, mosched_node_state state, size_t from) {
    const size_t node = p->wanted ? ms_node_set_next(&p->fleet->sets[state], from) : MS_NONE;
    if (node != MS_NONE) {
        take_from(p, node, p->fleet->cores);
    }
}

static size_t free_on_shared(const ms_placing *p, size_t node) {
    return p->fleet->cores - p->b->machine.nodes[node].taken;
}

#define EACH_SHARED(p, node)                                                                       \
    for (size_t node = (p)->fleet->sets[MOSCHED_NODE_HELD].first;                                  \
         ((node) = ms_node_set_next(&(p)->fleet->sets[MOSCHED_NODE_HELD], node)) != MS_NONE;       \
         (node)++) /* NOLINT(bugprone-macro-parentheses) */

/* Puts what is left onto the awake, shared node that it fills best, if there is one. */
static void take_best_fit(ms_placing *p) {
    size_t best = MS_NONE;
    size_t least = p->fleet->cores;
    EACH_SHARED(p, node) {
        const size_t free = free_on_shared(p, node);
        if (free >= p->wanted && free < least &&
            p->b->machine.nodes[node].phase == MOSCHED_NODE_IDLE) {
            best = node;
            least = free;
        }
        if (least == p->wanted) {
            break;
        }
    }
    if (best != MS_NONE) {
        take_from(p, best, least);
    }
}

static void take_shared(ms_placing *p, bool awake) {
    EACH_SHARED(p, node) {
        if (p->wanted == 0) {
            break;
        }
        if ((p->b->machine.nodes[node].phase == MOSCHED_NODE_IDLE) == awake) {
            take_from(p, node, free_on_shared(p, node));
        }
    }
}

static inline void take_awake(ms_placing *p) {
    if (p->demand.each) {
        take_shared(p, true);
    }
    const size_t next = take_empty(p, MOSCHED_NODE_IDLE);
    if (p->wanted && !p->demand.each) {
        take_best_fit(p);
        take_next_empty(p, MOSCHED_NODE_IDLE, next);
        take_shared(p, true);
    }
}

static inline void take_dormant(ms_placing *p) {
    if (p->wanted) {
        take_shared(p, false);
    }
    for (size_t i = 0; p->wanted && i < MS_COUNT(DORMANT); i++) {
        take_next_empty(p, DORMANT[i], take_empty(p, DORMANT[i]));
    }
}

static void consolidate_on_type(ms_placing *p) {
    take_awake(p);
    take_dormant(p);
}

/* Makes this the type at hand. False if the job can have nothing of it. */
static bool turn_to(ms_placing *p, size_t type) {
    const mosched_problem *problem = p->b->problem;
    p->fleet = &p->b->machine.fleets[type];
    p->demand = ms_demand_of(p->job, p->fleet->type);
    p->wanted = p->left;
    if (p->quota) {
        const size_t each = p->demand.each ? p->demand.each : 1;
        p->wanted = ms_min_size(p->left, p->quota[type] / each * p->demand.worth);
    }
    return p->wanted && p->demand.worth && p->fleet->free_cores &&
           ms_may_use(&problem->batch, problem->platform, p->job, type);
}

static size_t units_on_type(const ms_placing *p, bool awake) {
    const ms_fleet *fleet = p->fleet;
    const size_t dormant = fleet->type->count - fleet->down - fleet->counts[MOSCHED_NODE_HELD] -
                           fleet->counts[MOSCHED_NODE_IDLE];
    if (!p->demand.each) {
        return fleet->free_cores - awake * dormant * fleet->cores;
    }
    size_t nodes = fleet->counts[MOSCHED_NODE_IDLE] + !awake * dormant;
    EACH_SHARED(p, node) {
        nodes += free_on_shared(p, node) >= p->demand.each;
    }
    return nodes * p->demand.worth;
}

/* The fastest type that holds all of the job, on awake nodes if any does; else all, by speed. */
static void consolidate(ms_placing *p) {
    const ms_batch_tables *tables = &p->b->problem->batch;
    for (size_t i = 0; tables->used_types > 1 && p->left && i < 2 * tables->used_types; i++) {
        if (turn_to(p, tables->by_speed[i % tables->used_types]) && p->wanted == p->left &&
            units_on_type(p, i < tables->used_types) >= p->left) {
            consolidate_on_type(p);
        }
    }
    for (size_t i = 0; p->left && i < tables->used_types; i++) {
        if (turn_to(p, tables->by_speed[i])) {
            consolidate_on_type(p);
        }
    }
}

/* Lists the free nodes that the job may have, the awake ones or the others, by their scores. */
static size_t rank_nodes(ms_placing *p, bool awake) {
    mosched_batch *b = p->b;
    size_t count = 0;
    for (size_t type = 0; type < b->problem->platform->type_count; type++) {
        for (size_t state = turn_to(p, type) ? 0 : MS_NODE_STATES; state < MS_NODE_STATES;
             state++) {
            const ms_node_set *set = &p->fleet->sets[state];
            for (size_t node = set->first; (node = ms_node_set_next(set, node)) != MS_NONE;
                 node++) {
                if ((b->machine.nodes[node].phase == MOSCHED_NODE_IDLE) == awake) {
                    b->candidates[count++] = (ms_keyed){b->placement->score(b, node), node};
                }
            }
        }
    }
    ms_sort_keyed(b->candidates, b->candidates + count, count);
    return count;
}

/* Each node gets a block of its own. */
static void take_by_score(ms_placing *p) {
    mosched_batch *b = p->b;
    const mosched_platform *platform = b->problem->platform;
    ms_placing_restart(p);
    for (size_t round = 0; round < 2 && p->left; round++) {
        const size_t count = rank_nodes(p, round == 0);
        for (size_t i = 0; i < count && p->left; i++) {
            const size_t node = b->candidates[i].index;
            const size_t before = b->offer.cores;
            if (turn_to(p, platform->type_of[node])) {
                take_from(p, node, ms_machine_free_cores(&b->machine, node));
            }
            b->quota_left[platform->type_of[node]] -= (uint32_t)(b->offer.cores - before);
        }
    }
}

static inline void empty_offer(ms_placing *p) {
    p->left = ms_units_of(p->job);
    p->b->offer.block_count = p->b->offer.cores = 0;
    p->b->offer.wakes = false;
    p->b->offer.start = p->b->now;
}

void ms_placing_restart(ms_placing *p) {
    const size_t types = p->b->problem->platform->type_count;
    empty_offer(p);
    p->quota = p->booked ? memcpy(p->b->quota_left, p->booked, types * sizeof *p->booked) : NULL;
}

size_t ms_placing_room(ms_placing *p, size_t type, bool awake) {
    return turn_to(p, type) ? ms_min_size(p->wanted, units_on_type(p, awake)) : 0;
}

void ms_placing_take(ms_placing *p, size_t type, const ms_node_filter *filter, bool awake) {
    const size_t before = p->b->offer.cores;
    ms_fleet part;
    if (!turn_to(p, type)) {
        return;
    }
    if (filter) {
        ms_filter_fleet(filter, p->fleet, awake, p->wanted, &part);
        p->fleet = &part;
    }
    if (awake) {
        take_awake(p);
    } else {
        take_dormant(p);
    }
    p->fleet = NULL;
    p->b->quota_left[type] -= (uint32_t)(p->b->offer.cores - before);
}

const ms_keyed *ms_rank_types(const mosched_batch *b, size_t job) {
    const ms_batch_tables *tables = &b->problem->batch;
    for (size_t i = 0; i < tables->used_types; i++) {
        b->candidates[i] = (ms_keyed){0, tables->by_speed[i]};
    }
    if (b->placement->rate_types && tables->used_types > 1) {
        b->placement->rate_types(b, b->placement_state, job, b->candidates);
        ms_sort_keyed(b->candidates, b->candidates + tables->used_types, tables->used_types);
    }
    return b->candidates;
}

/* A job that is forced onto too few cores is a copy, which a policy would not know. */
static void ask_policy(ms_placing *p) {
    mosched_batch *b = p->b;
    p->number = ((uintptr_t)p->job - (uintptr_t)b->jobs) / sizeof *p->job;
    if (p->number < b->problem->batch.job_count) {
        ms_placing_restart(p);
        b->placement->choose(p, b->placement_state);
    }
    if (p->left) {
        ms_placing_restart(p);
        consolidate(p);
    }
}

bool ms_choose_nodes(mosched_batch *b, const ms_batch_job *job, const uint32_t *quota) {
    ms_placing p = {.b = b, .job = job, .booked = quota, .quota = quota};
    empty_offer(&p);
    if (!ms_replay_make_room(b->replay)) {
        (void)MS_NO_MEMORY(&b->fault);
        return false;
    }
    if (b->placement->score) {
        take_by_score(&p);
    } else if (b->placement->choose) {
        ask_policy(&p);
    } else {
        consolidate(&p);
    }
    return p.left == 0;
}
