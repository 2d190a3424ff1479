#include "game/optimizers/bills.h"

typedef struct ms_billed_node {
    size_t tasks;
    double seconds; /* of those */
    double spared;  /* what the task at hand would not pay for its edges, if it ran here */
} billed_node;

ms_bills ms_bills_create(const ms_setting *s, ms_arena *arena) {
    return (ms_bills){.setting = s,
                      .leeway = ms_leeway_create(s, arena),
                      .prices = ms_price_list_create(s, arena),
                      .nodes = MS_NEW(arena, billed_node, s->nodes)};
}

void ms_bills_post(ms_bills *b, const ms_tariff *t) {
    b->tariff = t;
    b->transfer_price = t->terms[MS_TERM_HAZARD] * b->setting->problem->platform->link_fault_rate;
    ms_price_list_post(&b->prices, &(ms_rates){t->terms, 0, t->overheating, t->hottest});
    memset(b->nodes, 0, b->setting->nodes * sizeof *b->nodes);
}

static bool edges_are_priced(const ms_bills *b) {
    return b->transfer_price + b->tariff->terms[MS_TERM_BYTES] > 0;
}

static double edge_price(const ms_bills *b, size_t edge) {
    const mosched_problem *problem = b->setting->problem;
    return b->transfer_price * problem->tables.delays[edge] +
           b->tariff->terms[MS_TERM_BYTES] * problem->graph->edges.items[edge].bytes;
}

double ms_bills_load(const ms_bills *b, const mosched_step *plan) {
    const mosched_problem *problem = b->setting->problem;
    const ms_tariff *t = b->tariff;
    double sum = 0;
    for (const mosched_step *step = plan; step < plan + b->setting->tasks; step++) {
        const double seconds = ms_duration(&problem->tables, *step);
        const ms_quote *quotes = ms_quotes_of(&b->prices, problem->tables.nodes[step->node].type);
        billed_node *node = &b->nodes[step->node];
        node->seconds += seconds;
        sum += seconds * (fabs(quotes[step->level].rate) + t->tolls[step->node] +
                          t->congestion * node->seconds) +
               (node->tasks++ ? 0 : t->waking);
    }
    for (size_t edge = 0; edges_are_priced(b) && edge < problem->graph->edges.count; edge++) {
        sum += edge_price(b, edge);
    }
    return sum;
}

static void price_edges(const ms_bills *b, size_t task, bool with_children) {
    const mosched_graph *graph = b->setting->problem->graph;
    const ms_timed_task *tasks = b->leeway.tasks;
    for (size_t node = 0; node < b->setting->nodes; node++) {
        b->nodes[node].spared = 0;
    }
    for (size_t edge = graph->first_parent[task]; edge < graph->first_parent[task + 1]; edge++) {
        b->nodes[tasks[graph->edges.items[edge].from].node].spared += edge_price(b, edge);
    }
    const size_t end = graph->first_child[task + with_children];
    for (size_t i = graph->first_child[task]; i < end; i++) {
        const size_t edge = graph->child_edges[i];
        b->nodes[tasks[graph->edges.items[edge].to].node].spared += edge_price(b, edge);
    }
}

/* Makes this the task at hand. */
static ms_window take_up(const ms_bills *b, size_t task, bool with_children) {
    ms_price_list_quote(&b->prices, task);
    if (edges_are_priced(b)) {
        price_edges(b, task, with_children);
    }
    return ms_window_of(&b->leeway, task);
}

/* Tries the levels from `high` down to `low`, while one of them could still beat `best`. */
static inline void try_node(const ms_bills *b, const ms_window *window, double excused, size_t node,
                            size_t low, size_t high, ms_bid *best) {
    const ms_tariff *t = b->tariff;
    const billed_node *n = &b->nodes[node];
    const size_t type = b->setting->problem->tables.nodes[node].type;
    const ms_quote *quotes = ms_quotes_of(&b->prices, type);
    const double per_second = t->tolls[node] + t->congestion * n->seconds;
    const double fixed = (n->tasks ? 0 : t->waking) - n->spared;
    const double least = b->prices.least[type] + fixed;
    if (!(least + per_second * quotes[high].seconds < best->bill)) {
        return;
    }
    const double start = ms_window_start(&b->leeway, window, node);
    const double end = ms_window_end(&b->leeway, window, node) + excused;
    for (size_t level = high + 1; level-- > low;) {
        const double seconds = quotes[level].seconds;
        const double rising = seconds * (per_second + t->congestion * seconds / 2) +
                              t->time * ms_max(0, start + seconds - end);
        if (!(least + rising < best->bill)) {
            break;
        }
        const double bill = quotes[level].price + fixed + rising;
        if (bill < best->bill) {
            *best =
                (ms_bid){{(uint32_t)window->task, (uint16_t)node, (uint16_t)level}, start, bill};
        }
    }
}

static ms_bid cheapest(const ms_bills *b, const ms_window *window, double excused, ms_bid best) {
    for (size_t node = 0; node < b->setting->nodes; node++) {
        try_node(b, window, excused, node, 0, b->setting->problem->tables.nodes[node].levels - 1,
                 &best);
    }
    return best;
}

static ms_bid unbilled(const ms_bills *b, mosched_step step) {
    return (ms_bid){step, ms_leeway_start(&b->leeway, step), INFINITY};
}

ms_bid ms_bills_lift(const ms_bills *b, mosched_step step) {
    billed_node *node = &b->nodes[step.node];
    ms_leeway_lift(&b->leeway, step.task, b->tariff->target);
    node->seconds =
        --node->tasks ? node->seconds - ms_duration(&b->setting->problem->tables, step) : 0;
    return unbilled(b, step);
}

ms_bid ms_bills_weigh(const ms_bills *b, ms_bid *present, double excused) {
    const mosched_step step = present->step;
    const ms_window window = take_up(b, step.task, true);
    try_node(b, &window, excused, step.node, step.level, step.level, present);
    return cheapest(b, &window, excused, *present);
}

ms_bid ms_bills_admit(const ms_bills *b, size_t task, double due) {
    ms_window window = take_up(b, task, false);
    window.to = due;
    window.late_node = MS_NONE;
    size_t node = 0; /* in case every bill overflows */
    while (!mosched_problem_can_run(b->setting->problem, task, node)) {
        node++;
    }
    return cheapest(b, &window, 0, unbilled(b, ms_top_step(b->setting, task, node)));
}

void ms_bills_put(const ms_bills *b, const ms_bid *bid) {
    billed_node *node = &b->nodes[bid->step.node];
    ms_leeway_put(&b->leeway, bid->step, bid->start);
    node->seconds += ms_duration(&b->setting->problem->tables, bid->step);
    node->tasks++;
}
