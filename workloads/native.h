/* A task's attributes as the native format names them. DOT and WfFormat borrow the names for what
 * they lack. */
#ifndef MS_WORKLOADS_NATIVE_H
#define MS_WORKLOADS_NATIVE_H

#include "core/base/quantity.h"
#include "mosched/graph.h"

enum { MS_NATIVE_VERSION = 1 };

#define MS_DOT_TIME_PREFIX "time:"     /* followed by a node type, as an attribute's name */
#define MS_DOT_NODE_KEY "on_node"      /* since "node" is one of DOT's own words */
#define MS_DOT_WEIGHT_KEY "due_weight" /* since "weight" is the work there */
#define MS_DOT_SITE_KEY "input_site"
#define MS_DOT_INPUT_KEY "input_bytes"

typedef struct ms_native_attribute {
    const char *key;
    mosched_task_attribute id;
    ms_dimension dimension;
    double usual; /* the value that need not be written */
} ms_native_attribute;

static const ms_native_attribute MS_NATIVE_ATTRIBUTES[] = {
    {"work", MOSCHED_TASK_WORK, MS_SECONDS, NAN},
    {"beta", MOSCHED_TASK_BETA, MS_PLAIN, 1},
    {"release", MOSCHED_TASK_RELEASE, MS_SECONDS, 0},
    {"cores", MOSCHED_TASK_CORES, MS_WHOLE, 1},
    {"deadline", MOSCHED_TASK_DEADLINE, MS_SECONDS, INFINITY},
    {"due", MOSCHED_TASK_DUE, MS_SECONDS, INFINITY},
    {"weight", MOSCHED_TASK_WEIGHT, MS_PLAIN, 1},
};

/* In any letter case; NULL if there is none. */
static inline const ms_native_attribute *ms_native_attribute_named(const char *key) {
    for (size_t i = 0; i < MS_COUNT(MS_NATIVE_ATTRIBUTES); i++) {
        if (ms_equal_ignoring_case(MS_NATIVE_ATTRIBUTES[i].key, key)) {
            return &MS_NATIVE_ATTRIBUTES[i];
        }
    }
    return NULL;
}

#endif
