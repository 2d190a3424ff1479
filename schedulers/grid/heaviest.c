/* The program has a column from 0 to 1 for each slot, and a row for each task. Each crowd has a
 * column for its load and a row that derives it from the load before, so a slot has three terms
 * however long it is. One pool alone is then a flow, and most solutions are nearly whole.
 *
 * The solver only advises: its bounds are proven anew by lp.h, and its solutions are rounded by
 * greedy packing. The open node with the highest bound is next. */
#include "schedulers/grid/heaviest.h"

#include <stdlib.h>

#include "core/pareto/effort.h"
#include "schedulers/exact/lp.h"

#define RESOLUTION 1e-10 /* of the best weight; the proven bounds are about ten times finer */
#define MILLIONTHS 1e6
#define FULL 1000.0 /* the heaviest slot's cost, at which GLPK's tolerance counts least */

enum { PIVOTS_PER_ROW = 200 };

/* Its parent's decisions, and one more. The root is the first, and has none. */
typedef struct node {
    size_t parent, slot;
    bool is_taken;
} node;

typedef struct search {
    const ms_slots *slots;
    ms_packing *best, trial;
    ms_lp lp; /* the first columns are the slots' */
    double cost_per_weight;
    double step; /* all weights are multiples of it; may be 0 */
    MS_ARRAY(node) nodes;
    MS_ARRAY(ms_keyed) open; /* a heap of nodes, by minus their bound */
} search;

/* The weights' greatest common divisor, if they have at most six decimals. */
static double common_step(const ms_slots *slots) {
    double step = 0;
    for (size_t i = 0; i < slots->list.count; i++) {
        const double weight = slots->list.items[i].weight;
        double whole = round(weight * MILLIONTHS);
        if (whole / MILLIONTHS != weight) {
            return 0;
        }
        while (whole > 0) {
            const double rest = fmod(step, whole);
            step = whole;
            whole = rest;
        }
    }
    return step / MILLIONTHS;
}

static void write_program(search *s) {
    const ms_slots *slots = s->slots;
    const ms_crowd *crowds = slots->crowds.items;
    ms_lp *lp = &s->lp;
    for (size_t i = 0; i < slots->crowds.count + slots->task_count; i++) {
        (void)ms_lp_add_row(lp, i < slots->crowds.count ? 0 : -INFINITY, i >= slots->crowds.count);
    }
    for (const ms_slot *slot = slots->list.items; slot < slots->list.items + slots->list.count;
         slot++) {
        const size_t column = ms_lp_add_column(lp, 0, 1);
        const bool leaves = slot->end < slots->crowds.count && crowds[slot->end].follows;
        ms_lp_add_term(lp, slots->crowds.count + slot->task, column, 1);
        ms_lp_add_term(lp, slot->first, column, slot->width);
        ms_lp_add_term(lp, leaves ? slot->end : MS_NONE, column, -(double)slot->width);
        if (column != MS_NONE) {
            lp->columns.items[column].cost = -slot->weight * s->cost_per_weight;
        }
    }
    for (size_t crowd = 0; crowd < slots->crowds.count; crowd++) {
        const size_t load = ms_lp_add_column(lp, 0, crowds[crowd].room);
        const bool goes_on = crowd + 1 < slots->crowds.count && crowds[crowd + 1].follows;
        ms_lp_add_term(lp, crowd, load, -1);
        ms_lp_add_term(lp, goes_on ? crowd + 1 : MS_NONE, load, 1);
    }
}

static bool may_beat_best(const search *s, double bound) {
    const double noise = RESOLUTION * s->best->weight;
    return bound > s->best->weight + ms_max(s->step - noise, noise);
}

/* Returns false if memory ran out. */
static bool open_node(search *s, node fresh, double bound) {
    if (!MS_PUSH(s->nodes, fresh) || !MS_RESERVE(s->open, s->open.count + 1)) {
        return false;
    }
    ms_heap heap = {s->open.items, s->open.count++};
    ms_heap_push(&heap, (ms_keyed){-bound, s->nodes.count - 1});
    return true;
}

static void impose_decisions(const search *s, size_t at) {
    for (size_t slot = 0; slot < s->slots->list.count; slot++) {
        s->lp.columns.items[slot].range = (ms_interval){0, 1};
    }
    for (; at; at = s->nodes.items[at].parent) {
        const node *decision = &s->nodes.items[at];
        s->lp.columns.items[decision->slot].range =
            (ms_interval){decision->is_taken, decision->is_taken};
    }
}

/* The decisions hold even if the solver has failed. */
static double surest_first(const ms_slot *slot, const void *context) {
    const search *s = context;
    const ms_lp_column *column = &s->lp.columns.items[slot - s->slots->list.items];
    return column->range.low > 0 ? -2 : -fmin(fmax(column->value, 0), column->range.high);
}

/* The undecided slot with most weight in doubt; MS_NONE if all are decided. */
static size_t slot_to_decide(const search *s) {
    size_t chosen = MS_NONE;
    double most = -INFINITY;
    for (size_t slot = 0; slot < s->slots->list.count; slot++) {
        const ms_lp_column *column = &s->lp.columns.items[slot];
        const double doubt =
            fmax(0.5 - fabs(column->value - 0.5), 0) * s->slots->list.items[slot].weight;
        if (column->range.low < column->range.high && doubt > most) {
            most = doubt;
            chosen = slot;
        }
    }
    return chosen;
}

/* False if memory ran out. */
static bool explore_next(search *s, const mosched_effort *effort) {
    ms_heap heap = {s->open.items, s->open.count--};
    const ms_keyed next = ms_heap_pop(&heap);
    impose_decisions(s, next.index);
    const int pivots = (int)ms_min(PIVOTS_PER_ROW * (double)s->lp.rows.count, INT32_MAX);
    const double floor = ms_lp_floor_in_time(&s->lp, pivots, effort);
    const double bound = ms_min(-next.key, -floor / s->cost_per_weight);
    ms_packing_fill(&s->trial, surest_first, s);
    ms_packing_keep_better(s->best, &s->trial);
    const size_t slot = may_beat_best(s, bound) ? slot_to_decide(s) : MS_NONE;
    return !s->lp.out_of_memory &&
           (slot == MS_NONE || (open_node(s, (node){next.index, slot, true}, bound) &&
                                open_node(s, (node){next.index, slot, false}, bound)));
}

/* Of all tasks that have a slot. It spoils the trial. */
static double whole_weight(search *s) {
    double sum = 0;
    double heaviest = 0;
    memset(s->trial.slot_of, 0, s->slots->task_count * sizeof *s->trial.slot_of);
    for (size_t i = 0; i < s->slots->list.count; i++) {
        const ms_slot *slot = &s->slots->list.items[i];
        sum += s->trial.slot_of[slot->task]++ ? 0 : slot->weight;
        heaviest = ms_max(heaviest, slot->weight);
    }
    s->cost_per_weight = FULL / ms_max(heaviest, 1e-300);
    return sum;
}

static bool is_open(const search *s) {
    return s->open.count && may_beat_best(s, -s->open.items->key);
}

mosched_status ms_pack_heaviest(ms_packing *best, ms_packing spare, mosched_effort *effort,
                                double *ceiling, mosched_error *error) {
    search s = {
        .slots = best->slots, .best = best, .trial = spare, .step = common_step(best->slots)};
    bool fine = open_node(&s, (node){0}, whole_weight(&s));
    if (is_open(&s) && mosched_effort_left(effort)) {
        write_program(&s);
    }
    fine = fine && !s.lp.out_of_memory;
    while (fine && is_open(&s) && mosched_effort_left(effort)) {
        fine = explore_next(&s, effort);
        mosched_effort_spend(effort, 1);
    }
    *ceiling = fine && is_open(&s) ? -s.open.items->key : best->weight;
    ms_lp_free(&s.lp);
    free(s.nodes.items);
    free(s.open.items);
    return fine ? MOSCHED_OK : MS_NO_MEMORY(error);
}
