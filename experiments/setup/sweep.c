#include "experiments/setup/sweep.h"

#include "core/base/bounds.h"
#include "core/text/fields.h"
#include "core/text/writer.h"

mosched_status ms_sweep_values(const ms_value *value, const ms_value **values,
                               mosched_error *error) {
    *values = ms_value_item(value, "sweep");
    if (!*values) {
        return MOSCHED_OK;
    }
    MS_TRY(ms_expect_keys(value, MS_KEYS("sweep"), "a sweep", error));
    MS_TRY(ms_expect(*values, MS_VALUE_LIST, "a sweep", error));
    return (*values)->count ? MOSCHED_OK
                            : MS_BAD(error, (*values)->place, "a sweep needs at least one value");
}

mosched_status ms_refuse_search(const ms_value *value, mosched_error *error) {
    if (value->key && ms_equal(value->key, "room")) { /* its reader knows what it may search */
        return MOSCHED_OK;
    }
    const ms_value *search = value->count == 1 ? ms_value_item(value, "search") : NULL;
    /* Anything else under that key may belong to a user or a node type of that name. */
    if (search && (search->kind == MS_VALUE_LIST || ms_value_item(search, "from"))) {
        return MS_BAD(
            error, search->place,
            "only the options of a batch scheduler and its policies, and the room's temperature, "
            "can be searched; to try several values here, write {sweep: [...]}");
    }
    for (size_t i = 0; i < value->count; i++) {
        MS_TRY(ms_refuse_search(&value->items[i], error));
    }
    return MOSCHED_OK;
}

static mosched_status refuse_count(ms_place place, mosched_error *error) {
    return MS_BAD(error, place, "the sweeps make too many combinations: the limit is %d",
                  MS_MAX_SWEEP_VARIANTS);
}

/* A value's variants, counted once so that picking each of them takes no walk over all. */
typedef struct census {
    size_t count;
    size_t first; /* as one of a sweep's values: how many variants the earlier ones have */
    bool holds_sweep;
    struct census *items; /* of a sweep's values, or else of the value's own items */
} census;

static mosched_status count_variants(const ms_value *value, ms_arena *arena, census *own,
                                     mosched_error *error) {
    const ms_value *values = NULL;
    MS_TRY(ms_sweep_values(value, &values, error));
    const ms_value *parent = values ? values : value;
    census *items = MS_NEW(arena, census, parent->count + 1);
    if (!items) {
        return MS_NO_MEMORY(error);
    }
    *own = (census){.holds_sweep = values != NULL, .items = items};
    uint64_t total = values ? 0 : 1;
    for (size_t i = 0; i < parent->count; i++) {
        MS_TRY(count_variants(&parent->items[i], arena, &items[i], error));
        items[i].first = (size_t)total;
        own->holds_sweep = own->holds_sweep || items[i].holds_sweep;
        total = values ? total + items[i].count : total * items[i].count;
        if (total > MS_MAX_SWEEP_VARIANTS) {
            return refuse_count(parent->items[i].place, error);
        }
    }
    own->count = (size_t)total;
    return MOSCHED_OK;
}

typedef struct picker {
    ms_arena *arena;
    ms_text path;
    const ms_swept **tail; /* where the next swept value is linked in */
} picker;

static ms_value pick(picker *p, const ms_value *value, const census *own, size_t index);

static void record(picker *p, const ms_value *chosen) {
    ms_text text = {0};
    if (chosen->kind == MS_VALUE_SCALAR) {
        ms_text_add(&text, chosen->text);
    } else {
        ms_yaml_write_inline(&text, chosen);
    }
    ms_swept *swept = MS_NEW(p->arena, ms_swept, 1);
    const char *kept = ms_text_keep(&text, p->arena);
    if (swept) {
        *swept = (ms_swept){
            ms_arena_string(p->arena, ms_text_string(&p->path), p->path.bytes.count), kept, NULL};
        *p->tail = swept;
        p->tail = &swept->next;
    }
}

static ms_value pick_from_sweep(picker *p, const ms_value *values, const census *counts,
                                size_t index) {
    size_t low = 0;
    for (size_t high = values->count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(counts[middle].first <= index ? &low : &high) = middle;
    }
    const ms_value *alternative = &values->items[low];
    const ms_value chosen = pick(p, alternative, &counts[low], index - counts[low].first);
    if (!ms_value_item(alternative, "sweep")) { /* a sweep directly inside has filled the column */
        record(p, &chosen);
    }
    return chosen;
}

/* A list's item goes by its name, if it has one. */
static void descend(ms_text *path, const ms_value *container, size_t index) {
    const ms_value *item = &container->items[index];
    const char *name = container->kind == MS_VALUE_MAP ? item->key : ms_value_text(item, "name");
    ms_text_add(path, path->bytes.count ? "." : "");
    if (name) {
        ms_text_add(path, name);
    } else {
        ms_text_addf(path, "%zu", index);
    }
}

static ms_value pick(picker *p, const ms_value *value, const census *own, size_t index) {
    const ms_value *values = ms_value_item(value, "sweep");
    if (values) {
        return pick_from_sweep(p, values, own->items, index);
    }
    ms_value copy = *value;
    ms_value *items = own->holds_sweep
                          ? ms_arena_copy(p->arena, value->items, value->count, sizeof *items)
                          : NULL;
    const size_t path_length = p->path.bytes.count;
    size_t stride = own->count;
    /* NOLINTBEGIN(clang-analyzer-core.DivideZero): every value has at least one variant */
    for (size_t i = 0; items && i < value->count; i++) {
        stride /= own->items[i].count;
        descend(&p->path, value, i);
        items[i] = pick(p, &value->items[i], &own->items[i], index / stride);
        items[i].key = value->items[i].key;
        ms_text_truncate(&p->path, path_length);
        index %= stride;
    }
    /* NOLINTEND(clang-analyzer-core.DivideZero) */
    copy.items = items ? items : value->items;
    return copy;
}

mosched_status ms_sweep_expand(const ms_value *value, const char *path, ms_arena *arena,
                               ms_variants *variants, mosched_error *error) {
    census all;
    MS_TRY(count_variants(value, arena, &all, error));
    variants->count = all.count;
    variants->items = MS_NEW(arena, ms_variant, variants->count);
    picker p = {.arena = arena};
    ms_text_add(&p.path, path);
    for (size_t i = 0; i < variants->count && !arena->failed; i++) {
        p.tail = &variants->items[i].swept;
        variants->items[i].value = pick(&p, value, &all, i);
    }
    const bool failed = arena->failed || p.path.failed;
    ms_text_free(&p.path);
    return failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

mosched_status ms_sweep_expand_entry(const ms_value *entry, const char *section, size_t *total,
                                     ms_arena *arena, ms_variants *variants, mosched_error *error) {
    MS_TRY(ms_sweep_expand(entry, section, arena, variants, error));
    *total += variants->count;
    return *total > MS_MAX_SWEEP_VARIANTS ? refuse_count(entry->place, error) : MOSCHED_OK;
}

const ms_swept *ms_swept_join(ms_arena *arena, const ms_swept *first, const char *prefix,
                              const ms_swept *rest) {
    const ms_swept *head = rest;
    const ms_swept **tail = &head;
    for (; first; first = first->next) {
        ms_swept *copy = ms_starts_with(first->column, prefix) ? MS_NEW(arena, ms_swept, 1) : NULL;
        if (copy) {
            *copy = (ms_swept){first->column, first->text, rest};
            *tail = copy;
            tail = &copy->next;
        }
    }
    return head;
}
