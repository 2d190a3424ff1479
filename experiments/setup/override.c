#include "experiments/setup/override.h"

#include "core/base/bounds.h"
#include "core/base/suggest.h"
#include "core/text/fields.h"
#include "experiments/setup/paths.h"

mosched_status ms_override_value(const ms_override *override, ms_arena *arena, ms_value *value,
                                 mosched_error *error) {
    const ms_place place = {override->origin, 0};
    size_t steps = 1;
    for (const char *at = override->key; *at; at++) {
        steps += *at == '.';
    }
    if (!override->key[0] || override->key[0] == '.' || ms_ends_with(override->key, ".") ||
        steps > MS_MAX_DEPTH / 4) {
        return MS_BAD(error, place, "'%.200s' is no key; write one like constraints.budget",
                      override->key);
    }
    *value = ms_value_string(override->text, place);
    return override->literal
               ? MOSCHED_OK
               : ms_document_parse(ms_span_of(override->text), place, arena, value, error);
}

/* Names may hold dots, so they are matched against the path, not cut from it. */
static bool starts_with_step(const char *path, const char *step, const char **rest) {
    const size_t length = step ? strlen(step) : 0;
    if (!length || !ms_starts_with(path, step) || (path[length] && path[length] != '.')) {
        return false;
    }
    *rest = path + length + (path[length] == '.');
    return true;
}

static const char *name_of(const ms_value *item) {
    const char *file = ms_value_text(item, "file");
    return file ? ms_base_name(file)
                : ms_value_text(item, ms_value_item(item, "generate") ? "generate" : "name");
}

size_t ms_path_item(const ms_value *list, const char *path, const char **rest) {
    for (size_t i = 0; i < list->count; i++) {
        if (starts_with_step(path, ms_value_text(&list->items[i], "label"), rest)) {
            return i;
        }
    }
    for (size_t i = 0; i < list->count; i++) {
        if (starts_with_step(path, name_of(&list->items[i]), rest) ||
            starts_with_step(path, ms_exact((double)i).text, rest)) {
            return i;
        }
    }
    return MS_NONE;
}

static mosched_status set_in_item(ms_value *container, size_t index, const char *path,
                                  const ms_value *value, ms_arena *arena, mosched_error *error) {
    ms_value item = container->items[index];
    MS_TRY(ms_set_path(&item, path, value, arena, error));
    item.key = container->items[index].key;
    *container = ms_value_with_item(arena, container, index, item);
    return MOSCHED_OK;
}

static mosched_status set_in_every_item(ms_value *list, const char *path, const ms_value *value,
                                        ms_arena *arena, mosched_error *error) {
    ms_value *items = ms_arena_copy(arena, list->items, list->count, sizeof *items);
    if (!items) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < list->count; i++) {
        MS_TRY(ms_set_path(&items[i], path, value, arena, error));
    }
    list->items = items;
    return MOSCHED_OK;
}

static mosched_status set_in_list(ms_value *list, const char *path, const ms_value *value,
                                  ms_arena *arena, mosched_error *error) {
    const char *rest = NULL;
    const size_t index = ms_path_item(list, path, &rest);
    if (index != MS_NONE) {
        return set_in_item(list, index, rest, value, arena, error);
    }
    if (!strchr(path, '.') && (path[0] < '0' || path[0] > '9')) {
        return set_in_every_item(list, path, value, arena, error);
    }
    const char *step = ms_arena_string(arena, path, strcspn(path, "."));
    ms_suggestion nearest = ms_suggestion_for(step ? step : path);
    for (size_t i = 0; i < list->count; i++) {
        const char *label = ms_value_text(&list->items[i], "label");
        if (label || name_of(&list->items[i])) {
            ms_suggestion_offer(&nearest, label ? label : name_of(&list->items[i]));
        }
    }
    return MS_UNKNOWN(error, value->place, "list item", &nearest);
}

static mosched_status set_in_map(ms_value *map, const char *path, const ms_value *value,
                                 ms_arena *arena, mosched_error *error) {
    const char *rest = NULL;
    for (size_t i = 0; i < map->count; i++) {
        if (strchr(map->items[i].key, '.') && starts_with_step(path, map->items[i].key, &rest)) {
            return set_in_item(map, i, rest, value, arena, error);
        }
    }
    const size_t length = strcspn(path, ".");
    const char *key = ms_arena_string(arena, path, length);
    if (key && !ms_value_item(map, key)) {
        *map = ms_value_with(arena, map, key, ms_value_map(value->place));
    }
    if (arena->failed) {
        return MS_NO_MEMORY(error);
    }
    return set_in_item(map, (size_t)(ms_value_item(map, key) - map->items),
                       path + length + (path[length] == '.'), value, arena, error);
}

mosched_status ms_set_path(ms_value *root, const char *path, const ms_value *value, ms_arena *arena,
                           mosched_error *error) {
    const ms_value *swept = ms_value_item(root, "sweep");
    if (!path[0]) {
        *root = *value;
    } else if (swept && swept->kind == MS_VALUE_LIST && !ms_starts_with(path, "sweep")) {
        ms_value values = *swept;
        MS_TRY(set_in_every_item(&values, path, value, arena, error));
        *root = ms_value_with(arena, root, "sweep", values);
    } else if (root->kind == MS_VALUE_LIST) {
        MS_TRY(set_in_list(root, path, value, arena, error));
    } else {
        *root = root->kind == MS_VALUE_MAP ? *root : ms_value_map(value->place);
        MS_TRY(set_in_map(root, path, value, arena, error));
    }
    return arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}
