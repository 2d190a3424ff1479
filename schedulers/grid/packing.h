/* Sets of slots that fit together, and greedy ways to find them. */
#ifndef MS_GRID_PACKING_H
#define MS_GRID_PACKING_H

#include "core/base/sort.h"
#include "schedulers/grid/slots.h"

typedef struct ms_packing {
    const ms_slots *slots;
    size_t *slot_of; /* by task; MS_NONE if it has none */
    uint32_t *used;  /* by crowd */
    ms_keyed *order; /* of the slots, with room to sort them */
    double weight;
} ms_packing;

/* The lowest goes first. */
typedef double (*ms_slot_rank)(const ms_slot *slot, const void *context);

double ms_heaviest_first(const ms_slot *slot, const void *context);
double ms_earliest_due_first(const ms_slot *slot, const void *context);

/* Fill it before use. The arena has failed if memory ran out. */
ms_packing ms_packing_create(const ms_slots *slots, ms_arena *arena);
/* Empties it, and takes each slot that still fits, by rank. Ties go to the heavier slot, then to
 * the one that begins later, so a task tries its fastest nodes first. */
void ms_packing_fill(ms_packing *packing, ms_slot_rank rank, const void *context);
/* True if it holds every task that has a slot. */
bool ms_packing_is_complete(const ms_packing *packing);
/* Swaps the two if the trial is heavier. */
void ms_packing_keep_better(ms_packing *best, ms_packing *trial);

#endif
