/* Errors and warnings that say where in a file the cause is. */
#ifndef MS_BASE_ERROR_H
#define MS_BASE_ERROR_H

#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>

#include "mosched/error.h"

typedef struct ms_place {
    const char *file; /* or the command-line option; NULL if there is neither */
    size_t line;      /* from 1; 0 if there is none */
} ms_place;

#define MS_NOWHERE ((ms_place){NULL, 0})

void ms_error_set(mosched_error *error, mosched_status status, ms_place place, const char *format,
                  ...) MOSCHED_PRINTF(4, 5);
/* Puts `place` before a message that has none, and returns the error's status. */
mosched_status ms_error_locate(mosched_error *error, mosched_status status, ms_place place);

/* These are macros so that static analysis can see that the result is never MOSCHED_OK. */
#define MS_FAIL(error, status, place, ...)                                                         \
    (ms_error_set(error, status, place, __VA_ARGS__), (mosched_status)(status))
#define MS_BAD(error, place, ...) MS_FAIL(error, MOSCHED_BAD_INPUT, place, __VA_ARGS__)
/* For a schedule that is well formed, but breaks a rule. */
#define MS_INVALID(error, place, ...) MS_FAIL(error, MOSCHED_INVALID_SCHEDULE, place, __VA_ARGS__)
#define MS_NO_MEMORY(error) MS_FAIL(error, MOSCHED_NO_MEMORY, MS_NOWHERE, "out of memory")
#define MS_CANCELLED(error) MS_FAIL(error, MOSCHED_CANCELLED, MS_NOWHERE, "the run was cancelled")
/* For an input that the C library could not open, which is not its fault if memory ran out. */
#define MS_CANNOT_OPEN(error, place, ...)                                                          \
    (errno == ENOMEM ? MS_NO_MEMORY(error) : MS_BAD(error, place, __VA_ARGS__))

/* Only for functions that have nothing to clean up. */
#define MS_TRY(call)                                                                               \
    do {                                                                                           \
        const mosched_status tried = (call);                                                       \
        if (tried != MOSCHED_OK) {                                                                 \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* Adds a warning, unless the same one is there already. */
mosched_status ms_note(mosched_notes *notes, mosched_error *error, ms_place place,
                       const char *format, ...) MOSCHED_PRINTF(4, 5);

/* The same for a scheduler's or a policy's, of which only the first few are kept. False if memory
 * ran out. */
bool ms_note_limited(mosched_notes *notes, const char *format, va_list values) MOSCHED_PRINTF(2, 0);

/* The ending of an English plural: "" for 1, else "s". */
static inline const char *ms_plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
