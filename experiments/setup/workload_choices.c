/* An experiment's workloads: listed, read or generated side by side, and added in order. */
#include <stdlib.h>

#include "core/text/fields.h"
#include "experiments/setup/errands.h"
#include "experiments/setup/file_kind.h"
#include "experiments/setup/kinds.h"
#include "experiments/setup/loader.h"
#include "experiments/setup/workflow_entries.h"
#include "experiments/setup/workload_entry.h"

typedef struct order {
    ms_variant variant;
    const mosched_platform *platform; /* that a generator gets; may be NULL */
    bool is_fitted;                   /* its graph is made for that platform */
    size_t made_for;
    ms_workload workload; /* from when it is made until it is added */
} order;

typedef struct order_book {
    const ms_loader *loader;
    MS_ARRAY(order) orders;
} order_book;

/* A fitted graph is made for each platform, or for the default one if the experiment names none. */
static mosched_status list_variant(order_book *book, const ms_variant *variant,
                                   mosched_error *error) {
    const ms_loader *l = book->loader;
    const ms_experiment *e = l->experiment;
    order o = {.variant = *variant,
               .platform = ms_shares_platforms(e) ? e->platforms.items->platform : NULL,
               .is_fitted =
                   ms_entry_fits_platform(l->registry, &variant->value) && !ms_sized_by_log(e),
               .made_for = MS_NONE};
    if (o.is_fitted && ms_named_platforms(e)) {
        for (o.made_for = 0; o.made_for < e->platforms.count; o.made_for++) {
            o.platform = e->platforms.items[o.made_for].platform;
            MS_TRY(MS_PUSH(book->orders, o) ? MOSCHED_OK : MS_NO_MEMORY(error));
        }
        return MOSCHED_OK;
    }
    if (o.is_fitted) {
        MS_TRY(ms_loader_read_default_cluster(l, error));
        o.platform = e->default_cluster.platform;
    }
    return MS_PUSH(book->orders, o) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

static mosched_status list_orders(order_book *book, mosched_error *error) {
    ms_experiment *e = book->loader->experiment;
    const ms_value *list = ms_value_item(&e->resolved, "workloads");
    size_t total = 0;
    for (size_t i = 0; i < list->count; i++) {
        ms_variants variants;
        MS_TRY(ms_sweep_expand_entry(&list->items[i], "workloads", &total, &e->arena, &variants,
                                     error));
        for (size_t j = 0; j < variants.count; j++) {
            MS_TRY(list_variant(book, &variants.items[j], error));
        }
    }
    return MOSCHED_OK;
}

/* Two readers of one pipe would each get a part of it. And a graph that fits a platform may need
 * METIS, whose signal handlers work only on the thread that called it. */
static bool needs_one_thread(const mosched_registry *registry, const ms_value *entry) {
    const char *file = ms_value_text(entry, "file");
    const char *edges = ms_value_text(entry, "edges");
    const ms_value *workflows = ms_value_get(entry, MS_WORKFLOWS);
    bool needs = (file && !ms_is_regular_file(file)) || (edges && !ms_is_regular_file(edges)) ||
                 ms_entry_fits_platform(registry, entry);
    for (size_t i = 0; !needs && workflows && i < workflows->count; i++) {
        needs = needs_one_thread(registry, &workflows->items[i]);
    }
    return needs;
}

static mosched_status make(void *context, size_t index, mosched_notes *notes,
                           mosched_error *error) {
    const order_book *book = context;
    order *o = &book->orders.items[index];
    const ms_value *entry = &o->variant.value;
    if (index == 0) {
        o->workload = *book->loader->first;
        *book->loader->first = (ms_workload){0};
    }
    if (o->workload.log || (o->workload.graph && !ms_value_item(entry, "generate"))) {
        return MOSCHED_OK;
    }
    ms_workload_free(&o->workload); /* a generated graph depends on the platform's bandwidth */
    return ms_workload_from_entry(book->loader->registry, entry, o->platform, notes, &o->workload,
                                  error);
}

static mosched_status add_sources(ms_experiment *e, const ms_value *entry,
                                  const ms_workload *workload, mosched_error *error) {
    const ms_value *workflows = ms_value_get(entry, MS_WORKFLOWS);
    if (workload->hash.hex[0]) {
        MS_TRY(ms_sources_add(&e->sources, &e->arena, "workload", ms_value_text(entry, "file"),
                              workload->hash, error));
    }
    if (workload->edges_hash.hex[0]) {
        MS_TRY(ms_sources_add(&e->sources, &e->arena, "edges", ms_value_text(entry, "edges"),
                              workload->edges_hash, error));
    }
    for (size_t i = 0; workflows && i < workflows->count; i++) {
        MS_TRY(add_sources(e, &workflows->items[i], &workload->parts[i], error));
    }
    return MOSCHED_OK;
}

static mosched_status add(void *context, size_t index, mosched_error *error) {
    const order_book *book = context;
    ms_experiment *e = book->loader->experiment;
    order *o = &book->orders.items[index];
    const ms_value *entry = &o->variant.value;
    if (!MS_RESERVE(e->workloads, e->workloads.count + 1)) {
        return MS_NO_MEMORY(error);
    }
    const ms_workload workload = o->workload;
    o->workload = (ms_workload){0};
    ms_workload_choice *choice = &e->workloads.items[e->workloads.count++];
    *choice = (ms_workload_choice){.choice = {ms_value_text(entry, "label"), o->variant.swept},
                                   .graph = workload.graph,
                                   .log = workload.log,
                                   .platform = MS_NONE,
                                   .made_for = o->made_for};
    for (size_t i = 0; i < MS_SKIP_REASONS; i++) {
        choice->skipped += i == MS_SKIP_OUTSIDE_WINDOW ? 0 : workload.skipped[i];
    }
    MS_TRY(ms_check_same_kind(e, choice, entry->place, error));
    MS_TRY(add_sources(e, entry, &workload, error));
    return ms_shares_platforms(e)
               ? MOSCHED_OK
               : ms_loader_add_own_platforms(book->loader, choice, o->is_fitted, error);
}

mosched_status ms_loader_add_workloads(const ms_loader *l, mosched_error *error) {
    order_book book = {.loader = l};
    const mosched_status listed = list_orders(&book, error);
    ms_errands errands = {book.orders.count, l->threads, make, add, &book};
    for (size_t i = 0; errands.threads > 1 && i < errands.count; i++) {
        errands.threads = needs_one_thread(l->registry, &book.orders.items[i].variant.value)
                              ? 1
                              : errands.threads;
    }
    /* A fault in an earlier workload goes before one in a later entry's sweeps. */
    const mosched_status added =
        listed == MOSCHED_NO_MEMORY ? listed : ms_errands_run(&errands, l->notes, error);
    for (size_t i = 0; i < book.orders.count; i++) {
        ms_workload_free(&book.orders.items[i].workload);
    }
    free(book.orders.items);
    return added == MOSCHED_OK ? listed : added;
}
