#include "experiments/setup/resolve.h"

#include <stdlib.h>

#include "core/base/bounds.h"
#include "core/text/fields.h"
#include "experiments/setup/file_kind.h"
#include "experiments/setup/platform_source.h"
#include "experiments/setup/resolver.h"
#include "experiments/setup/scheduler_entry.h"

#define DEFAULTS(objectives, scheduler)                                                            \
    "{version: 1, objectives: [" objectives "], schedulers: [" scheduler "], repeats: 1, seed: 1}"
#define GRAPH_DEFAULTS DEFAULTS("makespan, energy, hazard", "fusion")
#define LOG_DEFAULTS DEFAULTS("mean_bounded_slowdown, energy, hazard", "easy")

static mosched_status load_root(ms_resolver *r, mosched_error *error) {
    const char *path = r->request->path;
    bool experiment = false;
    MS_TRY(ms_is_experiment(path, &experiment, error));
    if (!experiment) {
        r->root = ms_value_map(MS_NOWHERE);
        r->root = ms_value_with(r->arena, &r->root, "workloads", ms_value_string(path, MS_NOWHERE));
        return MOSCHED_OK;
    }
    ms_hash hash;
    MS_TRY(ms_document_load(path, MS_MAX_CONFIG_BYTES, r->arena, &r->root, &hash, error));
    MS_TRY(ms_expect(&r->root, MS_VALUE_MAP, "an experiment", error));
    if (ms_value_item(&r->root, "node_types")) {
        return MS_BAD(error, ms_value_item(&r->root, "node_types")->place,
                      "node_types belongs to a platform; name that with 'platform:' or --platform");
    }
    return ms_sources_add(r->sources, r->arena, "experiment", path, hash, error);
}

/* Those into a section wait until its entries have their full form. */
static mosched_status override_root(ms_resolver *r, mosched_error *error) {
    for (size_t i = 0; i < r->request->override_count; i++) {
        const ms_override *override = &r->request->overrides[i];
        ms_value value;
        MS_TRY(ms_override_value(override, r->arena, &value, error));
        if (!ms_override_within(override, "platform") &&
            !ms_override_within(override, "workloads") &&
            !ms_override_within(override, "schedulers")) {
            MS_TRY(ms_set_path(&r->root, override->key, &value, r->arena, error));
        }
    }
    return MOSCHED_OK;
}

static mosched_status add_defaults(ms_resolver *r, const char *text, mosched_error *error) {
    ms_value defaults;
    MS_TRY(ms_document_parse(ms_span_of(text), MS_NOWHERE, r->arena, &defaults, error));
    for (size_t i = 0; i < defaults.count; i++) {
        const ms_value *given = ms_value_item(&r->root, defaults.items[i].key);
        if (given && given->kind == MS_VALUE_EMPTY) {
            return MS_BAD(error, given->place, "'%s' has no value", given->key);
        }
        if (!given || given->kind == MS_VALUE_NULL) {
            r->root = ms_value_with(r->arena, &r->root, defaults.items[i].key, defaults.items[i]);
        }
    }
    return MOSCHED_OK;
}

/* A market alone needs none, and then no workload picks the platform either. */
static void do_without_workloads(ms_resolver *r) {
    r->root = ms_value_with(r->arena, &r->root, "workloads",
                            ms_value_list(r->arena, NULL, 0, MS_NOWHERE));
    if (!ms_value_get(&r->root, "platform")) {
        r->root = ms_value_with(r->arena, &r->root, "platform",
                                ms_value_bare(MS_DEFAULT_PLATFORM, MS_NOWHERE));
    }
}

static mosched_status add_scheduler(ms_resolver *r, ms_value entry, mosched_error *error) {
    MS_TRY(ms_scheduler_entry_resolve(r->plugins, &entry, r->arena, error));
    return ms_resolver_add(r, entry, "label", ms_value_text(&entry, "name"), error);
}

static mosched_status resolve_plugins(ms_resolver *r, mosched_error *error) {
    const ms_value *given[] = {ms_value_get(&r->root, "plugins"), r->request->plugins};
    ms_value list = ms_value_list(r->arena, NULL, 0, MS_NOWHERE);
    for (size_t i = 0; i < MS_COUNT(given) && !r->request->without_schedulers; i++) {
        if (given[i]) {
            MS_TRY(ms_plugins_load(r->plugins, given[i], r->arena, r->sources, &list, error));
        }
    }
    r->root = ms_value_with(r->arena, &r->root, "plugins",
                            list.count ? list : (ms_value){.kind = MS_VALUE_NULL});
    return MOSCHED_OK;
}

static mosched_status resolve_schedulers(ms_resolver *r, mosched_error *error) {
    ms_value list = {0};
    if (!r->request->without_schedulers) {
        MS_TRY(ms_resolver_gather(r, "schedulers", "name", "a scheduler", &list, error));
    }
    for (size_t i = 0; i < list.count; i++) {
        MS_TRY(add_scheduler(r, list.items[i], error));
    }
    MS_TRY(ms_resolver_label(r, "label", error));
    r->root = ms_value_with(r->arena, &r->root, "schedulers", ms_resolver_take(r, list.place));
    return MOSCHED_OK;
}

/* Makes the root from what the file states, the overrides and these defaults. */
static mosched_status settle_root(ms_resolver *r, const ms_value *stated, const char *defaults,
                                  mosched_error *error) {
    r->root = *stated;
    MS_TRY(add_defaults(r, defaults, error)); /* for overrides to reach into */
    MS_TRY(override_root(r, error));
    MS_TRY(ms_expect_version(&r->root, "version", MS_EXPERIMENT_VERSION, error));
    MS_TRY(ms_expect_keys(&r->root,
                          MS_KEYS("version", "platform", "workloads", "objectives", "constraints",
                                  "pricing", "schedulers", "plugins", "repeats", "seed"),
                          "an experiment", error));
    MS_TRY(add_defaults(r, defaults, error)); /* where an override said null */
    return r->arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

static bool is_default(const ms_resolver *r, const char *key) {
    return !ms_value_item(&r->root, key)->place.file;
}

/* The root starts with the defaults for graphs. Where it uses one, the first workload may show that
 * it needs those for logs. */
static mosched_status adapt_defaults(ms_resolver *r, const ms_value *stated, mosched_error *error) {
    if (!is_default(r, "objectives") && !is_default(r, "schedulers")) {
        return MOSCHED_OK;
    }
    MS_TRY(ms_resolver_read_first(r, error));
    const ms_value workloads = *ms_value_item(&r->root, "workloads");
    MS_TRY(r->first->log ? settle_root(r, stated, LOG_DEFAULTS, error) : MOSCHED_OK);
    r->root = ms_value_with(r->arena, &r->root, "workloads", workloads);
    return MOSCHED_OK;
}

static mosched_status resolve(ms_resolver *r, mosched_error *error) {
    MS_TRY(load_root(r, error));
    const ms_value stated = r->root;
    MS_TRY(settle_root(r, &stated, GRAPH_DEFAULTS, error));
    if (r->request->only_markets && !ms_value_get(&r->root, "workloads")) {
        do_without_workloads(r);
        MS_TRY(resolve_schedulers(r, error));
        return r->arena->failed ? MS_NO_MEMORY(error) : ms_resolve_platforms(r, error);
    }
    MS_TRY(ms_require_keys(&r->root, MS_KEYS("workloads"), "an experiment", error));
    MS_TRY(ms_resolve_workloads(r, error));
    MS_TRY(r->arena->failed ? MS_NO_MEMORY(error) : adapt_defaults(r, &stated, error));
    MS_TRY(resolve_plugins(r, error));
    MS_TRY(resolve_schedulers(r, error));
    MS_TRY(r->arena->failed ? MS_NO_MEMORY(error) : ms_resolve_platforms(r, error));
    return r->arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

mosched_status ms_experiment_resolve(const ms_experiment_request *request, ms_arena *arena,
                                     ms_value *resolved, ms_source_files *sources,
                                     ms_plugins *plugins, ms_workload *first,
                                     mosched_error *error) {
    ms_resolver r = {
        .request = request, .arena = arena, .sources = sources, .plugins = plugins, .first = first};
    plugins->registry = request->registry;
    const mosched_status status = resolve(&r, error);
    *resolved = r.root;
    free(r.entries.items);
    free(r.labels.items);
    free(r.paths.items);
    return status;
}

mosched_status ms_experiment_plugins(const ms_experiment_request *request, ms_arena *arena,
                                     ms_plugins *plugins, mosched_error *error) {
    ms_source_files sources = {0};
    ms_resolver r = {.request = request,
                     .arena = arena,
                     .sources = &sources,
                     .plugins = plugins,
                     .root = ms_value_map(MS_NOWHERE)};
    plugins->registry = request->registry;
    mosched_status status = request->path ? ms_document_load(request->path, MS_MAX_CONFIG_BYTES,
                                                             arena, &r.root, NULL, error)
                                          : MOSCHED_OK;
    if (status == MOSCHED_OK) {
        status = ms_expect(&r.root, MS_VALUE_MAP, "an experiment", error);
    }
    if (status == MOSCHED_OK) {
        status = resolve_plugins(&r, error);
    }
    free(sources.items);
    return status;
}
