/* Finding files by a pattern. Paths live in the arena, and come sorted by their bytes. */
#ifndef MS_BASE_FILES_H
#define MS_BASE_FILES_H

#include "core/base/text.h"

typedef MS_ARRAY(const char *) ms_paths;

bool ms_is_glob(const char *text);
/* Adds the text so that a glob matches only itself. */
void ms_glob_add_literal(ms_text *pattern, ms_span text);
/* Adds the files that match, but no folders. There may be none. */
mosched_status ms_glob(const char *pattern, ms_arena *arena, ms_paths *paths, mosched_error *error);

/* For the name on each line, adds that file, else the files in that folder, else those that it
 * matches as a glob. Of a folder's files it takes those with one of the `endings`, or if that is
 * NULL all that are not hidden. Finding none for a name is an error. */
mosched_status ms_files_named(const char *names, const char *const *endings, ms_arena *arena,
                              ms_paths *paths, mosched_error *error);

#endif
