/* The second half of loading an experiment: from the resolved document to its choices. */
#include "experiments/setup/experiment.h"

#include <stdlib.h>

#include "core/base/bounds.h"
#include "core/model/options.h"
#include "core/text/fields.h"
#include "experiments/setup/market.h"
#include "experiments/setup/platform_file.h"
#include "experiments/setup/platform_source.h"
#include "experiments/setup/scheduler_entry.h"
#include "experiments/setup/workload_entry.h"

typedef struct loader {
    const mosched_registry *registry;
    mosched_notes *notes;
    ms_experiment *experiment;
} loader;

typedef mosched_status (*add_function)(const loader *l, const ms_variant *variant,
                                       mosched_error *error);

static mosched_status add_platform(const loader *l, const ms_variant *variant,
                                   mosched_error *error) {
    ms_experiment *e = l->experiment;
    const ms_platform_choice choice = {
        .choice = {ms_value_text(&variant->value, "name"), variant->swept},
        .document = variant->value};
    if (!MS_PUSH(e->platforms, choice)) {
        return MS_NO_MEMORY(error);
    }
    return ms_platform_read(&variant->value, l->notes,
                            &e->platforms.items[e->platforms.count - 1].platform, error);
}

static mosched_status add_own_platform(const loader *l, ms_workload_choice *workload,
                                       mosched_error *error) {
    ms_experiment *e = l->experiment;
    const bool matrix = ms_is_cost_matrix(workload->graph);
    ms_variant variant = {0};
    if (matrix) {
        variant.value = ms_cost_matrix_platform(workload->graph, &e->arena);
    } else {
        const ms_value name = ms_value_bare(MS_DEFAULT_PLATFORM, MS_NOWHERE);
        ms_platform_source source;
        MS_TRY(ms_platform_fetch(l->registry, &name, &e->arena, &source, error));
        variant.value = ms_value_with(&e->arena, &source.document, "name", name);
    }
    MS_TRY(e->arena.failed ? MS_NO_MEMORY(error) : add_platform(l, &variant, error));
    workload->platform = e->platforms.count - 1;
    e->platforms.items[workload->platform].reason =
        !matrix ? "the default built-in cluster"
        : workload->graph->bandwidth != 0
            ? "one for each node type that the tasks name, at the graph's own bandwidth"
            : "one for each node type that the tasks name, with instant transfers";
    return MOSCHED_OK;
}

/* The bandwidth of the experiment's first platform; NaN if it names none. */
static double named_bandwidth(const ms_experiment *e) {
    return ms_value_get(&e->resolved, "platform") ? e->platforms.items[0].platform->bandwidth : NAN;
}

static mosched_status add_workload(const loader *l, const ms_variant *variant,
                                   mosched_error *error) {
    ms_experiment *e = l->experiment;
    const ms_value *entry = &variant->value;
    ms_workload workload;
    if (!MS_RESERVE(e->workloads, e->workloads.count + 1)) {
        return MS_NO_MEMORY(error);
    }
    MS_TRY(
        ms_workload_from_entry(l->registry, entry, named_bandwidth(e), l->notes, &workload, error));
    ms_workload_choice *choice = &e->workloads.items[e->workloads.count++];
    *choice = (ms_workload_choice){
        {ms_value_text(entry, "label"), variant->swept}, workload.graph, MS_NONE};
    if (workload.hash.hex[0]) {
        MS_TRY(ms_sources_add(&e->sources, &e->arena, "workload", ms_value_text(entry, "file"),
                              workload.hash, error));
    }
    if (workload.edges_hash.hex[0]) {
        MS_TRY(ms_sources_add(&e->sources, &e->arena, "edges", ms_value_text(entry, "edges"),
                              workload.edges_hash, error));
    }
    return ms_value_get(&e->resolved, "platform") ? MOSCHED_OK : add_own_platform(l, choice, error);
}

static mosched_status add_scheduler(const loader *l, const ms_variant *variant,
                                    mosched_error *error) {
    ms_experiment *e = l->experiment;
    const ms_value *entry = &variant->value;
    const ms_scheduler_choice choice = {.choice = {ms_value_text(entry, "label"), variant->swept},
                                        .place = entry->place};
    if (!MS_PUSH(e->schedulers, choice)) {
        return MS_NO_MEMORY(error);
    }
    return ms_scheduler_entry_options(&e->plugins, entry, &e->arena,
                                      &e->schedulers.items[e->schedulers.count - 1].options, error);
}

/* A plugin that could not be loaded is a warning here, unless it leaves nothing to run. */
static mosched_status report_plugins(const loader *l, mosched_error *error) {
    const ms_experiment *e = l->experiment;
    bool can_run = false;
    for (size_t i = 0; i < e->schedulers.count; i++) {
        can_run = can_run || !ms_is_stand_in(e->schedulers.items[i].options->descriptor);
    }
    for (size_t i = 0; i < e->plugins.failures.count; i++) {
        const char *failure = e->plugins.failures.items[i];
        MS_TRY(can_run ? ms_note(l->notes, error, MS_NOWHERE, "%s", failure)
                       : MS_BAD(error, MS_NOWHERE, "%s", failure));
    }
    return MOSCHED_OK;
}

static mosched_status read_objectives(const ms_value *value, ms_goal *goal, mosched_error *error) {
    const bool is_list = value->kind == MS_VALUE_LIST;
    goal->objective_count = is_list ? value->count : 1;
    goal->objectives_place = value->place;
    if (goal->objective_count < 1 || goal->objective_count > MOSCHED_MAX_OBJECTIVES) {
        return MS_BAD(error, value->place, "there must be 1 to %d objectives, not %zu",
                      MOSCHED_MAX_OBJECTIVES, value->count);
    }
    for (size_t i = 0; i < goal->objective_count; i++) {
        const ms_value *name = is_list ? &value->items[i] : value;
        MS_TRY(ms_expect(name, MS_VALUE_SCALAR, "an objective", error));
        MS_TRY(ms_metric_find(name->text, name->place, &goal->objectives[i], error));
    }
    return MOSCHED_OK;
}

static mosched_status add_goal(const loader *l, const ms_variant *variant, mosched_error *error) {
    const ms_value *map = &variant->value;
    ms_goal goal = {.choice = {NULL, variant->swept}, .seed = 1, .repeats = 1};
    MS_TRY(read_objectives(ms_value_item(map, "objectives"), &goal, error));
    MS_TRY(ms_limits_read(ms_value_get(map, "constraints"), goal.limits, error));
    MS_TRY(ms_get_count(map, "seed", 0, (size_t)MS_LARGEST_WHOLE, &goal.seed, error));
    MS_TRY(ms_get_count(map, "repeats", 1, MS_MAX_RUNS, &goal.repeats, error));
    return MS_PUSH(l->experiment->goals, goal) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

static mosched_status add_pricing(const loader *l, const ms_variant *variant,
                                  mosched_error *error) {
    ms_pricing pricing;
    MS_TRY(ms_pricing_read(variant, &pricing, error));
    return MS_PUSH(l->experiment->pricings, pricing) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

/* Adds each variant of each entry. `list` may be NULL. */
static mosched_status add_variants(const loader *l, const ms_value *list, const char *section,
                                   add_function add, mosched_error *error) {
    size_t total = 0;
    for (size_t i = 0; list && i < list->count; i++) {
        ms_variants variants;
        MS_TRY(ms_sweep_expand(&list->items[i], section, &l->experiment->arena, &variants, error));
        total += variants.count;
        if (total > MS_MAX_SWEEP_VARIANTS) {
            return MS_BAD(error, list->items[i].place,
                          "the sweeps make too many combinations: the limit is %d",
                          MS_MAX_SWEEP_VARIANTS);
        }
        for (size_t j = 0; j < variants.count; j++) {
            MS_TRY(add(l, &variants.items[j], error));
        }
    }
    return MOSCHED_OK;
}

static mosched_status add_goals(const loader *l, mosched_error *error) {
    ms_experiment *e = l->experiment;
    ms_value map = ms_value_map(e->resolved.place);
    for (const char *const *key = MS_KEYS("objectives", "constraints", "repeats", "seed"); *key;
         key++) {
        const ms_value *item = ms_value_item(&e->resolved, *key);
        map = item ? ms_value_with(&e->arena, &map, *key, *item) : map;
    }
    const ms_value list = ms_value_list(&e->arena, &map, 1, map.place);
    return e->arena.failed ? MS_NO_MEMORY(error) : add_variants(l, &list, "", add_goal, error);
}

static mosched_status add_pricings(const loader *l, mosched_error *error) {
    const ms_value none = {.kind = MS_VALUE_NULL};
    const ms_value *given = ms_value_get(&l->experiment->resolved, "pricing");
    const ms_value list = {.kind = MS_VALUE_LIST, .items = given ? given : &none, .count = 1};
    return add_variants(l, &list, "pricing", add_pricing, error);
}

static mosched_status choose_workload(const ms_experiment_request *request, ms_experiment *e,
                                      mosched_error *error) {
    const ms_value *workloads = ms_value_item(&e->resolved, "workloads");
    size_t index = 0;
    if (request->only_workload) {
        MS_TRY(ms_workload_find(workloads, request->only_workload, (ms_place){request->path, 0},
                                &index, error));
        e->only_workload = ms_value_text(&workloads->items[index], "label");
    }
    return MOSCHED_OK;
}

mosched_status ms_experiment_load(const ms_experiment_request *request, mosched_notes *notes,
                                  ms_experiment *experiment, mosched_error *error) {
    const loader l = {request->registry, notes, experiment};
    const ms_value *root = &experiment->resolved;
    *experiment = (ms_experiment){.plugins = {.notes = notes}};
    MS_TRY(ms_experiment_resolve(request, &experiment->arena, &experiment->resolved,
                                 &experiment->sources, &experiment->plugins, error));
    MS_TRY(ms_note_empty_keys(root, notes, error));
    /* The workloads come last, so that a slip elsewhere shows before they are read. */
    MS_TRY(add_goals(&l, error));
    MS_TRY(add_pricings(&l, error));
    MS_TRY(choose_workload(request, experiment, error));
    MS_TRY(add_variants(&l, ms_value_item(root, "schedulers"), "schedulers", add_scheduler, error));
    MS_TRY(report_plugins(&l, error));
    MS_TRY(add_variants(&l, ms_value_item(ms_value_item(root, "platform"), "sweep"), "platform",
                        add_platform, error));
    MS_TRY(add_variants(&l, ms_value_item(root, "workloads"), "workloads", add_workload, error));
    experiment->resolved = ms_value_with(
        &experiment->arena, root, "schedulers",
        ms_scheduler_entries_pinned(&experiment->plugins, ms_value_item(root, "schedulers"),
                                    &experiment->arena));
    if (experiment->arena.failed) {
        return MS_NO_MEMORY(error);
    }
    return request->only_markets ? MOSCHED_OK : ms_cases_prepare(experiment, notes, error);
}

void ms_experiment_free(ms_experiment *experiment) {
    for (size_t i = 0; i < experiment->workloads.count; i++) {
        mosched_graph_free(experiment->workloads.items[i].graph);
    }
    for (size_t i = 0; i < experiment->platforms.count; i++) {
        mosched_platform_free(experiment->platforms.items[i].platform);
    }
    for (size_t i = 0; i < experiment->schedulers.count; i++) {
        mosched_options_free(experiment->schedulers.items[i].options);
    }
    for (size_t i = 0; i < experiment->markets.count; i++) {
        ms_market_free(experiment->markets.items[i]);
    }
    ms_plugins_free(&experiment->plugins);
    free(experiment->sources.items);
    free(experiment->workloads.items);
    free(experiment->platforms.items);
    free(experiment->pricings.items);
    free(experiment->markets.items);
    free(experiment->goals.items);
    free(experiment->schedulers.items);
    free(experiment->cases.items);
    ms_arena_free(&experiment->arena);
}
