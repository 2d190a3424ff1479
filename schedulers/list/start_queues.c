#include "schedulers/list/start_queues.h"

#include <stdlib.h>

#include "schedulers/toolkit/list_run.h"

enum { QUEUE_WORK = 5, NODE_WORK = 5, SHARED_NODE_WORK = 20 };

/* A heap that grows. Its indexes are places in the order of preference. */
typedef MS_ARRAY(ms_keyed) line;

typedef struct ms_start_queue {
    ms_node_range nodes;
    uint32_t width;    /* 0 unless they are shared */
    size_t sample;     /* a task of that width */
    size_t older;      /* the queue of the same nodes that was made before, or MS_NONE */
    double free_at;    /* which never falls */
    size_t first_free; /* the node that is free then; MS_NONE if both are out of date */
    line awaited;      /* by when their inputs come */
    line supplied;     /* those whose inputs are there by `free_at`; it has room for all */
} queue;

static void push(line *l, ms_keyed item) {
    ms_heap_push(&(ms_heap){l->items, l->count++}, item);
}

static ms_keyed pop(line *l) {
    return ms_heap_pop(&(ms_heap){l->items, l->count--});
}

ms_start_queues ms_start_queues_create(mosched_builder *builder, const double *priorities,
                                       ms_arena *arena) {
    const size_t tasks = ms_task_count(builder->problem);
    const size_t owners = ms_node_count(builder->problem) + builder->problem->tables.type_count;
    const ms_start_queues all = {.builder = builder,
                                 .preferred = MS_ROOM(arena, ms_keyed, 2 * tasks),
                                 .places = MS_ROOM(arena, size_t, tasks),
                                 .newest = MS_ROOM(arena, size_t, owners)};
    if (arena->failed) {
        return all;
    }
    for (size_t task = 0; task < tasks; task++) {
        all.preferred[task] = (ms_keyed){0 - priorities[task], task};
    }
    ms_sort_keyed(all.preferred, all.preferred + tasks, tasks);
    for (size_t place = 0; place < tasks; place++) {
        all.places[all.preferred[place].index] = place;
    }
    for (size_t owner = 0; owner < owners; owner++) {
        all.newest[owner] = MS_NONE;
    }
    return all;
}

void ms_start_queues_free(ms_start_queues *all) {
    for (size_t i = 0; i < all->queues.count; i++) {
        free(all->queues.items[i].awaited.items);
        free(all->queues.items[i].supplied.items);
    }
    free(all->queues.items);
}

/* The nodes are one, or all of a type. NULL if memory ran out. */
static queue *queue_for(ms_start_queues *all, size_t task, ms_node_range nodes) {
    const mosched_problem *problem = all->builder->problem;
    const ms_node_row *row = &problem->tables.nodes[nodes.first];
    const uint32_t width =
        row->is_shared ? ms_width_on(&all->builder->bookings, task, nodes.first) : 0;
    size_t *newest =
        &all->newest[nodes.end - nodes.first == 1 ? nodes.first
                                                  : ms_node_count(problem) + row->type];
    for (size_t i = *newest; i != MS_NONE; i = all->queues.items[i].older) {
        if (all->queues.items[i].width == width) {
            return &all->queues.items[i];
        }
    }
    const queue fresh = {nodes, width, task, *newest, .first_free = MS_NONE};
    if (!MS_PUSH(all->queues, fresh)) {
        return NULL;
    }
    *newest = all->queues.count - 1;
    return &all->queues.items[*newest];
}

static bool join(ms_start_queues *all, size_t task, ms_node_range nodes, double arrival) {
    queue *q = queue_for(all, task, nodes);
    if (!q || !MS_RESERVE(q->awaited, q->awaited.count + 1) ||
        !MS_RESERVE(q->supplied, q->supplied.count + q->awaited.count + 1)) {
        return false;
    }
    push(&q->awaited, (ms_keyed){arrival, all->places[task]});
    return true;
}

static bool join_type(ms_start_queues *all, size_t task, ms_node_range nodes) {
    const ms_arrival *at = ms_builder_arrival_near(all->builder, nodes.first);
    const bool is_sooner = nodes.first <= at->node && at->node < nodes.end;
    return join(all, task, nodes, at->elsewhere) &&
           (!is_sooner || join(all, task, (ms_node_range){at->node, at->node + 1}, at->on_node));
}

bool ms_start_queues_add(ms_start_queues *all, size_t task) {
    const mosched_problem *problem = all->builder->problem;
    const ms_node_range allowed = ms_nodes_for(problem, task);
    bool fine = true;
    ms_builder_find_arrival(all->builder, task);
    for (size_t first = allowed.first, end = 0; fine && first < allowed.end; first = end) {
        end = ms_min_size(first + ms_type_of(problem->platform, first)->count, allowed.end);
        fine = !mosched_problem_can_run(problem, task, first) ||
               join_type(all, task, (ms_node_range){first, end});
    }
    return fine;
}

static void find_first_free(ms_start_queues *all, queue *q) {
    q->free_at = INFINITY;
    for (size_t node = q->nodes.first; node < q->nodes.end; node++) {
        const double time = mosched_builder_free_for(all->builder, q->sample, node);
        q->first_free = time < q->free_at ? node : q->first_free;
        q->free_at = ms_min(time, q->free_at);
    }
    all->work +=
        (double)(q->nodes.end - q->nodes.first) * (q->width ? SHARED_NODE_WORK : NODE_WORK);
}

/* Drops tasks that were placed from its head. */
static bool has_tasks(const ms_start_queues *all, line *l) {
    while (l->count && all->builder->is_placed[all->preferred[l->items->index].index]) {
        (void)pop(l);
    }
    return l->count > 0;
}

/* Its start and its place; the start is infinite if the queue is empty. */
static ms_keyed first_of(ms_start_queues *all, queue *q) {
    if (q->first_free == MS_NONE && q->awaited.count + q->supplied.count > 0) {
        find_first_free(all, q);
    }
    while (has_tasks(all, &q->awaited) && q->awaited.items->key <= q->free_at) {
        push(&q->supplied, (ms_keyed){0, pop(&q->awaited).index});
    }
    if (has_tasks(all, &q->supplied)) {
        return (ms_keyed){q->free_at, q->supplied.items->index};
    }
    return q->awaited.count ? *q->awaited.items : (ms_keyed){INFINITY, MS_NONE};
}

size_t ms_start_queues_first(ms_start_queues *all, size_t last_node) {
    ms_keyed best = {INFINITY, MS_NONE};
    for (queue *q = all->queues.items; q < all->queues.items + all->queues.count; q++) {
        q->first_free = q->first_free == last_node ? MS_NONE : q->first_free;
        const ms_keyed next = first_of(all, q);
        if (next.key < best.key || (next.key == best.key && next.index < best.index)) {
            best = next;
        }
    }
    all->work += QUEUE_WORK * (double)all->queues.count;
    return all->preferred[best.index].index;
}
