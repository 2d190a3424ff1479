#include "experiments/setup/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/base/names.h"
#include "core/text/fields.h"

const char *ms_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

ms_span ms_stem_of(const char *label) {
    ms_span stem = ms_span_of(label);
    stem.length -= ms_ends_with(label, ".gz") ? strlen(".gz") : 0;
    for (size_t at = stem.length; at-- > 1 && label[at] != '/';) {
        if (label[at] == '.') {
            return (ms_span){label, at};
        }
    }
    return stem;
}

const char *ms_path_join(ms_arena *arena, const char *folder, const char *name) {
    ms_text path = {0};
    ms_text_addf(&path, "%s%s%s", folder, ms_ends_with(folder, "/") ? "" : "/", name);
    return ms_text_keep(&path, arena);
}

/* The folder that a scalar's path is relative to, with its slash; empty for the current one. */
static ms_span base_of(const ms_value *scalar) {
    const char *file = scalar->place.file;
    const bool relative = scalar->text[0] != '/' && file && scalar->place.line;
    return relative ? (ms_span){file, (size_t)(ms_base_name(file) - file)} : (ms_span){"", 0};
}

const char *ms_path_of(ms_arena *arena, const ms_value *scalar) {
    ms_text path = {0};
    ms_text_add_span(&path, base_of(scalar));
    ms_text_add(&path, scalar->text);
    return ms_text_keep(&path, arena);
}

const char *ms_path_absolute(ms_arena *arena, const char *path) {
    const char *name = ms_base_name(path);
    const char *folder = name == path ? "." : ms_arena_string(arena, path, (size_t)(name - path));
    char *resolved = folder ? realpath(folder, NULL) : NULL;
    arena->failed = arena->failed || (!resolved && errno == ENOMEM);
    const char *absolute = resolved ? ms_path_join(arena, resolved, name) : path;
    free(resolved);
    return absolute;
}

const char *ms_pattern_of(ms_arena *arena, const ms_value *scalar, bool absolute) {
    const ms_span base = base_of(scalar);
    const char *folder = ms_arena_string(arena, base.data, base.length);
    if (folder && absolute && scalar->text[0] != '/') {
        folder = ms_path_absolute(arena, folder);
    }
    ms_text pattern = {0};
    (ms_is_glob(scalar->text) ? ms_glob_add_literal
                              : ms_text_add_span)(&pattern, ms_span_of(folder ? folder : ""));
    ms_text_add(&pattern, scalar->text);
    return ms_text_keep(&pattern, arena);
}

static mosched_status add_matches(ms_arena *arena, const ms_value *scalar, ms_paths *paths,
                                  mosched_error *error) {
    const size_t before = paths->count;
    const char *pattern = ms_pattern_of(arena, scalar, false);
    MS_TRY(pattern ? ms_glob(pattern, arena, paths, error) : MS_NO_MEMORY(error));
    return paths->count > before
               ? MOSCHED_OK
               : MS_BAD(error, scalar->place, "no file matches '%.800s'", scalar->text);
}

mosched_status ms_paths_match(ms_arena *arena, const ms_value *scalar, ms_paths *paths,
                              mosched_error *error) {
    const char *path = ms_path_of(arena, scalar);
    if (!path) {
        return MS_NO_MEMORY(error);
    }
    if (access(path, F_OK) == 0) {
        return MS_PUSH(*paths, path) ? MOSCHED_OK : MS_NO_MEMORY(error);
    }
    if (ms_is_glob(scalar->text)) {
        return add_matches(arena, scalar, paths, error);
    }
    return MS_BAD(error, scalar->place, "cannot open '%.800s': %s", path, strerror(errno));
}

/* The path's last `parts` components. */
static const char *end_of(const char *path, size_t parts) {
    const char *at = path + strlen(path);
    for (; at > path; at--) {
        if (at[-1] == '/' && --parts == 0) {
            break;
        }
    }
    return at;
}

/* Labels the items whose ends of this length belong to one path only. */
static bool label_by_ends(ms_labelled *items, size_t count, size_t parts, const char **owners,
                          bool *done) {
    ms_names ends = {0};
    bool fine = true;
    for (size_t i = 0; fine && i < count; i++) {
        if (!items[i].given) {
            const size_t known = ms_names_count(&ends);
            const size_t end = ms_names_add(&ends, ms_span_of(end_of(items[i].path, parts)));
            fine = end != MS_NONE;
            if (fine) {
                owners[end] = end == known || (owners[end] && ms_equal(owners[end], items[i].path))
                                  ? items[i].path
                                  : NULL;
            }
        }
    }
    *done = true;
    for (size_t i = 0; fine && i < count; i++) {
        const char *end = items[i].label ? NULL : end_of(items[i].path, parts);
        if (end && (end == items[i].path || owners[ms_names_find(&ends, ms_span_of(end))])) {
            items[i].label = end;
        }
        *done = *done && items[i].label;
    }
    ms_names_free(&ends);
    return fine;
}

static mosched_status claim_given(ms_labelled *item, ms_names *taken, mosched_error *error) {
    const size_t known = ms_names_count(taken);
    MS_TRY(ms_expect(item->given, MS_VALUE_SCALAR, item->given->key, error));
    item->label = item->given->text;
    if (!item->label[0]) {
        return MS_BAD(error, item->given->place, "a %s cannot be empty", item->given->key);
    }
    const size_t index = ms_names_add(taken, ms_span_of(item->label));
    if (index == MS_NONE) {
        return MS_NO_MEMORY(error);
    }
    return index == known ? MOSCHED_OK
                          : MS_BAD(error, item->given->place,
                                   "the %s '%.300s' would stand for two entries; "
                                   "each needs its own",
                                   item->given->key, item->label);
}

/* `numbers` holds, by taken label, the last number that was put after it. */
static bool claim_numbered(ms_arena *arena, ms_labelled *item, ms_names *taken, size_t *numbers) {
    const size_t plain = ms_names_find(taken, ms_span_of(item->label));
    ms_text label = {0};
    ms_text_add(&label, item->label);
    while (!label.failed && ms_names_find(taken, ms_text_span(&label)) != MS_NONE) {
        numbers[plain] = numbers[plain] ? numbers[plain] + 1 : 2;
        ms_text_truncate(&label, strlen(item->label));
        ms_text_addf(&label, "#%zu", numbers[plain]);
    }
    item->label = ms_text_keep(&label, arena);
    return item->label && ms_names_add(taken, ms_span_of(item->label)) != MS_NONE;
}

static mosched_status assign(ms_arena *arena, ms_labelled *items, size_t count, ms_names *taken,
                             mosched_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (items[i].given) {
            MS_TRY(claim_given(&items[i], taken, error));
        }
    }
    const char **owners = MS_NEW(arena, const char *, count);
    size_t *numbers = MS_NEW(arena, size_t, count);
    bool fine = !arena->failed;
    bool done = false;
    for (size_t parts = 1; fine && !done; parts++) {
        fine = label_by_ends(items, count, parts, owners, &done);
    }
    for (size_t i = 0; fine && i < count; i++) {
        fine = items[i].given || claim_numbered(arena, &items[i], taken, numbers);
    }
    return fine ? MOSCHED_OK : MS_NO_MEMORY(error);
}

mosched_status ms_assign_labels(ms_arena *arena, ms_labelled *items, size_t count,
                                mosched_error *error) {
    ms_names taken = {0};
    const mosched_status status = assign(arena, items, count, &taken, error);
    ms_names_free(&taken);
    return status;
}
