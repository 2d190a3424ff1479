/* Sets of one type's nodes, as bits. Jobs take and leave whole stretches of them at once. */
#ifndef MS_BATCH_NODE_SET_H
#define MS_BATCH_NODE_SET_H

#include "core/base/memory.h"

enum { MS_WORD_BITS = 64 };

/* Its last word is always empty, which ends every stretch. */
typedef struct ms_node_set {
    uint64_t *words;
    size_t first, word_count; /* bit 0 is the node `first` */
} ms_node_set;

static inline ms_node_set ms_node_set_create(size_t first, size_t count, ms_arena *arena) {
    const size_t words = count / MS_WORD_BITS + 2;
    return (ms_node_set){MS_NEW(arena, uint64_t, words), first, words};
}

static inline bool ms_node_set_has(const ms_node_set *set, size_t node) {
    const size_t bit = node - set->first;
    return set->words[bit / MS_WORD_BITS] >> bit % MS_WORD_BITS & 1U;
}

/* Adds a stretch of at least one node that are all missing, or removes one that is all there. */
static inline void ms_node_set_flip(const ms_node_set *set, size_t node, size_t count) {
    const size_t from = node - set->first;
    const size_t last = from + count - 1;
    uint64_t mask = UINT64_MAX << from % MS_WORD_BITS;
    for (size_t word = from / MS_WORD_BITS; word < last / MS_WORD_BITS; word++) {
        set->words[word] ^= mask;
        mask = UINT64_MAX;
    }
    set->words[last / MS_WORD_BITS] ^=
        mask & UINT64_MAX >> (MS_WORD_BITS - 1 - last % MS_WORD_BITS);
}

/* The first member from `node` on; MS_NONE if there is none. */
static inline size_t ms_node_set_next(const ms_node_set *set, size_t node) {
    size_t word = (node - set->first) / MS_WORD_BITS;
    uint64_t bits = set->words[word] & UINT64_MAX << (node - set->first) % MS_WORD_BITS;
    while (!bits && ++word < set->word_count) {
        bits = set->words[word];
    }
    return bits ? set->first + word * MS_WORD_BITS + (size_t)__builtin_ctzll(bits) : MS_NONE;
}

/* How many members follow each other from this one on, up to `most`. */
static inline size_t ms_node_set_stretch(const ms_node_set *set, size_t node, size_t most) {
    const size_t from = node - set->first;
    size_t word = from / MS_WORD_BITS;
    uint64_t missing = ~set->words[word] & UINT64_MAX << from % MS_WORD_BITS;
    while (!missing) {
        if (++word * MS_WORD_BITS - from >= most) {
            return most;
        }
        missing = ~set->words[word];
    }
    const size_t length = word * MS_WORD_BITS + (size_t)__builtin_ctzll(missing) - from;
    return length < most ? length : most;
}

#endif
