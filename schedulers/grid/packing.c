#include "schedulers/grid/packing.h"

double ms_heaviest_first(const ms_slot *slot, const void *context) {
    (void)context;
    return -slot->weight;
}

double ms_earliest_due_first(const ms_slot *slot, const void *context) {
    (void)context;
    return slot->to;
}

static double latest_start_first(const ms_slot *slot, const void *context) {
    (void)context;
    return -slot->from;
}

ms_packing ms_packing_create(const ms_slots *slots, ms_arena *arena) {
    return (ms_packing){.slots = slots,
                        .slot_of = MS_NEW(arena, size_t, slots->task_count),
                        .used = MS_NEW(arena, uint32_t, slots->crowds.count),
                        .order = MS_NEW(arena, ms_keyed, 2 * slots->list.count)};
}

static void sort_by(const ms_packing *packing, ms_slot_rank rank, const void *context) {
    const size_t count = packing->slots->list.count;
    for (ms_keyed *item = packing->order; item < packing->order + count; item++) {
        item->key = rank(&packing->slots->list.items[item->index], context);
    }
    ms_sort_keyed(packing->order, packing->order + count, count);
}

static void take_if_it_fits(ms_packing *packing, size_t index) {
    const ms_slot *slot = &packing->slots->list.items[index];
    bool fits = packing->slot_of[slot->task] == MS_NONE;
    for (size_t crowd = slot->first; fits && crowd < slot->end; crowd++) {
        fits = packing->used[crowd] + slot->width <= packing->slots->crowds.items[crowd].room;
    }
    if (!fits) {
        return;
    }
    for (size_t crowd = slot->first; crowd < slot->end; crowd++) {
        packing->used[crowd] += slot->width;
    }
    packing->slot_of[slot->task] = index;
    packing->weight += slot->weight;
}

void ms_packing_fill(ms_packing *packing, ms_slot_rank rank, const void *context) {
    const ms_slots *slots = packing->slots;
    packing->weight = 0;
    memset(packing->used, 0, slots->crowds.count * sizeof *packing->used);
    for (size_t task = 0; task < slots->task_count; task++) {
        packing->slot_of[task] = MS_NONE;
    }
    for (size_t i = 0; i < slots->list.count; i++) {
        packing->order[i].index = i;
    }
    sort_by(packing, latest_start_first, NULL);
    sort_by(packing, ms_heaviest_first, NULL);
    sort_by(packing, rank, context);
    for (size_t i = 0; i < slots->list.count; i++) {
        take_if_it_fits(packing, packing->order[i].index);
    }
}

bool ms_packing_is_complete(const ms_packing *packing) {
    for (size_t i = 0; i < packing->slots->list.count; i++) {
        if (packing->slot_of[packing->slots->list.items[i].task] == MS_NONE) {
            return false;
        }
    }
    return true;
}

void ms_packing_keep_better(ms_packing *best, ms_packing *trial) {
    if (trial->weight > best->weight) {
        const ms_packing beaten = *best;
        *best = *trial;
        *trial = beaten;
    }
}
