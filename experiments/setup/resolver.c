#include "experiments/setup/resolver.h"

#include "core/base/bounds.h"
#include "core/text/fields.h"
#include "experiments/setup/scheduler_override.h"
#include "experiments/setup/sweep.h"

static mosched_status add_entry(ms_resolver *r, ms_value entry, mosched_error *error) {
    if (r->entries.count == MS_MAX_SWEEP_VARIANTS) {
        return MS_BAD(error, entry.place, "too many entries: the limit is %d",
                      MS_MAX_SWEEP_VARIANTS);
    }
    return !r->arena->failed && MS_PUSH(r->entries, entry) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

/* Adds a map for each entry. `key` is the one that a bare name stands for. A sweep over entries, or
 * over that key, makes separate entries: their labels tell them apart. */
static mosched_status flatten(ms_resolver *r, const ms_value *value, const char *key,
                              const char *what, mosched_error *error) {
    const ms_value *list = NULL;
    MS_TRY(ms_sweep_values(value, &list, error));
    list = value->kind == MS_VALUE_LIST ? value : list;
    for (size_t i = 0; list && i < list->count; i++) {
        MS_TRY(flatten(r, &list->items[i], key, what, error));
    }
    if (list) {
        return MOSCHED_OK;
    }
    const ms_value empty = ms_value_map(value->place);
    const ms_value entry =
        value->kind == MS_VALUE_SCALAR ? ms_value_with(r->arena, &empty, key, *value) : *value;
    MS_TRY(ms_expect(&entry, MS_VALUE_MAP, what, error));
    MS_TRY(ms_sweep_values(ms_value_item(&entry, key), &list, error));
    for (size_t i = 0; list && i < list->count; i++) {
        const ms_value one = ms_value_with(r->arena, &entry, key, list->items[i]);
        MS_TRY(r->arena->failed ? MS_NO_MEMORY(error) : flatten(r, &one, key, what, error));
    }
    return list ? MOSCHED_OK : add_entry(r, entry, error);
}

ms_value ms_resolver_take(ms_resolver *r, ms_place place) {
    const ms_value list = ms_value_list(r->arena, r->entries.items, r->entries.count, place);
    r->entries.count = 0;
    return list;
}

mosched_status ms_resolver_override(const ms_resolver *r, const char *section, ms_value *target,
                                    mosched_error *error) {
    for (size_t i = 0; i < r->request->override_count; i++) {
        const char *path = ms_override_within(&r->request->overrides[i], section);
        ms_value value;
        if (path) {
            MS_TRY(ms_override_value(&r->request->overrides[i], r->arena, &value, error));
            MS_TRY(ms_equal(section, "schedulers")
                       ? ms_schedulers_override(r->request->registry, target, path, &value,
                                                r->arena, error)
                       : ms_set_path(target, path, &value, r->arena, error));
        }
    }
    return MOSCHED_OK;
}

mosched_status ms_resolver_gather(ms_resolver *r, const char *section, const char *key,
                                  const char *what, ms_value *list, mosched_error *error) {
    const ms_value *given = ms_value_get(&r->root, section);
    MS_TRY(flatten(r, given, key, what, error));
    *list = ms_resolver_take(r, given->place);
    MS_TRY(ms_resolver_override(r, section, list, error));
    MS_TRY(flatten(r, list, key, what, error));
    *list = ms_resolver_take(r, given->place);
    return list->count ? MOSCHED_OK : MS_BAD(error, given->place, "%s cannot be empty", section);
}

mosched_status ms_resolver_add(ms_resolver *r, ms_value entry, const char *label_key,
                               const char *path, mosched_error *error) {
    MS_TRY(add_entry(r, entry, error));
    const ms_labelled labelled = {.given = ms_value_get(&entry, label_key), .path = path};
    return MS_PUSH(r->labels, labelled) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

mosched_status ms_resolver_label(ms_resolver *r, const char *label_key, mosched_error *error) {
    MS_TRY(ms_assign_labels(r->arena, r->labels.items, r->labels.count, error));
    for (size_t i = 0; i < r->labels.count; i++) {
        ms_value *entry = &r->entries.items[i];
        *entry = ms_value_with(r->arena, entry, label_key,
                               ms_value_string(r->labels.items[i].label, entry->place));
    }
    r->labels.count = 0;
    return r->arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}
