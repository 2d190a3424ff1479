#include "core/batch/rosters.h"

#include <string.h>

void ms_queue_add(ms_queue *q, mosched_waiting_job job) {
    size_t low = q->order == MS_ORDER_SUBMIT ? q->count : 0;
    for (size_t high = q->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const bool later = ms_order_key(q->order, &job) >= ms_order_key(q->order, &q->jobs[middle]);
        low = later ? middle + 1 : low;
        high = later ? high : middle;
    }
    if (low < q->count) {
        memmove(q->jobs + low + 1, q->jobs + low, (q->count - low) * sizeof job);
    }
    q->jobs[low] = job;
    q->count++;
}

/* The gaps close toward the back, so that the long end of a queue stays where it is. */
void ms_queue_drop_started(ms_queue *q, const uint8_t *stages, size_t count) {
    size_t end = 0;
    for (size_t found = 0; found < count; end++) {
        found += stages[q->jobs[end].job] != MS_JOB_WAITING;
    }
    for (size_t from = end; end > count;) {
        q->jobs[end - 1] = q->jobs[--from];
        end -= stages[q->jobs[from].job] == MS_JOB_WAITING;
    }
    q->jobs += count;
    q->count -= count;
}

/* Most jobs are short, and so belong near the end. */
void ms_roster_add(ms_roster *r, mosched_running_job job) {
    size_t at = r->count++;
    for (; at > 0 && r->jobs[at - 1].end < job.end; at--) {
        r->jobs[at] = r->jobs[at - 1];
    }
    r->jobs[at] = job;
}

mosched_running_job ms_roster_remove(ms_roster *r, size_t job) {
    mosched_running_job carried = r->jobs[--r->count];
    for (size_t at = r->count; carried.job != job;) {
        const mosched_running_job next = r->jobs[--at];
        r->jobs[at] = carried;
        carried = next;
    }
    return carried;
}
