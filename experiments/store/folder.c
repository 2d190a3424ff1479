#include "experiments/store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "experiments/setup/paths.h"
#include "experiments/store/manifest.h"

#define STAGING ".mosched-staging"
#define UNFINISHED ".part"

enum { LONGEST_NAME = 256 };

/* What a run publishes, in the order that it appears. The manifest marks the folder as ours, and
 * fronts.csv that the set is whole. */
static const char *const PUBLISHED[] = {MS_MANIFEST, MS_RESOLVED, MS_PLOT, MS_PLOTS,
                                        MS_TRACES,   MS_PRICES,   MS_RUNS, MS_FRONTS};

/* A path inside the folder. Ours are all short. */
typedef struct inner_path {
    char text[LONGEST_NAME];
} inner_path;

static inner_path inner(const char *folder, const char *name, const char *suffix) {
    inner_path path;
    (void)snprintf(path.text, sizeof path.text, "%.100s/%.140s%.8s", folder, name, suffix);
    return path;
}

/* Staged files have a suffix, so that no search for results finds one. Those of the plots' folder
 * cannot: it moves as a whole, and bears the suffix itself. */
static inner_path staged_path(const char *name) {
    if (ms_starts_with(name, MS_PLOTS "/")) {
        return inner(STAGING "/" MS_PLOTS UNFINISHED, ms_base_name(name), "");
    }
    return inner(STAGING, ms_base_name(name), UNFINISHED);
}

static mosched_status cannot(const char *verb, const ms_folder *folder, const char *name,
                             mosched_error *error) {
    return MS_FAIL(error, MOSCHED_WRITE_FAILED, MS_NOWHERE, "cannot %s %.1000s%s%s: %s", verb,
                   folder->path, name[0] ? "/" : "", name, strerror(errno));
}

static bool holds(const ms_folder *folder, const char *name) {
    struct stat about;
    return fstatat(folder->handle, name, &about, AT_SYMLINK_NOFOLLOW) == 0;
}

/* Makes each folder on the way to `path`'s last slash. */
static bool make_parents(int base, char *path) {
    for (char *slash = strchr(path + (path[0] != '\0'), '/'); slash;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const bool made = mkdirat(base, path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        if (!made) {
            return false;
        }
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void clear_staging(const ms_folder *folder) {
    enum { OPEN_FOLDERS = 4 };
    (void)nftw(folder->staging, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static mosched_status check_ownership(const ms_folder *folder, mosched_error *error) {
    if (holds(folder, MS_MANIFEST)) {
        return ms_manifest_check(folder->path, error);
    }
    for (size_t i = 0; i < MS_COUNT(PUBLISHED); i++) {
        if (holds(folder, PUBLISHED[i])) {
            return MS_BAD(error, ((ms_place){folder->path, 0}),
                          "it holds a '%s' but is not a result folder; choose another folder",
                          PUBLISHED[i]);
        }
    }
    return MOSCHED_OK;
}

mosched_status ms_folder_open(const char *path, ms_folder *folder, mosched_error *error) {
    *folder = (ms_folder){.path = path, .handle = -1};
    const char *staging = ms_path_join(&folder->arena, path, STAGING);
    char *route = staging ? ms_arena_string(&folder->arena, staging, strlen(staging)) : NULL;
    if (!route) {
        return MS_NO_MEMORY(error);
    }
    folder->handle =
        make_parents(AT_FDCWD, route) ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder->handle < 0) {
        return errno == ENOTDIR
                   ? MS_BAD(error, ((ms_place){path, 0}), "a file is in the way of this folder")
                   : cannot("create", folder, "", error);
    }
    /* Some network file systems cannot lock. Renames keep each file whole there, too. */
    if (flock(folder->handle, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        return MS_FAIL(error, MOSCHED_WRITE_FAILED, ((ms_place){path, 0}),
                       "another run is writing this folder");
    }
    MS_TRY(check_ownership(folder, error));
    folder->staging = staging;
    clear_staging(folder); /* what a killed run left */
    return mkdirat(folder->handle, STAGING, 0777) == 0 ? MOSCHED_OK
                                                       : cannot("write in", folder, "", error);
}

void ms_folder_close(ms_folder *folder) {
    if (folder->staging) {
        clear_staging(folder);
    }
    if (folder->handle >= 0) {
        close(folder->handle);
    }
    ms_arena_free(&folder->arena);
}

mosched_status ms_staged_open(const ms_folder *folder, const char *name, ms_staged *file,
                              mosched_error *error) {
    inner_path path = staged_path(name);
    *file = (ms_staged){.folder = folder, .name = name, .handle = -1};
    if (make_parents(folder->handle, path.text)) {
        file->handle =
            openat(folder->handle, path.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    }
    /* zlib closes its descriptor, and one must stay open to flush the file. Mode T writes it plain.
     */
    const int copy = file->handle < 0 ? -1 : fcntl(file->handle, F_DUPFD_CLOEXEC, 0);
    file->stream = copy < 0 ? NULL : gzdopen(copy, ms_ends_with(name, ".gz") ? "w1" : "wT");
    if (file->stream) {
        return MOSCHED_OK;
    }
    const mosched_status status = cannot("write", folder, name, error);
    if (copy >= 0) {
        close(copy);
    }
    if (file->handle >= 0) {
        close(file->handle);
    }
    return status;
}

mosched_status ms_staged_write(ms_staged *file, ms_text *text, mosched_error *error) {
    MS_TRY(ms_text_check(text, error));
    const ms_span bytes = ms_text_span(text);
    if (gzfwrite(bytes.data, 1, bytes.length, file->stream) != bytes.length) {
        return cannot("write", file->folder, file->name, error);
    }
    ms_text_truncate(text, 0);
    return MOSCHED_OK;
}

mosched_status ms_staged_close(ms_staged *file, mosched_status status, mosched_error *error) {
    if (!file->stream) {
        return status;
    }
    const bool written = gzclose(file->stream) == Z_OK;
    if (status == MOSCHED_OK && (!written || (fsync(file->handle) != 0 && errno != EINVAL))) {
        status = cannot("write", file->folder, file->name, error);
    }
    close(file->handle);
    file->stream = NULL;
    return status;
}

mosched_status ms_folder_stage(const ms_folder *folder, const char *name, ms_text *text,
                               mosched_error *error) {
    ms_staged file;
    mosched_status status = ms_staged_open(folder, name, &file, error);
    if (status == MOSCHED_OK) {
        status = ms_staged_write(&file, text, error);
    }
    ms_text_free(text);
    return ms_staged_close(&file, status, error);
}

static mosched_status move(const ms_folder *folder, const char *from, const char *to,
                           mosched_error *error) {
    inner_path route = inner(".", to, "");
    const bool moved = make_parents(folder->handle, route.text) &&
                       renameat(folder->handle, from, folder->handle, to) == 0;
    return moved ? MOSCHED_OK : cannot("write", folder, to, error);
}

mosched_status ms_folder_place(const ms_folder *folder, const char *name, mosched_error *error) {
    return move(folder, staged_path(name).text, name, error);
}

mosched_status ms_folder_store(const ms_folder *folder, const char *name, ms_text *text,
                               mosched_error *error) {
    MS_TRY(ms_folder_stage(folder, name, text, error));
    return ms_folder_place(folder, name, error);
}

static bool same_bytes(const ms_folder *folder, const char *one, const char *other) {
    const int files[] = {openat(folder->handle, one, O_RDONLY | O_CLOEXEC),
                         openat(folder->handle, other, O_RDONLY | O_CLOEXEC)};
    char bytes[2][1 << 14];
    ssize_t count = 1;
    bool same = files[0] >= 0 && files[1] >= 0;
    while (same && count > 0) {
        count = read(files[0], bytes[0], sizeof bytes[0]);
        same = count >= 0 && read(files[1], bytes[1], sizeof bytes[1]) == count &&
               memcmp(bytes[0], bytes[1], (size_t)count) == 0;
    }
    for (size_t i = 0; i < MS_COUNT(files); i++) {
        if (files[i] >= 0) {
            close(files[i]);
        }
    }
    return same;
}

/* The plots follow from the rest, so their folder is not compared. */
static bool differs_from_published(const ms_folder *folder) {
    for (size_t i = 0; i < MS_COUNT(PUBLISHED); i++) {
        const char *name = PUBLISHED[i];
        if (holds(folder, name) && !ms_equal(name, MS_PLOTS) &&
            !same_bytes(folder, name, staged_path(name).text)) {
            return true;
        }
    }
    return false;
}

static mosched_status move_aside(ms_folder *folder, const char **earlier, mosched_error *error) {
    inner_path home;
    size_t number = 0;
    do {
        (void)snprintf(home.text, sizeof home.text, MS_EARLIER "/%zu", ++number);
    } while (holds(folder, home.text));
    for (size_t i = MS_COUNT(PUBLISHED); i-- > 0;) {
        if (holds(folder, PUBLISHED[i])) {
            MS_TRY(move(folder, PUBLISHED[i], inner(home.text, PUBLISHED[i], "").text, error));
        }
    }
    *earlier = ms_path_join(&folder->arena, folder->path, home.text);
    return MOSCHED_OK;
}

mosched_status ms_folder_publish(ms_folder *folder, const char **earlier, mosched_error *error) {
    *earlier = NULL;
    if (differs_from_published(folder)) {
        MS_TRY(move_aside(folder, earlier, error));
    }
    for (size_t i = 0; i < MS_COUNT(PUBLISHED); i++) {
        const inner_path staged = staged_path(PUBLISHED[i]);
        if (holds(folder, staged.text) && !holds(folder, PUBLISHED[i])) {
            MS_TRY(move(folder, staged.text, PUBLISHED[i], error));
        }
    }
    (void)fsync(folder->handle);
    return MOSCHED_OK;
}
