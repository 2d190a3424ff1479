/* A result folder on disk. Files are written under a staging folder and then renamed, so none is
 * ever seen half written, and results that a new run replaces are moved aside, never deleted. */
#ifndef MS_STORE_FOLDER_H
#define MS_STORE_FOLDER_H

#include <zlib.h>

#include "core/base/text.h"

enum { MS_FOLDER_VERSION = 1 };

#define MS_MANIFEST "manifest.json"
#define MS_RESOLVED "resolved.yaml"
#define MS_RUNS "runs.csv"
#define MS_TRACES "trace.csv"
#define MS_PRICES "prices.csv"
#define MS_FRONTS "fronts.csv"
#define MS_PLOT "front.svg"
#define MS_PLOTS "plots"
#define MS_CELLS "cells"
#define MS_GRAPHS "graphs"
#define MS_EARLIER "earlier"

typedef struct ms_folder {
    ms_arena arena;
    const char *path;
    const char *staging; /* NULL until the folder is ours */
    int handle;          /* holds the lock */
} ms_folder;

/* Creates and locks the folder. Refuses one that another run is writing, or in which other files
 * have the names of ours. Close it even after a failure. */
mosched_status ms_folder_open(const char *path, ms_folder *folder, mosched_error *error);
void ms_folder_close(ms_folder *folder);

/* A file being written in the staging folder. */
typedef struct ms_staged {
    const ms_folder *folder;
    const char *name;
    gzFile stream;
    int handle;
} ms_staged;

/* `name` is its final path in the folder, with at most one subfolder, and must outlive it. A name
 * that ends in ".gz" is compressed. */
mosched_status ms_staged_open(const ms_folder *folder, const char *name, ms_staged *file,
                              mosched_error *error);
/* Writes the text and empties it. */
mosched_status ms_staged_write(ms_staged *file, ms_text *text, mosched_error *error);
/* Closes the file if it is open, and flushes it to disk. A failure in `status` is passed on. */
mosched_status ms_staged_close(ms_staged *file, mosched_status status, mosched_error *error);

/* Moves a staged file that is closed to its place. */
mosched_status ms_folder_place(const ms_folder *folder, const char *name, mosched_error *error);

/* These two free the text. A staged file waits for ms_folder_publish; a stored one appears now. */
mosched_status ms_folder_stage(const ms_folder *folder, const char *name, ms_text *text,
                               mosched_error *error);
mosched_status ms_folder_store(const ms_folder *folder, const char *name, ms_text *text,
                               mosched_error *error);

/* Puts the staged tables, plots and manifest in place, fronts.csv last. If different ones are
 * there, they first move to a new folder, whose path `earlier` then holds; else it is NULL. */
mosched_status ms_folder_publish(ms_folder *folder, const char **earlier, mosched_error *error);

#endif
