#include "core/base/shared_object.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/text.h"

static bool holds_its_segments(int file, const ElfW(Ehdr) * header, uint64_t size) {
    for (size_t i = 0; i < header->e_phnum; i++) {
        ElfW(Phdr) segment;
        const uint64_t at = header->e_phoff + i * sizeof segment;
        if (at > size || pread(file, &segment, sizeof segment, (off_t)at) != sizeof segment ||
            segment.p_offset > size || segment.p_filesz > size - segment.p_offset) {
            return false;
        }
    }
    return true;
}

static mosched_status check(int file, const char *path, mosched_error *error) {
    struct stat about;
    ElfW(Ehdr) header;
    if (fstat(file, &about) != 0 || !S_ISREG(about.st_mode)) {
        return MS_BAD(error, MS_NOWHERE, "it is not a file");
    }
    if (pread(file, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) {
        return MS_BAD(error, MS_NOWHERE, "it is not a shared object%s",
                      ms_ends_with(path, ".c") ? "; compile it first, with cc -shared -fPIC" : "");
    }
    /* The loader itself says what is wrong with a file for another kind of machine. */
    return header.e_phentsize != sizeof(ElfW(Phdr)) ||
                   holds_its_segments(file, &header, (uint64_t)about.st_size)
               ? MOSCHED_OK
               : MS_BAD(error, MS_NOWHERE, "the file is cut short");
}

mosched_status ms_shared_object_check(const char *path, mosched_error *error) {
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a pipe must not block */
    if (file < 0) {
        return MS_BAD(error, MS_NOWHERE, "%s", strerror(errno));
    }
    const mosched_status status = check(file, path, error);
    (void)close(file);
    return status;
}
