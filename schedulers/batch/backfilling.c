#include "schedulers/batch/backfilling.h"

const mosched_option MS_BACKFILL_OPTIONS[] = {
    {"backfill_order", "which job gets a gap first; by default the queue's order",
     MOSCHED_OPTION_CHOICE, .choices = MS_ORDER_NAMES}};

size_t ms_start_from_head(mosched_batch *batch) {
    const mosched_waiting_job *queue = NULL;
    const size_t count = mosched_batch_queue(batch, &queue);
    size_t started = 0;
    while (started < count && queue[started].width <= mosched_batch_free_cores(batch) &&
           mosched_batch_fits(batch, queue[started].job)) {
        mosched_batch_start(batch, queue[started++].job);
    }
    return started;
}

ms_backfill_order ms_backfill_order_of(const mosched_options *options) {
    const double queue = mosched_options_number(options, "queue_order", 0);
    const double own = mosched_options_number(options, "backfill_order", queue);
    return (ms_backfill_order){.follows_queue = own == queue, .order = (ms_order)own};
}

/* The keys first put the jobs in the order of their arrival, which settles ties. */
size_t ms_backfill_sort(ms_backfill_order *o, mosched_batch *batch,
                        const mosched_waiting_job **jobs, size_t count, size_t widest) {
    const mosched_waiting_job *given = *jobs;
    if (o->follows_queue) {
        return count;
    }
    if (count > o->capacity) {
        o->keys = mosched_batch_alloc(batch, 4 * count, sizeof *o->keys);
        o->jobs = mosched_batch_alloc(batch, 2 * count, sizeof *o->jobs);
        o->capacity = o->keys && o->jobs ? 2 * count : 0;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count && o->capacity; i++) {
        o->keys[kept] = (ms_keyed){given[i].job, i};
        kept += given[i].width <= widest;
    }
    if (kept > 1) {
        ms_sort_keyed(o->keys, o->keys + kept, kept);
        for (size_t i = 0; i < kept; i++) {
            o->keys[i].key = ms_order_key(o->order, &given[o->keys[i].index]);
        }
        ms_sort_keyed(o->keys, o->keys + kept, kept);
    }
    for (size_t i = 0; i < kept; i++) {
        o->jobs[i] = given[o->keys[i].index];
    }
    *jobs = o->jobs;
    return kept;
}
