/* The second half of loading an experiment: from the resolved document to its choices. */
#include "experiments/setup/experiment.h"

#include <stdlib.h>

#include "core/base/bounds.h"
#include "core/model/options.h"
#include "core/text/fields.h"
#include "experiments/setup/kinds.h"
#include "experiments/setup/loader.h"
#include "experiments/setup/market.h"
#include "experiments/setup/reference.h"
#include "experiments/setup/scheduler_entry.h"

mosched_status ms_loader_add_variants(const ms_loader *l, const ms_value *list, const char *section,
                                      ms_add_variant add, mosched_error *error) {
    size_t total = 0;
    for (size_t i = 0; list && i < list->count; i++) {
        ms_variants variants;
        MS_TRY(ms_sweep_expand_entry(&list->items[i], section, &total, &l->experiment->arena,
                                     &variants, error));
        for (size_t j = 0; j < variants.count; j++) {
            MS_TRY(add(l, &variants.items[j], error));
        }
    }
    return MOSCHED_OK;
}

static mosched_status add_scheduler(const ms_loader *l, const ms_variant *variant,
                                    mosched_error *error) {
    ms_experiment *e = l->experiment;
    const ms_value *entry = &variant->value;
    const ms_scheduler_choice choice = {.choice = {ms_value_text(entry, "label"), variant->swept},
                                        .place = entry->place,
                                        .entry = *entry};
    if (!MS_PUSH(e->schedulers, choice)) {
        return MS_NO_MEMORY(error);
    }
    return ms_scheduler_entry_options(&e->plugins, entry, &e->arena,
                                      &e->schedulers.items[e->schedulers.count - 1].options, error);
}

/* A plugin that could not be loaded is a warning here, unless it leaves nothing to run. */
static mosched_status report_plugins(const ms_loader *l, mosched_error *error) {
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

static mosched_status add_goal(const ms_loader *l, const ms_variant *variant,
                               mosched_error *error) {
    const ms_value *map = &variant->value;
    ms_goal goal = {.choice = {NULL, variant->swept}, .seed = 1, .repeats = 1};
    MS_TRY(read_objectives(ms_value_item(map, "objectives"), &goal, error));
    MS_TRY(ms_limits_read(ms_value_get(map, "constraints"), goal.limits, error));
    MS_TRY(ms_get_count(map, "seed", 0, (size_t)MS_LARGEST_WHOLE, &goal.seed, error));
    MS_TRY(ms_get_count(map, "repeats", 1, MS_MAX_RUNS, &goal.repeats, error));
    return MS_PUSH(l->experiment->goals, goal) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

static mosched_status add_pricing(const ms_loader *l, const ms_variant *variant,
                                  mosched_error *error) {
    ms_pricing pricing;
    MS_TRY(ms_pricing_read(variant, &pricing, error));
    return MS_PUSH(l->experiment->pricings, pricing) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

static mosched_status add_goals(const ms_loader *l, mosched_error *error) {
    ms_experiment *e = l->experiment;
    ms_value map = ms_value_map(e->resolved.place);
    for (const char *const *key = MS_KEYS("objectives", "constraints", "repeats", "seed"); *key;
         key++) {
        const ms_value *item = ms_value_item(&e->resolved, *key);
        map = item ? ms_value_with(&e->arena, &map, *key, *item) : map;
    }
    const ms_value list = ms_value_list(&e->arena, &map, 1, map.place);
    return e->arena.failed ? MS_NO_MEMORY(error)
                           : ms_loader_add_variants(l, &list, "", add_goal, error);
}

static mosched_status add_pricings(const ms_loader *l, mosched_error *error) {
    const ms_value none = {.kind = MS_VALUE_NULL};
    const ms_value *given = ms_value_get(&l->experiment->resolved, "pricing");
    const ms_value list = {.kind = MS_VALUE_LIST, .items = given ? given : &none, .count = 1};
    return ms_loader_add_variants(l, &list, "pricing", add_pricing, error);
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

/* Batch schedulers look at their own searches. */
static mosched_status refuse_searches(const ms_value *root, mosched_error *error) {
    for (const ms_value *item = root->items; item < root->items + root->count; item++) {
        MS_TRY(ms_equal(item->key, "schedulers") ? MOSCHED_OK : ms_refuse_search(item, error));
    }
    return MOSCHED_OK;
}

static mosched_status load(const ms_loader *l, const ms_experiment_request *request,
                           mosched_error *error) {
    ms_experiment *e = l->experiment;
    const ms_value *root = &e->resolved;
    MS_TRY(ms_experiment_resolve(request, &e->arena, &e->resolved, &e->sources, &e->plugins,
                                 l->first, error));
    MS_TRY(ms_note_empty_keys(root, l->notes, error));
    MS_TRY(refuse_searches(root, error));
    /* The workloads come last, so that a slip elsewhere shows before they are read. */
    MS_TRY(add_goals(l, error));
    MS_TRY(add_pricings(l, error));
    MS_TRY(choose_workload(request, e, error));
    MS_TRY(ms_loader_add_variants(l, ms_value_item(root, "schedulers"), "schedulers", add_scheduler,
                                  error));
    MS_TRY(report_plugins(l, error));
    MS_TRY(ms_loader_add_shared_platforms(l, error));
    MS_TRY(ms_loader_add_workloads(l, error));
    MS_TRY(ms_check_parts_suit(e, error));
    MS_TRY(ms_is_on_logs(e) ? ms_reference_prepare(e, error) : MOSCHED_OK);
    e->resolved = ms_value_with(
        &e->arena, root, "schedulers",
        ms_scheduler_entries_pinned(&e->plugins, ms_value_item(root, "schedulers"), &e->arena));
    if (e->arena.failed) {
        return MS_NO_MEMORY(error);
    }
    return request->only_markets ? MOSCHED_OK : ms_cases_prepare(e, l->threads, l->notes, error);
}

mosched_status ms_experiment_load(const ms_experiment_request *request, mosched_notes *notes,
                                  ms_experiment *experiment, mosched_error *error) {
    ms_workload first = {0};
    *experiment = (ms_experiment){.plugins = {.notes = notes}};
    const mosched_status status =
        load(&(ms_loader){request->registry, notes, experiment, &first, request->threads}, request,
             error);
    ms_workload_free(&first);
    /* A list that could not be built looks empty, and may have been refused as such. */
    return experiment->arena.failed ? MS_NO_MEMORY(error) : status;
}

void ms_experiment_free(ms_experiment *experiment) {
    for (size_t i = 0; i < experiment->workloads.count; i++) {
        mosched_graph_free(experiment->workloads.items[i].graph);
        mosched_log_free(experiment->workloads.items[i].log);
    }
    for (size_t i = 0; i < experiment->platforms.count; i++) {
        if (experiment->platforms.items[i].platform != experiment->default_cluster.platform) {
            mosched_platform_free(experiment->platforms.items[i].platform);
        }
    }
    mosched_platform_free(experiment->default_cluster.platform);
    for (size_t i = 0; i < experiment->schedulers.count; i++) {
        mosched_options_free(experiment->schedulers.items[i].options);
    }
    for (size_t i = 0; i < experiment->markets.count; i++) {
        ms_market_free(experiment->markets.items[i]);
    }
    mosched_options_free(experiment->reference);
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
