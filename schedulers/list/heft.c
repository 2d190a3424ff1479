/* HEFT: Topcuoglu, Hariri and Wu 2002, "Performance-effective and low-complexity task scheduling
 * for heterogeneous computing". Tasks go by falling upward rank to the node where they finish
 * first, with insertion. It takes O(e + v p log v) for e edges, v tasks and p nodes.
 *
 * The paper has no DVFS, so every task runs at the top level. It breaks rank ties at random; here
 * they go to parents, then to the earlier task, and ties between nodes to the first node. */
#include "schedulers/builtins.h"

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    return mosched_run_list(run, NULL, NULL, NULL, error);
}

const mosched_scheduler ms_heft = {
    .descriptor = {MOSCHED_SCHEDULER("heft", MOSCHED_FEATURE_GRAPHS),
                   .summary = "earliest finish by upward rank, with insertion"},
    .schedule = schedule,
};
