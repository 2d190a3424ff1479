/* Resolving `platform`: each one read in, changed by the overrides, and named. */
#include "core/text/fields.h"
#include "experiments/setup/own_machine.h"
#include "experiments/setup/platform_source.h"
#include "experiments/setup/resolver.h"
#include "experiments/setup/sweep.h"
#include "experiments/setup/tariff_files.h"

static bool is_overridden(const ms_resolver *r, const char *section) {
    for (size_t i = 0; i < r->request->override_count; i++) {
        if (ms_override_within(&r->request->overrides[i], section)) {
            return true;
        }
    }
    return false;
}

/* A built-in's name stands for its own figures, so a changed one gets another. */
static const char *builtin_label(const ms_resolver *r, const char *name) {
    ms_text label = {0};
    ms_text_addf(&label, "%s%s", name, is_overridden(r, "platform") ? "-changed" : "");
    return ms_text_keep(&label, r->arena);
}

static mosched_status add_platforms(ms_resolver *r, const ms_value *value, mosched_error *error) {
    const ms_value *list = NULL;
    MS_TRY(ms_sweep_values(value, &list, error));
    for (size_t i = 0; list && i < list->count; i++) {
        MS_TRY(add_platforms(r, &list->items[i], error));
    }
    if (list) {
        return MOSCHED_OK;
    }
    if (value->kind == MS_VALUE_LIST) {
        return MS_BAD(error, value->place,
                      "platform cannot be a list; to try several, write {sweep: [...]}");
    }
    ms_platform_source source = {.document = *value};
    const char *name = "inline";
    if (value->kind == MS_VALUE_SCALAR) {
        MS_TRY(ms_platform_fetch(r->request->registry, value, r->arena, &source, error));
        name =
            source.path ? ms_path_absolute(r->arena, source.path) : builtin_label(r, value->text);
    }
    if (source.path) {
        MS_TRY(ms_sources_add(r->sources, r->arena, "platform", source.path, source.hash, error));
    }
    MS_TRY(ms_expect(&source.document, MS_VALUE_MAP, "a platform", error));
    MS_TRY(ms_resolver_override(r, "platform", &source.document, error));
    MS_TRY(ms_tariff_files_pin(&source.document, r->sources, r->arena, error));
    return ms_resolver_add(r, source.document, "name", name, error);
}

/* The platform that the first workload would get, for overrides to change. */
static mosched_status implicit_platform(const ms_resolver *r, ms_value *platform,
                                        mosched_error *error) {
    MS_TRY(ms_resolver_read_first(r, error));
    if (r->first->log) {
        MS_TRY(ms_own_machine(r->arena, platform, error));
        *platform = ms_value_with(r->arena, platform, "name",
                                  ms_value_bare(builtin_label(r, MS_OWN_MACHINE), MS_NOWHERE));
    } else {
        *platform = r->first->graph && ms_is_cost_matrix(r->first->graph)
                        ? ms_cost_matrix_platform(r->first->graph, r->arena)
                        : ms_value_bare(MS_DEFAULT_PLATFORM, MS_NOWHERE);
    }
    return r->arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

mosched_status ms_resolve_platforms(ms_resolver *r, mosched_error *error) {
    const ms_value *given = ms_value_item(&r->root, "platform");
    ms_value implicit;
    if (!given || given->kind == MS_VALUE_NULL) {
        if (!is_overridden(r, "platform")) {
            return MOSCHED_OK;
        }
        MS_TRY(implicit_platform(r, &implicit, error));
        given = &implicit;
    }
    MS_TRY(add_platforms(r, given, error));
    MS_TRY(ms_resolver_label(r, "name", error));
    const ms_value sweep = ms_value_map(given->place);
    r->root =
        ms_value_with(r->arena, &r->root, "platform",
                      ms_value_with(r->arena, &sweep, "sweep", ms_resolver_take(r, given->place)));
    return MOSCHED_OK;
}
