/* The files that an experiment read, for its manifest. */
#ifndef MS_SETUP_SOURCES_H
#define MS_SETUP_SOURCES_H

#include "core/base/digest.h"

typedef struct ms_source_file {
    const char *role;
    const char *path; /* absolute */
    ms_hash hash;
} ms_source_file;

typedef MS_ARRAY(ms_source_file) ms_source_files;

/* Lists a file, unless it is listed already. */
mosched_status ms_sources_add(ms_source_files *sources, ms_arena *arena, const char *role,
                              const char *path, ms_hash hash, mosched_error *error);
/* Of a regular file's bytes, whatever they are. */
mosched_status ms_hash_file(const char *path, ms_hash *hash, mosched_error *error);

#endif
