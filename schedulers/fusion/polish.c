#include "schedulers/fusion/polish.h"

#include "schedulers/toolkit/marginal.h"

#define NO_TASK UINT32_MAX
#define LATE_SHARE                                                                                 \
    0.3 /* not all, or the first task of a late path would always be the one to pay */

typedef struct ms_polished_task {
    double start, finish; /* as they were, until the sweep reaches it */
    double latest;        /* start */
    uint32_t next;        /* on its node */
    uint16_t node, level;
} task_state;

typedef struct ms_polished_node {
    double free_at;
    double next_start, next_latest; /* of its first task that the sweep has not reached */
    uint32_t next;
    bool used; /* by a task that the sweep has passed */
    ms_gap_law gap_law;
} node_state;

typedef struct ms_polished_mode {
    double rate;           /* the price of a second */
    double seconds, price; /* of the task at hand */
} mode_state;

ms_polisher ms_polisher_create(const ms_setting *s, ms_arena *arena) {
    const ms_polisher polisher = {.setting = s,
                                  .tasks = MS_NEW(arena, task_state, s->tasks),
                                  .nodes = MS_NEW(arena, node_state, s->nodes),
                                  .modes = MS_NEW(arena, mode_state, s->first_mode[s->types]),
                                  .least_prices = MS_NEW(arena, double, s->types),
                                  .keys = MS_NEW(arena, ms_keyed, 2 * s->tasks)};
    for (size_t node = 0; polisher.nodes && node < s->nodes; node++) {
        polisher.nodes[node].gap_law = ms_gap_law_of(s->problem, node);
    }
    return polisher;
}

static double arrival(const ms_polisher *p, size_t task, size_t node) {
    const mosched_problem *problem = p->setting->problem;
    const mosched_graph *graph = problem->graph;
    double time = problem->tables.tasks[task].release;
    for (size_t edge = graph->first_parent[task]; edge < graph->first_parent[task + 1]; edge++) {
        const task_state *parent = &p->tasks[graph->edges.items[edge].from];
        time = ms_max(time, parent->finish + (parent->node != node) * problem->tables.delays[edge]);
    }
    return time;
}

static double due(const ms_polisher *p, size_t task, size_t node) {
    const mosched_problem *problem = p->setting->problem;
    const mosched_graph *graph = problem->graph;
    double time = INFINITY;
    for (size_t i = graph->first_child[task]; i < graph->first_child[task + 1]; i++) {
        const size_t edge = graph->child_edges[i];
        const task_state *child = &p->tasks[graph->edges.items[edge].to];
        time = ms_min(time, child->latest - (child->node != node) * problem->tables.delays[edge]);
    }
    return time;
}

/* The times on a node that holds none of the task's neighbours, and the nodes where they differ. */
typedef struct window {
    double from, to;
    size_t early_node, late_node;
} window;

static window window_of(const ms_polisher *p, size_t task) {
    const mosched_problem *problem = p->setting->problem;
    const mosched_graph *graph = problem->graph;
    window w = {problem->tables.tasks[task].release, INFINITY, MS_NONE, MS_NONE};
    for (size_t edge = graph->first_parent[task]; edge < graph->first_parent[task + 1]; edge++) {
        const task_state *parent = &p->tasks[graph->edges.items[edge].from];
        const double time = parent->finish + problem->tables.delays[edge];
        w.early_node = time > w.from ? parent->node : w.early_node;
        w.from = ms_max(w.from, time);
    }
    for (size_t i = graph->first_child[task]; i < graph->first_child[task + 1]; i++) {
        const size_t edge = graph->child_edges[i];
        const task_state *child = &p->tasks[graph->edges.items[edge].to];
        const double time = child->latest - problem->tables.delays[edge];
        w.late_node = time < w.to ? child->node : w.late_node;
        w.to = ms_min(w.to, time);
    }
    return w;
}

static void reset_nodes(const ms_polisher *p, double target) {
    for (node_state *n = p->nodes; n < p->nodes + p->setting->nodes; n++) {
        *n = (node_state){0, target, target, NO_TASK, false, n->gap_law};
    }
}

static void aim_at(const ms_polisher *p, node_state *n, uint32_t next, double target) {
    n->next = next;
    n->next_start = next == NO_TASK ? target : p->tasks[next].start;
    n->next_latest = next == NO_TASK ? target : p->tasks[next].latest;
}

/* Leaves each node aimed at its first task. */
static void find_times(const ms_polisher *p, const mosched_step *plan, double target) {
    const ms_setting *s = p->setting;
    reset_nodes(p, target);
    for (const mosched_step *step = plan; step < plan + s->tasks; step++) {
        double *free_at = &p->nodes[step->node].free_at;
        const double start = ms_max(*free_at, arrival(p, step->task, step->node));
        *free_at = start + ms_duration(&s->problem->tables, *step);
        p->tasks[step->task] = (task_state){
            .start = start, .finish = *free_at, .node = step->node, .level = step->level};
    }
    reset_nodes(p, target);
    for (const mosched_step *step = plan + s->tasks; step-- > plan;) {
        task_state *t = &p->tasks[step->task];
        node_state *n = &p->nodes[step->node];
        t->latest = ms_min(n->next_latest, due(p, step->task, step->node)) - (t->finish - t->start);
        t->next = n->next;
        aim_at(p, n, step->task, target);
    }
}

/* Any mix of the earliest and latest starts keeps parents first, and each node's order. */
static void sort_by_time(const ms_polisher *p, const mosched_step *plan, double lateness) {
    const size_t tasks = p->setting->tasks;
    for (size_t i = 0; i < tasks; i++) {
        const task_state *t = &p->tasks[plan[i].task];
        p->keys[i] = (ms_keyed){(1 - lateness) * t->start + lateness * t->latest, plan[i].task};
    }
    ms_sort_keyed(p->keys, p->keys + tasks, tasks);
}

typedef struct sweep {
    const ms_polisher *p;
    ms_polish how;
    double per_gap_joule[MS_TERMS]; /* what each term gains from it */
    double gap_price, byte_price, transfer_price;
    double rounding; /* of times */
} sweep;

typedef struct option {
    double price;
    double seconds, gap_joules;
    size_t node, level;
} option;

/* What the node's present gap takes. A node with no task at all only rests. */
static double whole_gap(const node_state *n) {
    return n->used || n->next != NO_TASK
               ? ms_gap_joules(&n->gap_law, ms_max(0, n->next_start - n->free_at))
               : 0;
}

static double traffic_price(const sweep *w, size_t task, size_t node) {
    const mosched_problem *problem = w->p->setting->problem;
    const mosched_graph *graph = problem->graph;
    const size_t parents = graph->first_parent[task + 1] - graph->first_parent[task];
    double price = 0;
    for (size_t i = 0; i < parents + graph->first_child[task + 1] - graph->first_child[task]; i++) {
        const size_t edge = i < parents
                                ? graph->first_parent[task] + i
                                : graph->child_edges[graph->first_child[task] + i - parents];
        const ms_edge *e = &graph->edges.items[edge];
        if (w->p->tasks[i < parents ? e->from : e->to].node != node) {
            price += w->byte_price * e->bytes + w->transfer_price * problem->tables.delays[edge];
        }
    }
    return price;
}

/* Fills the task's time and price in each mode, and each type's least price. */
static void price_modes(const ms_polisher *p, size_t task) {
    const ms_setting *s = p->setting;
    for (size_t type = 0; type < s->types; type++) {
        mode_state *modes = p->modes + s->first_mode[type];
        p->least_prices[type] = INFINITY;
        for (size_t level = 0; level < ms_levels_of(s, type); level++) {
            const double seconds =
                ms_duration_in(&s->problem->tables, task, type, &ms_states_of(s, type)[level]);
            modes[level].seconds = seconds;
            modes[level].price = seconds < INFINITY ? modes[level].rate * seconds : INFINITY;
            p->least_prices[type] = ms_min(p->least_prices[type], modes[level].price);
        }
    }
}

/* Tries the levels from `high` down to `low`, while one of them could still beat `best`. */
static inline void try_node(const sweep *w, size_t task, const window *free, size_t node,
                            size_t low, size_t high, option *best) {
    const ms_polisher *p = w->p;
    const node_state *n = &p->nodes[node];
    const size_t type = p->setting->problem->tables.nodes[node].type;
    const double filled = whole_gap(n);
    double fixed = -w->gap_price * filled;
    if (!(p->least_prices[type] + fixed < best->price)) {
        return;
    }
    const double start =
        ms_max(n->free_at, node == free->early_node ? arrival(p, task, node) : free->from);
    const double end =
        w->rounding +
        ms_min(n->next_latest, node == free->late_node ? due(p, task, node) : free->to);
    const double waited = ms_gap_joules(&n->gap_law, start - n->free_at);
    const mode_state *modes = p->modes + p->setting->first_mode[type];
    fixed += w->gap_price * waited +
             (w->byte_price + w->transfer_price > 0 ? traffic_price(w, task, node) : 0);
    for (size_t level = high + 1; level-- > low;) {
        const double finish = start + modes[level].seconds;
        const double late = fixed + w->how.lateness * ms_max(0, finish - end);
        if (!(late + p->least_prices[type] < best->price)) {
            break;
        }
        const double after = ms_gap_joules(&n->gap_law, ms_max(0, n->next_start - finish));
        const double price = modes[level].price + late + w->gap_price * after;
        if (price < best->price) {
            *best = (option){price, modes[level].seconds, waited + after - filled, node, level};
        }
    }
}

/* Books a move against the limits, unless it would break one. */
static bool afford(sweep *w, const option *from, const option *to) {
    const ms_setting *s = w->p->setting;
    const ms_node_row *rows = s->problem->tables.nodes;
    const double *before = s->rates[s->first_mode[rows[from->node].type] + from->level];
    const double *after = s->rates[s->first_mode[rows[to->node].type] + to->level];
    double growth[MS_TERMS];
    for (size_t term = 0; term < MS_TERMS; term++) {
        growth[term] = after[term] * to->seconds - before[term] * from->seconds +
                       w->per_gap_joule[term] * (to->gap_joules - from->gap_joules);
        if (growth[term] > 0 && growth[term] > w->how.spare[term]) {
            return false;
        }
    }
    for (size_t term = 0; term < MS_TERMS; term++) {
        w->how.spare[term] -= growth[term];
    }
    return true;
}

static bool move(sweep *w, size_t task, mosched_random *random) {
    const ms_setting *s = w->p->setting;
    task_state *t = &w->p->tasks[task];
    const window free = window_of(w->p, task);
    option stay = {
        .price = INFINITY, .seconds = t->finish - t->start, .node = t->node, .level = t->level};
    price_modes(w->p, task);
    try_node(w, task, &free, t->node, t->level, t->level, &stay);
    option best = stay;
    best.price = t->node == w->how.emptied ? INFINITY : stay.price;
    for (size_t i = 0, node = ms_below(random, s->nodes); i < s->nodes; i++) {
        if (node != w->how.emptied) {
            try_node(w, task, &free, node, 0, s->problem->tables.nodes[node].levels - 1, &best);
        }
        node = node + 1 < s->nodes ? node + 1 : 0;
    }
    if ((best.node == t->node && best.level == t->level) || !afford(w, &stay, &best)) {
        return false;
    }
    t->node = (uint16_t)best.node;
    t->level = (uint16_t)best.level;
    return true;
}

static sweep set_prices(const ms_polisher *p, ms_polish how) {
    const ms_setting *s = p->setting;
    const mosched_platform *platform = s->problem->platform;
    sweep w = {.p = p,
               .how = how,
               .byte_price = how.prices[MS_TERM_BYTES],
               .transfer_price = how.prices[MS_TERM_HAZARD] * platform->link_fault_rate,
               .rounding = 1e-12 * how.target};
    for (size_t term = 0; term < MS_TERMS; term++) {
        w.per_gap_joule[term] =
            ms_metric_of_run(platform, s->problem->tables.nodes->states, 0, 1, s->metric_of[term]);
        w.gap_price += how.prices[term] * w.per_gap_joule[term];
    }
    w.gap_price = ms_max(w.gap_price, 0); /* electricity may pay, but gaps are not sought out */
    for (size_t type = 0; type < s->types; type++) {
        for (size_t level = 0; level < ms_levels_of(s, type); level++) {
            const ms_state *state = &ms_states_of(s, type)[level];
            double price = how.time_price +
                           how.lateness * ms_max(0, state->center + state->steady - how.hottest);
            for (size_t term = 0; term < MS_TERMS; term++) {
                price += how.prices[term] * s->rates[s->first_mode[type] + level][term];
            }
            p->modes[s->first_mode[type] + level].rate = price;
        }
    }
    return w;
}

void ms_polish_plan(const ms_polisher *p, ms_polish how, mosched_random *random,
                    mosched_step *plan) {
    const ms_setting *s = p->setting;
    sweep w = set_prices(p, how);
    find_times(p, plan, how.target);
    sort_by_time(p, plan, ms_between(random, 0, 1));
    for (size_t i = 0; i < s->tasks; i++) {
        const size_t task = p->keys[i].index;
        task_state *t = &p->tasks[task];
        aim_at(p, &p->nodes[t->node], t->next, how.target);
        double start = ms_max(p->nodes[t->node].free_at, arrival(p, task, t->node));
        const bool chosen =
            t->node == how.emptied ||
            ms_chance(random,
                      start > t->latest + w.rounding ? ms_max(how.share, LATE_SHARE) : how.share);
        if (chosen && move(&w, task, random)) {
            start = ms_max(p->nodes[t->node].free_at, arrival(p, task, t->node));
        }
        plan[i] = (mosched_step){(uint32_t)task, t->node, t->level};
        p->nodes[t->node].free_at = t->finish = start + ms_duration(&s->problem->tables, plan[i]);
        p->nodes[t->node].used = true;
    }
}
