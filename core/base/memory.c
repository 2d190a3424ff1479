#include "core/base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Under AddressSanitizer each allocation is a block of its own, so that overruns are seen. */
#ifdef __SANITIZE_ADDRESS__
enum { SHARED_BLOCK_BYTES = 0, PADDING = 0 };
#else
enum { SHARED_BLOCK_BYTES = 8192, PADDING = MS_CACHE_LINE };
#endif

struct ms_block {
    struct ms_block *next;
    alignas(max_align_t) unsigned char bytes[];
};

static unsigned char *add_block(ms_arena *arena, size_t bytes, bool zeroed) {
    const size_t size = sizeof(struct ms_block) + PADDING + bytes + PADDING;
    struct ms_block *block = zeroed ? calloc(1, size) : malloc(size);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes + PADDING;
}

static void *allocate(ms_arena *arena, size_t count, size_t size, bool zeroed) {
    if (size && count > SIZE_MAX / 2 / size) {
        arena->failed = true;
        return NULL;
    }
    if (count * size > SHARED_BLOCK_BYTES / 8 || count * size == 0) {
        return add_block(arena, count * size, zeroed);
    }
    const size_t unit = alignof(max_align_t);
    const size_t bytes = (count * size + unit - 1) / unit * unit;
    if (bytes > arena->spare_bytes) {
        arena->spare = add_block(arena, SHARED_BLOCK_BYTES, true);
        arena->spare_bytes = arena->spare ? SHARED_BLOCK_BYTES : 0;
    }
    unsigned char *memory = arena->spare;
    if (memory) {
        arena->spare += bytes;
        arena->spare_bytes -= bytes;
    }
    return memory;
}

void *ms_arena_alloc(ms_arena *arena, size_t count, size_t size) {
    return allocate(arena, count, size, true);
}

void *ms_arena_reserve(ms_arena *arena, size_t count, size_t size) {
    return allocate(arena, count, size, false);
}

void *ms_arena_copy(ms_arena *arena, const void *items, size_t count, size_t size) {
    void *copy = ms_arena_alloc(arena, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

char *ms_arena_string(ms_arena *arena, const char *text, size_t length) {
    char *copy = ms_arena_alloc(arena, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

void ms_arena_free(ms_arena *arena) {
    /* The arena may live in one of its own blocks. */
    struct ms_block *block = arena->blocks;
    *arena = (ms_arena){0};
    while (block) {
        struct ms_block *next = block->next;
        free(block);
        block = next;
    }
}

bool ms_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed > SIZE_MAX / 4 / size) {
        return false;
    }
    const size_t room = needed + needed / 2 + 8;
    void *memory = NULL;
    memcpy(&memory, items, sizeof memory);
    void *larger = realloc(memory, room * size);
    if (!larger) {
        return false;
    }
    memcpy(items, &larger, sizeof larger);
    *capacity = room;
    /* cppcheck-suppress memleak ; memcpy stored the pointer */
    return true;
}

void ms_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    const char *item = items;
    for (size_t i = 1; i < count; i++, item += size) {
        if (compare(item, item + size) > 0) {
            qsort(items, count, size, compare);
            return;
        }
    }
}

void *ms_alloc_in_huge_pages(size_t bytes) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20U;
    if (bytes >= page / 2) {
        const size_t whole = (bytes + page - 1) / page * page;
        void *memory = aligned_alloc(page, whole);
        if (memory) {
            (void)madvise(memory, whole, MADV_HUGEPAGE);
        }
        return memory;
    }
#endif
    return malloc(bytes);
}
