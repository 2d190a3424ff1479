/* Resolving `workloads`: one labelled entry for each file and each generator. */
#include "core/base/suggest.h"
#include "core/text/fields.h"
#include "experiments/setup/resolver.h"
#include "experiments/setup/sweep.h"
#include "experiments/setup/workflow_entries.h"
#include "experiments/setup/workload_entry.h"

/* Like those over files, a sweep over generators makes separate entries. */
static mosched_status add_generated(ms_resolver *r, const ms_value *entry, mosched_error *error) {
    const ms_value *kinds = NULL;
    const char *kind = "";
    MS_TRY(ms_sweep_values(ms_value_item(entry, "generate"), &kinds, error));
    for (size_t i = 0; kinds && i < kinds->count; i++) {
        const ms_value one = ms_value_with(r->arena, entry, "generate", kinds->items[i]);
        MS_TRY(r->arena->failed ? MS_NO_MEMORY(error) : add_generated(r, &one, error));
    }
    if (kinds) {
        return MOSCHED_OK;
    }
    MS_TRY(ms_require_keys(entry, MS_KEYS("generate"), "a workload", error));
    MS_TRY(ms_get_text(entry, "generate", &kind, error));
    const char *path = NULL;
    MS_TRY(ms_get_text(entry, "file", &path, error));
    ms_value rebased = *entry;
    if (path) {
        const ms_value *file = ms_value_item(entry, "file");
        rebased = ms_value_with(r->arena, entry, "file",
                                ms_value_string(ms_path_of(r->arena, file), file->place));
    }
    return ms_resolver_add(r, rebased, "label", kind, error);
}

static mosched_status add_files(ms_resolver *r, const ms_value *given, mosched_error *error) {
    const char *text = NULL;
    ms_value rebased = *given;
    const ms_value *entry = &rebased;
    MS_TRY(ms_expect_keys(entry,
                          MS_KEYS("file", "generate", "label", MS_READ_SETTINGS, MS_WORKFLOWS,
                                  "sha256", "edges_sha256"),
                          "a workload", error));
    MS_TRY(ms_require_keys(entry, MS_KEYS("file"), "a workload", error));
    MS_TRY(ms_get_text(entry, "edges", &text, error));
    if (text) {
        const ms_value *edges = ms_value_item(given, "edges");
        rebased = ms_value_with(r->arena, given, "edges",
                                ms_value_string(ms_path_of(r->arena, edges), edges->place));
    }
    MS_TRY(ms_get_text(entry, "file", &text, error));
    const ms_value *file = ms_value_item(entry, "file");
    r->paths.count = 0;
    MS_TRY(ms_paths_match(r->arena, file, &r->paths, error));
    for (size_t i = 0; i < r->paths.count; i++) {
        const char *path = r->paths.items[i];
        MS_TRY(ms_resolver_add(
            r, ms_value_with(r->arena, entry, "file", ms_value_string(path, file->place)), "label",
            ms_path_absolute(r->arena, path), error));
    }
    return MOSCHED_OK;
}

static mosched_status add_workload(ms_resolver *r, ms_value entry, mosched_error *error) {
    MS_TRY(ms_workflows_resolve(&entry, r->arena, error));
    if (ms_value_item(&entry, "generate")) {
        return add_generated(r, &entry, error);
    }
    if (ms_value_item(&entry, "file") || !ms_value_get(&entry, MS_WORKFLOWS)) {
        return add_files(r, &entry, error);
    }
    MS_TRY(ms_expect_keys(
        &entry, MS_KEYS("file", "generate", "label", MS_WORKFLOWS, "processors", "speedup"),
        "a workload of workflows alone", error));
    return ms_resolver_add(r, entry, "label", MS_WORKFLOWS, error);
}

mosched_status ms_workload_find(const ms_value *workloads, const char *label, ms_place place,
                                size_t *index, mosched_error *error) {
    ms_suggestion nearest = ms_suggestion_for(label);
    size_t matches = 0;
    for (size_t i = 0; i < workloads->count; i++) {
        const char *known = ms_value_text(&workloads->items[i], "label");
        const bool exact = ms_equal(known, label);
        if (exact || (ms_starts_with(known, label) && known[strlen(label)] == '.')) {
            *index = i;
            matches++;
        }
        if (exact) {
            return MOSCHED_OK;
        }
        ms_suggestion_offer(&nearest, known);
    }
    return matches == 1 ? MOSCHED_OK : MS_UNKNOWN(error, place, "workload", &nearest);
}

mosched_status ms_resolve_workloads(ms_resolver *r, mosched_error *error) {
    ms_value list;
    MS_TRY(ms_resolver_gather(r, "workloads", "file", "a workload", &list, error));
    for (size_t i = 0; i < list.count; i++) {
        MS_TRY(add_workload(r, list.items[i], error));
    }
    MS_TRY(ms_resolver_label(r, "label", error));
    list = ms_resolver_take(r, list.place);
    if (r->request->only_workload && !ms_value_get(&r->root, "pricing")) {
        size_t index = 0;
        MS_TRY(ms_workload_find(&list, r->request->only_workload, (ms_place){r->request->path, 0},
                                &index, error));
        list = ms_value_list(r->arena, &list.items[index], 1, list.place);
    }
    r->root = ms_value_with(r->arena, &r->root, "workloads", list);
    return MOSCHED_OK;
}

mosched_status ms_resolver_read_first(const ms_resolver *r, mosched_error *error) {
    ms_variants variants;
    if (r->first->graph || r->first->log) {
        return MOSCHED_OK;
    }
    const ms_value *entry = ms_value_item(&r->root, "workloads")->items;
    MS_TRY(ms_refuse_search(entry, error));
    if (ms_entry_fits_platform(r->request->registry, entry)) {
        return MOSCHED_OK; /* a graph, which has to wait for its platform */
    }
    MS_TRY(ms_sweep_expand(entry, "", r->arena, &variants, error));
    return ms_workload_from_entry(r->request->registry, &variants.items[0].value, NULL,
                                  r->plugins->notes, r->first, error);
}
