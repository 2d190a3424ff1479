/* Where a job ran, in the compact forms that Slurm uses. */
#ifndef MS_STORE_NODE_LIST_H
#define MS_STORE_NODE_LIST_H

#include "core/model/problem.h"
#include "mosched/replay.h"

/* A job's blocks, in the order of their nodes. */
typedef struct ms_node_list {
    const mosched_problem *problem;
    const mosched_block *blocks;
    size_t count;
} ms_node_list;

/* Such as "fast-[0-7,12],slow-3". */
void ms_node_list_names(const ms_node_list *list, ms_text *out);
/* The job's cores on each of those nodes, such as "16(x9),4". */
void ms_node_list_cores(const ms_node_list *list, ms_text *out);
/* One frequency if all nodes have the same; else one for each, in the form of the cores. */
void ms_node_list_frequencies(const ms_node_list *list, ms_text *out);

/* As ms_exact, but much faster for a whole number. */
void ms_text_add_exact(ms_text *out, double number);

#endif
