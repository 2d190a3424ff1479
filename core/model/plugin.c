/* Loading a shared object's schedulers, power policies and predictors into a registry. */
#include "mosched/plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>

#include "core/base/shared_object.h"
#include "core/base/text.h"
#include "core/model/descriptor.h"
#include "core/model/registry.h"
#include "mosched/version.h"

static bool are_namesakes(const mosched_descriptor *a, const mosched_descriptor *b) {
    return a->kind == b->kind && ms_equal(a->name, b->name);
}

/* Among the first `count`; MS_NONE if none has its name. */
static size_t namesake(const mosched_registry *registry, size_t count,
                       const mosched_descriptor *descriptor) {
    for (size_t i = 0; i < count; i++) {
        if (are_namesakes(registry->entries.items[i].descriptor, descriptor)) {
            return i;
        }
    }
    return MS_NONE;
}

static mosched_status add_descriptor(mosched_registry *registry, const void *handle,
                                     const mosched_descriptor *descriptor, mosched_error *error) {
    mosched_options *defaults = NULL;
    MS_TRY(ms_descriptor_check(descriptor, error));
    if (descriptor->kind != MOSCHED_KIND_SCHEDULER && descriptor->kind != MOSCHED_KIND_POWER &&
        descriptor->kind != MOSCHED_KIND_PREDICTOR) {
        return MS_BAD(
            error, MS_NOWHERE,
            "%s is no scheduler, power policy or predictor, and a plugin can only bring those",
            descriptor->name);
    }
    MS_TRY(mosched_options_create(descriptor, &defaults, error));
    mosched_options_free(defaults);
    for (size_t i = 0; i < registry->entries.count; i++) {
        const ms_registered *other = &registry->entries.items[i];
        if (other->plugin && are_namesakes(other->descriptor, descriptor)) {
            return MS_BAD(error, MS_NOWHERE, "a plugin already has a %s named '%s'",
                          ms_kind_name(descriptor->kind), descriptor->name);
        }
    }
    return MS_PUSH(registry->entries, ((ms_registered){descriptor, handle})) ? MOSCHED_OK
                                                                             : MS_NO_MEMORY(error);
}

/* A later version may bring a scheduler that a plugin has, and the plugin must keep working. */
static void replace_namesakes(mosched_registry *registry, size_t first_new, const char *path,
                              mosched_notes *notes) {
    ms_registered *entries = registry->entries.items;
    for (size_t i = first_new; i < registry->entries.count;) {
        const size_t old = namesake(registry, first_new, entries[i].descriptor);
        if (old == MS_NONE) {
            i++;
            continue;
        }
        (void)ms_note(notes, NULL, (ms_place){path, 0},
                      "its '%s' takes the place of the built-in one", entries[i].descriptor->name);
        memmove(&entries[old], &entries[old + 1],
                (--registry->entries.count - old) * sizeof *entries);
        first_new--;
    }
}

static mosched_status add_descriptors(mosched_registry *registry, void *handle,
                                      mosched_error *error) {
    const mosched_plugin *plugin = dlsym(handle, "mosched_plugin_entry");
    if (!plugin) {
        return MS_BAD(
            error, MS_NOWHERE,
            "it is a shared object, but no mosched plugin: it has no MOSCHED_PLUGIN(...)");
    }
    MS_TRY(ms_abi_check(plugin->abi_version, error));
    if (!plugin->descriptors || !plugin->descriptors[0]) {
        return MS_BAD(error, MS_NOWHERE, "it has no descriptors");
    }
    for (const mosched_descriptor *const *part = plugin->descriptors; *part; part++) {
        MS_TRY(add_descriptor(registry, handle, *part, error));
    }
    return MS_PUSH(registry->plugins, handle) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

static mosched_status fail_to_open(const char *path, mosched_error *error) {
    const bool lacks_memory = errno == ENOMEM;
    const char *reason = dlerror();
    if (lacks_memory) {
        return MS_NO_MEMORY(error);
    }
    reason = reason ? reason : "the loader gave no reason";
    if (ms_starts_with(reason, path) && ms_starts_with(reason + strlen(path), ": ")) {
        reason += strlen(path) + 2;
    }
    const bool other_version =
        strstr(reason, "undefined symbol: mosched_") || strstr(reason, "libmosched.so");
    return MS_BAD(error, MS_NOWHERE, "%s%s%s", reason,
                  other_version ? "; it seems to be built for another version than mosched " : "",
                  other_version ? mosched_version() : "");
}

/* `path` is absolute, or dlopen would search the system's folders for it. */
static mosched_status load(mosched_registry *registry, const char *path, mosched_error *error) {
    MS_TRY(ms_shared_object_check(path, error));
    errno = 0;
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        return fail_to_open(path, error);
    }
    bool loaded = false;
    for (size_t i = 0; i < registry->plugins.count; i++) {
        loaded = loaded || registry->plugins.items[i] == handle;
    }
    const size_t before = registry->entries.count;
    const mosched_status status = loaded ? MOSCHED_OK : add_descriptors(registry, handle, error);
    if (loaded || status != MOSCHED_OK) {
        registry->entries.count = before;
        (void)dlclose(handle);
    }
    return status;
}

mosched_status mosched_registry_load(mosched_registry *registry, const char *path,
                                     mosched_notes *notes, mosched_error *error) {
    const size_t before = registry->entries.count;
    mosched_error cause = {0};
    char *absolute = realpath(path, NULL);
    const mosched_status status = absolute
                                      ? load(registry, absolute, &cause)
                                      : MS_CANNOT_OPEN(&cause, MS_NOWHERE, "%s", strerror(errno));
    free(absolute);
    replace_namesakes(registry, before, path, notes);
    return status == MOSCHED_OK
               ? MOSCHED_OK
               : MS_FAIL(error, status, MS_NOWHERE, "cannot load the plugin '%.800s': %s", path,
                         cause.message);
}
