/* Arenas, for things that are freed together, and growable arrays. */
#ifndef MS_BASE_MEMORY_H
#define MS_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MS_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MS_NONE SIZE_MAX /* no such index */

enum { MS_CACHE_LINE = 64 };

/* Zero is an empty arena. `failed` stays set, so one test covers a series of allocations. */
typedef struct ms_arena {
    struct ms_block *blocks;
    unsigned char *spare;
    size_t spare_bytes;
    bool failed;
} ms_arena;

/* Zeroed memory, or NULL. Arenas never share a cache line, so each thread can have its own. */
void *ms_arena_alloc(ms_arena *arena, size_t count, size_t size);
/* The same, but not zeroed, so that pages which are never used cost nothing. */
void *ms_arena_reserve(ms_arena *arena, size_t count, size_t size);
void *ms_arena_copy(ms_arena *arena, const void *items, size_t count, size_t size);
char *ms_arena_string(ms_arena *arena, const char *text, size_t length);
void ms_arena_free(ms_arena *arena);

#define MS_NEW(arena, type, count) ((type *)ms_arena_alloc(arena, count, sizeof(type)))
#define MS_ROOM(arena, type, count) ((type *)ms_arena_reserve(arena, count, sizeof(type)))

/* Zero is an empty array; free(array.items) releases it. */
#define MS_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

/* `items` is the address of the array's pointer. On failure the array is unchanged. */
bool ms_grow(void *items, size_t *capacity, size_t needed, size_t size);

#define MS_RESERVE(array, needed)                                                                  \
    ((needed) <= (array).capacity ||                                                               \
     ms_grow(&(array).items, &(array).capacity, needed, sizeof((array).items[0])))
/* False if memory ran out. */
#define MS_PUSH(array, value)                                                                      \
    (MS_RESERVE(array, (array).count + 1) && ((array).items[(array).count++] = (value), true))

/* As malloc, but a large array gets huge pages if it can. Touching small ones for the first time
 * can take a tenth of a quick simulation. */
void *ms_alloc_in_huge_pages(size_t bytes);

/* qsort, but quick on what is sorted already, and safe on an empty array with no storage. */
void ms_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* -1, 0 or 1, for comparison functions. */
#define MS_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
