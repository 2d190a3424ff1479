/* A look at a shared object before it is loaded. */
#ifndef MS_BASE_SHARED_OBJECT_H
#define MS_BASE_SHARED_OBJECT_H

#include "core/base/error.h"

/* Refuses what is no ELF file, or one that is cut short: dlopen would map that, and crash. */
mosched_status ms_shared_object_check(const char *path, mosched_error *error);

#endif
