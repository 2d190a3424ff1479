#include "experiments/setup/scheduler_override.h"

#include "core/model/options.h"
#include "core/text/fields.h"
#include "experiments/setup/override.h"
#include "experiments/setup/policy_entry.h"

static const mosched_descriptor *scheduler_of(const mosched_registry *registry,
                                              const ms_value *entry) {
    const char *name = ms_value_text(entry, "name");
    const mosched_descriptor *found = NULL;
    (void)mosched_registry_find(registry, MOSCHED_KIND_SCHEDULER, name ? name : "", &found, NULL);
    return found;
}

/* A scheduler from a plugin that is missing might have the option. Says whether any has. */
static bool set_shared_option(const mosched_registry *registry, ms_value *list, const char *option,
                              const ms_value *value, ms_arena *arena) {
    bool taken = false;
    for (size_t i = 0; i < list->count; i++) {
        const mosched_descriptor *scheduler = scheduler_of(registry, &list->items[i]);
        if (scheduler ? ms_option_index(scheduler, option) != MS_NONE : !strchr(option, '.')) {
            *list = ms_value_with_item(arena, list, i,
                                       ms_value_with(arena, &list->items[i], option, *value));
            taken = true;
        }
    }
    return taken;
}

/* Does nothing unless the path goes through one of the entry's policies. */
static mosched_status change_policy(ms_policy_change *change, ms_value *list, size_t index,
                                    const char *path, ms_arena *arena, mosched_error *error) {
    const ms_value *entry = &list->items[index];
    const mosched_descriptor *scheduler = scheduler_of(change->registry, entry);
    const size_t length = strcspn(path, ".");
    const char *key = ms_arena_string(arena, path, length);
    change->option =
        scheduler && key ? ms_option_at(scheduler, ms_option_index(scheduler, key)) : NULL;
    if (!change->option || change->option->type != MOSCHED_OPTION_POLICY || !path[length]) {
        return MOSCHED_OK;
    }
    const ms_value *given = ms_value_get(entry, key);
    ms_value policy = given ? *given : ms_value_bare(change->option->preset, change->value->place);
    change->path = path + length + 1;
    MS_TRY(ms_policy_change_apply(change, &policy, arena, error));
    *list = ms_value_with_item(arena, list, index, ms_value_with(arena, entry, key, policy));
    return MOSCHED_OK;
}

static mosched_status change_policies(ms_policy_change *change, ms_value *list, const char *path,
                                      ms_arena *arena, mosched_error *error) {
    const char *rest = path;
    const size_t named = ms_path_item(list, path, &rest);
    for (size_t i = 0; i < list->count; i++) {
        if (named == MS_NONE || named == i) {
            MS_TRY(change_policy(change, list, i, rest, arena, error));
        }
    }
    return MOSCHED_OK;
}

mosched_status ms_schedulers_override(const mosched_registry *registry, ms_value *list,
                                      const char *path, const ms_value *value, ms_arena *arena,
                                      mosched_error *error) {
    if (set_shared_option(registry, list, path, value, arena) ||
        (value->kind == MS_VALUE_NULL && !strchr(path, '.'))) {
        return MOSCHED_OK;
    }
    ms_policy_change change = {.registry = registry, .value = value};
    MS_TRY(change_policies(&change, list, path, arena, error));
    change.forced = !change.taken;
    MS_TRY(change.forced ? change_policies(&change, list, path, arena, error) : MOSCHED_OK);
    return change.taken ? MOSCHED_OK : ms_set_path(list, path, value, arena, error);
}
