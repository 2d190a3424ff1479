#include "experiments/setup/override.h"

#include "core/base/bounds.h"
#include "core/base/suggest.h"
#include "core/text/fields.h"
#include "experiments/setup/paths.h"

/* The keys of list items, in experiments and platforms, that hold keys or items of their own. */
static const char *const NESTED_KEYS[] = {"speedup", "columns",       "workflows", "arrivals",
                                          "levels",  "dynamic_power", "sleep",     "thermal",
                                          "faults",  "power_supply",  "group"};

/* Where a bare value is short for a map with that value under one key. */
static const struct {
    const char *owner, *key;
} SHORT_FORMS[] = {{"speedup", "name"}, {"workflows", "file"}, {"levels", "frequency"}};

typedef struct change {
    const ms_value *value;
    ms_arena *arena;
} change;

/* `owner` is the nearest key above the target, past any lists and sweeps. */
static mosched_status set(const change *c, ms_value *target, const char *owner, const char *path,
                          mosched_error *error);

const char *ms_override_within(const ms_override *override, const char *section) {
    const size_t length = strlen(section);
    return ms_starts_with(override->key, section) && override->key[length] == '.'
               ? override->key + length + 1
               : NULL;
}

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
    double number = 0; /* which would be taken for a position */
    const bool is_bare =
        item->kind == MS_VALUE_SCALAR && !ms_number_parse(ms_span_of(item->text), &number);
    const char *file = is_bare ? item->text : ms_value_text(item, "file");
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

static mosched_status set_in_item(const change *c, ms_value *container, size_t index,
                                  const char *owner, const char *path, mosched_error *error) {
    ms_value item = container->items[index];
    MS_TRY(set(c, &item, owner, path, error));
    item.key = container->items[index].key;
    *container = ms_value_with_item(c->arena, container, index, item);
    return MOSCHED_OK;
}

static mosched_status set_in_every_item(const change *c, ms_value *list, const char *owner,
                                        const char *path, mosched_error *error) {
    ms_value *items = ms_arena_copy(c->arena, list->items, list->count, sizeof *items);
    if (!items) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < list->count; i++) {
        MS_TRY(set(c, &items[i], owner, path, error));
    }
    list->items = items;
    return MOSCHED_OK;
}

/* Of a step that more steps follow, and that might as well be a mistyped item. */
static bool is_key_of_items(const ms_value *list, const char *step) {
    bool found = false;
    for (size_t i = 0; !found && i < MS_COUNT(NESTED_KEYS); i++) {
        found = ms_equal(NESTED_KEYS[i], step);
    }
    for (size_t i = 0; !found && i < list->count; i++) {
        found = ms_value_item(&list->items[i], step) != NULL;
    }
    return found;
}

static mosched_status refuse_step(const ms_value *list, const char *step, ms_place place,
                                  mosched_error *error) {
    ms_suggestion item = ms_suggestion_for(step);
    ms_suggestion key = ms_suggestion_for(step);
    for (size_t i = 0; i < list->count; i++) {
        const char *label = ms_value_text(&list->items[i], "label");
        if (label || name_of(&list->items[i])) {
            ms_suggestion_offer(&item, label ? label : name_of(&list->items[i]));
        }
    }
    for (size_t i = 0; i < MS_COUNT(NESTED_KEYS); i++) {
        ms_suggestion_offer(&key, NESTED_KEYS[i]);
    }
    return key.distance < item.distance ? MS_UNKNOWN(error, place, "key", &key)
                                        : MS_UNKNOWN(error, place, "list item", &item);
}

static mosched_status set_in_list(const change *c, ms_value *list, const char *owner,
                                  const char *path, mosched_error *error) {
    const char *rest = NULL;
    const size_t index = ms_path_item(list, path, &rest);
    if (index != MS_NONE) {
        return set_in_item(c, list, index, owner, rest, error);
    }
    const size_t length = strcspn(path, ".");
    const char *step = ms_arena_string(c->arena, path, length);
    MS_TRY(step ? MOSCHED_OK : MS_NO_MEMORY(error));
    const bool is_key = path[length] ? is_key_of_items(list, step) : step[0] < '0' || step[0] > '9';
    return is_key ? set_in_every_item(c, list, owner, path, error)
                  : refuse_step(list, step, c->value->place, error);
}

static mosched_status set_in_map(const change *c, ms_value *map, const char *path,
                                 mosched_error *error) {
    const char *rest = NULL;
    for (size_t i = 0; i < map->count; i++) {
        if (strchr(map->items[i].key, '.') && starts_with_step(path, map->items[i].key, &rest)) {
            return set_in_item(c, map, i, map->items[i].key, rest, error);
        }
    }
    const size_t length = strcspn(path, ".");
    const char *key = ms_arena_string(c->arena, path, length);
    if (key && !ms_value_item(map, key)) {
        *map = ms_value_with(c->arena, map, key, ms_value_map(c->value->place));
    }
    if (c->arena->failed) {
        return MS_NO_MEMORY(error);
    }
    return set_in_item(c, map, (size_t)(ms_value_item(map, key) - map->items), key,
                       path + length + (path[length] == '.'), error);
}

/* A short form keeps its meaning. Any other value that is no map gives way to an empty one. */
static ms_value as_map(const change *c, const ms_value *target, const char *owner) {
    for (size_t i = 0; target->kind == MS_VALUE_SCALAR && i < MS_COUNT(SHORT_FORMS); i++) {
        if (ms_equal(owner, SHORT_FORMS[i].owner)) {
            const ms_value empty = ms_value_map(target->place);
            return ms_value_with(c->arena, &empty, SHORT_FORMS[i].key, *target);
        }
    }
    return target->kind == MS_VALUE_MAP ? *target : ms_value_map(c->value->place);
}

static mosched_status set(const change *c, ms_value *target, const char *owner, const char *path,
                          mosched_error *error) {
    const ms_value *swept = ms_value_item(target, "sweep");
    const char *rest = NULL;
    if (!path[0]) {
        *target = *c->value;
    } else if (swept && swept->kind == MS_VALUE_LIST) {
        ms_value values = *swept;
        MS_TRY(starts_with_step(path, "sweep", &rest)
                   ? set(c, &values, owner, rest, error)
                   : set_in_every_item(c, &values, owner, path, error));
        *target = ms_value_with(c->arena, target, "sweep", values);
    } else if (target->kind == MS_VALUE_LIST) {
        MS_TRY(set_in_list(c, target, owner, path, error));
    } else {
        *target = as_map(c, target, starts_with_step(path, "sweep", &rest) ? "" : owner);
        MS_TRY(set_in_map(c, target, path, error));
    }
    return c->arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

mosched_status ms_set_path(ms_value *root, const char *path, const ms_value *value, ms_arena *arena,
                           mosched_error *error) {
    return set(&(change){value, arena}, root, "", path, error);
}
