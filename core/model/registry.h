/* A registry's insides, for the loader of plugins. */
#ifndef MS_MODEL_REGISTRY_H
#define MS_MODEL_REGISTRY_H

#include "core/base/memory.h"
#include "mosched/registry.h"

struct mosched_registry {
    MS_ARRAY(const mosched_descriptor *) descriptors;
    MS_ARRAY(void *) plugins; /* dlopen's handles */
};

#endif
