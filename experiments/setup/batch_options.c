#include "experiments/setup/batch_options.h"

#include "core/text/fields.h"
#include "experiments/setup/options_map.h"
#include "experiments/setup/policy_entry.h"

typedef struct builder {
    const ms_plugins *plugins;
    ms_arena *arena;
} builder;

/* One option, and how it is given a value: as its only one, or as a candidate of its search. */
typedef struct target {
    mosched_options *options;
    const mosched_option *option;
    bool searched;
} target;

static mosched_status build(const builder *b, const mosched_descriptor *descriptor,
                            const ms_value *map, mosched_options **options, mosched_error *error);

static mosched_status find_policy(const builder *b, mosched_kind kind, const ms_value *name,
                                  const mosched_descriptor **policy, mosched_error *error) {
    mosched_error cause;
    MS_TRY(ms_expect(name, MS_VALUE_SCALAR, "a policy's name", error));
    if (mosched_registry_find(b->plugins->registry, kind, name->text, policy, &cause) ==
        MOSCHED_OK) {
        return MOSCHED_OK;
    }
    const bool unloaded = b->plugins->failures.count > 0;
    return MS_BAD(error, name->place, "%s%s%s", cause.message,
                  unloaded ? "; a plugin could not be loaded: " : "",
                  unloaded ? b->plugins->failures.items[0] : "");
}

static mosched_status give_policy(const builder *b, target to, const ms_value *given,
                                  mosched_error *error) {
    const mosched_descriptor *policy = NULL;
    mosched_options *own = NULL;
    if (given->kind != MS_VALUE_SCALAR && given->kind != MS_VALUE_MAP) {
        return MS_BAD(error, given->place,
                      "%s must be a name or {name: ..., options}; to try several, write {sweep: "
                      "[...]} or {search: [...]}",
                      to.option->name);
    }
    const ms_value map = ms_policy_as_map(to.option, given, b->arena);
    MS_TRY(b->arena->failed ? MS_NO_MEMORY(error)
                            : ms_require_keys(&map, MS_KEYS("name"), to.option->name, error));
    MS_TRY(find_policy(b, to.option->kind, ms_value_item(&map, "name"), &policy, error));
    mosched_status status = build(b, policy, &map, &own, error);
    if (status == MOSCHED_OK) {
        status = ms_error_locate(
            error,
            (to.searched ? mosched_options_search_policy
                         : mosched_options_set_policy)(to.options, to.option->name, own, error),
            given->place);
    }
    mosched_options_free(own);
    return status;
}

static mosched_status give(const builder *b, target to, const ms_value *given,
                           mosched_error *error);

static mosched_status search_range(target to, const ms_value *range, mosched_error *error) {
    const char *ends[] = {NULL, NULL};
    MS_TRY(ms_expect_keys(range, MS_KEYS("from", "to"), "a search's range", error));
    MS_TRY(ms_require_keys(range, MS_KEYS("from", "to"), "a search's range", error));
    MS_TRY(ms_get_text(range, "from", &ends[0], error));
    MS_TRY(ms_get_text(range, "to", &ends[1], error));
    return ms_error_locate(
        error, mosched_options_search_range(to.options, to.option->name, ends[0], ends[1], error),
        range->place);
}

static mosched_status search(const builder *b, target to, const ms_value *given,
                             mosched_error *error) {
    const ms_value *values = ms_value_item(given, "search");
    MS_TRY(ms_expect_keys(given, MS_KEYS("search"), "a search", error));
    if (to.searched || to.option->type == MOSCHED_OPTION_PATH) {
        return MS_BAD(error, given->place, "%s",
                      to.searched ? "a search cannot be a value of another search"
                                  : "a path cannot be searched; write {sweep: [...]}");
    }
    if (values->kind == MS_VALUE_MAP) {
        return search_range(to, values, error);
    }
    if (values->kind != MS_VALUE_LIST || !values->count) {
        return MS_BAD(error, values->place,
                      "a search needs a list of values, or a range such as {from: 1, to: 9}");
    }
    to.searched = true;
    for (size_t i = 0; i < values->count; i++) {
        MS_TRY(give(b, to, &values->items[i], error));
    }
    return MOSCHED_OK;
}

/* {name: {search: [a, b]}, ...} is a search among {name: a, ...} and {name: b, ...}. */
static ms_value lifted_search(const builder *b, const ms_value *given) {
    const ms_value *name = ms_value_item(given, "name");
    const ms_value *names = ms_value_item(name, "search");
    if (!names || names->kind != MS_VALUE_LIST) {
        return *given;
    }
    ms_value list = *names;
    for (size_t i = 0; i < list.count; i++) {
        list = ms_value_with_item(b->arena, &list, i,
                                  ms_value_with(b->arena, given, "name", names->items[i]));
    }
    return ms_value_with(b->arena, name, "search", list);
}

static mosched_status give(const builder *b, target to, const ms_value *given,
                           mosched_error *error) {
    const ms_value value = lifted_search(b, given);
    MS_TRY(b->arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK);
    if (ms_value_item(&value, "search")) {
        return search(b, to, &value, error);
    }
    if (to.option->type == MOSCHED_OPTION_POLICY) {
        return give_policy(b, to, &value, error);
    }
    /* A choice may be written like a policy that has no options. */
    if (to.option->type == MOSCHED_OPTION_CHOICE && ms_value_item(&value, "name")) {
        MS_TRY(ms_expect_keys(&value, MS_KEYS("name"), to.option->name, error));
        given = value.items;
    }
    return ms_option_give(to.searched ? mosched_options_search : mosched_options_set, to.options,
                          to.option, given, error);
}

static mosched_status build(const builder *b, const mosched_descriptor *descriptor,
                            const ms_value *map, mosched_options **options, mosched_error *error) {
    const bool is_scheduler = descriptor->kind == MOSCHED_KIND_SCHEDULER;
    MS_TRY(mosched_options_create(descriptor, options, error));
    for (const ms_value *item = map->items; item < map->items + map->count; item++) {
        const mosched_option *option = NULL;
        if (ms_equal(item->key, "name") || (is_scheduler && ms_equal(item->key, "label"))) {
            continue;
        }
        MS_TRY(ms_option_named(descriptor, item, &option, error));
        MS_TRY(item->kind == MS_VALUE_NULL
                   ? MOSCHED_OK
                   : give(b, (target){*options, option, false}, item, error));
    }
    return ms_error_locate(error, ms_options_check(*options, error), map->place);
}

mosched_status ms_batch_options(const ms_plugins *plugins, const mosched_descriptor *scheduler,
                                const ms_value *entry, ms_arena *arena, mosched_options **options,
                                mosched_error *error) {
    return build(&(builder){plugins, arena}, scheduler, entry, options, error);
}

const mosched_options *ms_policy_at(const mosched_options *options, size_t index) {
    for (size_t i = 0; i < options->count; i++) {
        const ms_option_value *value = &options->values[i];
        const size_t count = value->candidate_count ? value->candidate_count : 1;
        const ms_option_value *each = value->candidate_count ? value->candidates : value;
        for (size_t j = 0; j < count; j++) {
            if (each[j].policy && index-- == 0) {
                return each[j].policy;
            }
        }
    }
    return NULL;
}
