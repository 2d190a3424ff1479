#include "experiments/campaign/workshop.h"

#include "experiments/setup/errands.h"

mosched_status ms_workshop_create(const ms_experiment *experiment, ms_workshop *shop,
                                  mosched_error *error) {
    *shop = (ms_workshop){.experiment = experiment, .folder = MS_CLOSED_FOLDER};
    MS_TRY(ms_plan_make(experiment, &shop->plan, error));
    shop->graphs = MS_NEW(&shop->plan.arena, ms_key, experiment->workloads.count);
    return shop->graphs ? MOSCHED_OK : MS_NO_MEMORY(error);
}

typedef struct stocking {
    const ms_workshop *shop;
    ms_names claimed;
} stocking;

static mosched_status store_graph(void *context, size_t index, mosched_notes *notes,
                                  mosched_error *error) {
    stocking *s = context;
    (void)notes;
    return ms_graph_store(&s->shop->folder, s->shop->experiment->workloads.items[index].graph,
                          &s->claimed, &s->shop->graphs[index], error);
}

mosched_status ms_workshop_open(ms_workshop *shop, const char *folder, size_t threads,
                                mosched_error *error) {
    MS_TRY(ms_folder_open(folder, &shop->folder, error));
    const size_t count = shop->plan.on_logs ? 0 : shop->experiment->workloads.count;
    stocking s = {.shop = shop};
    const mosched_status status =
        ms_errands_run(&(ms_errands){count, threads, store_graph, NULL, &s}, NULL, error);
    ms_names_free(&s.claimed);
    return status;
}

void ms_workshop_free(ms_workshop *shop) {
    ms_folder_close(&shop->folder);
    ms_plan_free(&shop->plan);
}
