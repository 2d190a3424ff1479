/* An experiment's platforms: those that it names, and those that its workloads get by default. */
#include "core/text/fields.h"
#include "experiments/setup/loader.h"
#include "experiments/setup/own_machine.h"
#include "experiments/setup/platform_file.h"
#include "experiments/setup/platform_source.h"

static mosched_status read_platform(const ms_loader *l, const ms_variant *variant,
                                    ms_platform_choice *choice, mosched_error *error) {
    *choice =
        (ms_platform_choice){.choice = {ms_value_text(&variant->value, "name"), variant->swept},
                             .document = variant->value};
    MS_TRY(ms_platform_complete(&choice->document, &l->experiment->arena, l->notes, error));
    return ms_platform_read(&choice->document, l->notes, &choice->platform, error);
}

static mosched_status add_platform(const ms_loader *l, const ms_variant *variant,
                                   mosched_error *error) {
    ms_experiment *e = l->experiment;
    if (!MS_PUSH(e->platforms, (ms_platform_choice){0})) {
        return MS_NO_MEMORY(error);
    }
    return read_platform(l, variant, &e->platforms.items[e->platforms.count - 1], error);
}

const ms_value *ms_named_platforms(const ms_experiment *e) {
    return ms_value_item(ms_value_item(&e->resolved, "platform"), "sweep");
}

const ms_value *ms_sized_by_log(const ms_experiment *e) {
    return ms_named_platforms(e) ? ms_size_from_log(ms_named_platforms(e)) : NULL;
}

bool ms_shares_platforms(const ms_experiment *e) {
    return ms_named_platforms(e) &&
           !(ms_sized_by_log(e) && ms_value_item(&e->resolved, "workloads")->count);
}

mosched_status ms_loader_add_shared_platforms(const ms_loader *l, mosched_error *error) {
    const ms_experiment *e = l->experiment;
    return ms_loader_add_variants(l, ms_shares_platforms(e) ? ms_named_platforms(e) : NULL,
                                  "platform", add_platform, error);
}

/* For the workload that was added last. */
static mosched_status add_sized_platform(const ms_loader *l, const ms_variant *variant,
                                         mosched_error *error) {
    ms_experiment *e = l->experiment;
    ms_variant sized = *variant;
    MS_TRY(ms_size_for_log(e->workloads.items[e->workloads.count - 1].log, &e->arena, &sized.value,
                           error));
    MS_TRY(add_platform(l, &sized, error));
    e->platforms.items[e->platforms.count - 1].reason =
        ms_size_from_log(&variant->value) ? "sized by the log" : "";
    return MOSCHED_OK;
}

static mosched_status add_own_machine(const ms_loader *l, mosched_error *error) {
    ms_experiment *e = l->experiment;
    ms_variant variant = {0};
    MS_TRY(ms_own_machine(&e->arena, &variant.value, error));
    variant.value =
        ms_value_with(&e->arena, &variant.value, "name", ms_value_bare(MS_OWN_MACHINE, MS_NOWHERE));
    MS_TRY(e->arena.failed ? MS_NO_MEMORY(error) : add_sized_platform(l, &variant, error));
    e->platforms.items[e->platforms.count - 1].reason =
        "the log's own size; Batsim's measured powers, illustrative faults and prices";
    return MOSCHED_OK;
}

static mosched_status add_matrix_platform(const ms_loader *l, const mosched_graph *graph,
                                          mosched_error *error) {
    ms_experiment *e = l->experiment;
    const ms_variant variant = {.value = ms_cost_matrix_platform(graph, &e->arena)};
    MS_TRY(e->arena.failed ? MS_NO_MEMORY(error) : add_platform(l, &variant, error));
    e->platforms.items[e->platforms.count - 1].reason =
        graph->bandwidth != 0
            ? "one for each node type that the tasks name, at the graph's own bandwidth"
            : "one for each node type that the tasks name, with instant transfers";
    return MOSCHED_OK;
}

mosched_status ms_loader_read_default_cluster(const ms_loader *l, mosched_error *error) {
    ms_experiment *e = l->experiment;
    if (e->default_cluster.platform) {
        return MOSCHED_OK;
    }
    const ms_value name = ms_value_bare(MS_DEFAULT_PLATFORM, MS_NOWHERE);
    ms_platform_source source;
    MS_TRY(ms_platform_fetch(l->registry, &name, &e->arena, &source, error));
    const ms_variant variant = {.value = ms_value_with(&e->arena, &source.document, "name", name)};
    MS_TRY(e->arena.failed ? MS_NO_MEMORY(error)
                           : read_platform(l, &variant, &e->default_cluster, error));
    e->default_cluster.reason = "the default built-in cluster";
    return MOSCHED_OK;
}

static mosched_status add_default_cluster(const ms_loader *l, mosched_error *error) {
    ms_experiment *e = l->experiment;
    MS_TRY(ms_loader_read_default_cluster(l, error));
    return MS_PUSH(e->platforms, e->default_cluster) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

mosched_status ms_loader_add_own_platforms(const ms_loader *l, ms_workload_choice *workload,
                                           bool is_fitted, mosched_error *error) {
    const ms_experiment *e = l->experiment;
    workload->platform = e->platforms.count;
    if (!ms_named_platforms(e) && workload->log) {
        return add_own_machine(l, error);
    }
    if (!ms_named_platforms(e)) {
        return !is_fitted && ms_is_cost_matrix(workload->graph)
                   ? add_matrix_platform(l, workload->graph, error)
                   : add_default_cluster(l, error);
    }
    return workload->log
               ? ms_loader_add_variants(l, ms_named_platforms(e), "platform", add_sized_platform,
                                        error)
               : MS_BAD(error, ms_sized_by_log(e)->place,
                        "only a job log can size a platform, and '%.300s' is a task graph",
                        workload->choice.label);
}
