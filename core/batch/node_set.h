/* Sets of one type's nodes, as bits. Jobs take and leave whole stretches of them at once. A short
 * stretch takes no branch that depends on where it lies, since that could not be predicted. */
#ifndef MS_BATCH_NODE_SET_H
#define MS_BATCH_NODE_SET_H

#include "core/base/memory.h"

enum { MS_WORD_BITS = 64 };

typedef struct ms_node_set {
    uint64_t *words; /* the last two are always empty */
    uint64_t *used;  /* a bit for each word that is not empty */
    size_t first;    /* bit 0 is this node */
    size_t used_count;
} ms_node_set;

static inline ms_node_set ms_node_set_create(size_t first, size_t count, ms_arena *arena) {
    const size_t words = count / MS_WORD_BITS + 3;
    const size_t used = words / MS_WORD_BITS + 1;
    return (ms_node_set){MS_NEW(arena, uint64_t, words), MS_NEW(arena, uint64_t, used), first,
                         used};
}

static inline bool ms_node_set_has(const ms_node_set *set, size_t node) {
    const size_t bit = node - set->first;
    return set->words[bit / MS_WORD_BITS] >> bit % MS_WORD_BITS & 1U;
}

static inline void ms_node_set_flip_word(const ms_node_set *set, size_t word, uint64_t mask) {
    const uint64_t was = set->words[word];
    set->words[word] = was ^ mask;
    set->used[word / MS_WORD_BITS] ^= (uint64_t)((was == 0) != (was == mask))
                                      << word % MS_WORD_BITS;
}

/* Adds a stretch of at least one node that are all missing, or removes one that is all there. */
static inline void ms_node_set_flip(const ms_node_set *set, size_t node, size_t count) {
    const size_t shift = (node - set->first) % MS_WORD_BITS;
    for (size_t word = (node - set->first) / MS_WORD_BITS;; word++, count -= MS_WORD_BITS) {
        const uint64_t mask = count < MS_WORD_BITS ? ~(UINT64_MAX << count) : UINT64_MAX;
        ms_node_set_flip_word(set, word, mask << shift);
        ms_node_set_flip_word(set, word + 1, mask >> 1U >> (MS_WORD_BITS - 1 - shift));
        if (count <= MS_WORD_BITS) {
            return;
        }
    }
}

/* The first member from `node` on; MS_NONE if there is none. */
static inline size_t ms_node_set_next(const ms_node_set *set, size_t node) {
    const size_t own = (node - set->first) / MS_WORD_BITS;
    const uint64_t rest = set->words[own] & UINT64_MAX << (node - set->first) % MS_WORD_BITS;
    size_t group = own / MS_WORD_BITS;
    uint64_t used = set->used[group] & (UINT64_MAX - (rest == 0)) << own % MS_WORD_BITS;
    while (!used) {
        if (++group == set->used_count) {
            return MS_NONE;
        }
        used = set->used[group];
    }
    const size_t word = group * MS_WORD_BITS + (size_t)__builtin_ctzll(used);
    const uint64_t bits = rest | (set->words[word] & -(uint64_t)(rest == 0));
    return set->first + word * MS_WORD_BITS + (size_t)__builtin_ctzll(bits);
}

/* How many members follow each other from this one on, up to `most`. */
static inline size_t ms_node_set_stretch(const ms_node_set *set, size_t node, size_t most) {
    const size_t shift = (node - set->first) % MS_WORD_BITS;
    const uint64_t *word = &set->words[(node - set->first) / MS_WORD_BITS];
    for (size_t length = 0;; word++, length += MS_WORD_BITS) {
        uint64_t missing = ~(word[0] >> shift | word[1] << 1U << (MS_WORD_BITS - 1 - shift));
        missing |= (uint64_t)(most - length < MS_WORD_BITS) << (most - length) % MS_WORD_BITS;
        if (missing) {
            return length + (size_t)__builtin_ctzll(missing);
        }
    }
}

#endif
