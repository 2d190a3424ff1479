#include "core/base/sort.h"

#include <stdbool.h>
#include <string.h>

/* Merges without a branch on the keys, which a sort cannot predict. */
static void merge(const ms_keyed *from, size_t middle, size_t end, ms_keyed *to) {
    size_t left = 0;
    size_t right = middle;
    const bool in_order = middle == end || from[middle - 1].key <= from[middle].key;
    while (!in_order && left < middle && right < end) {
        const bool take_right = from[right].key < from[left].key;
        *to++ = from[take_right ? right : left];
        right += take_right;
        left += !take_right;
    }
    while (left < middle) {
        *to++ = from[left++];
    }
    while (right < end) {
        *to++ = from[right++];
    }
}

void ms_sort_keyed(ms_keyed *items, ms_keyed *spare, size_t count) {
    ms_keyed *from = items;
    ms_keyed *to = spare;
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t at = 0; at < count; at += 2 * width) {
            const size_t left = count - at;
            merge(from + at, width < left ? width : left, 2 * width < left ? 2 * width : left,
                  to + at);
        }
        ms_keyed *merged = to;
        to = from;
        from = merged;
    }
    if (from != items) {
        memcpy(items, from, count * sizeof *items);
    }
}

static bool comes_first(ms_keyed a, ms_keyed b) {
    return a.key < b.key || (a.key == b.key && a.index < b.index);
}

void ms_heap_push(ms_heap *heap, ms_keyed item) {
    size_t at = heap->count++;
    for (; at > 0 && comes_first(item, heap->items[(at - 1) / 2]); at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = item;
}

ms_keyed ms_heap_pop(ms_heap *heap) {
    ms_keyed *items = heap->items;
    const ms_keyed least = items[0];
    const ms_keyed last = items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; child = 2 * at + 1) {
        child += child + 1 < heap->count && comes_first(items[child + 1], items[child]);
        if (!comes_first(items[child], last)) {
            break;
        }
        items[at] = items[child];
        at = child;
    }
    items[at] = last;
    return least;
}
