#include "core/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/names.h"
#include "core/base/text.h"

struct mosched_notes {
    ms_names messages;
};

MOSCHED_PRINTF(3, 0)
static void compose(char message[MOSCHED_MESSAGE_SIZE], ms_place place, const char *format,
                    va_list values) {
    int used = 0;
    /* A path gets half the room at most, so that the cause always shows. */
    if (place.file && place.line) {
        used = snprintf(message, MOSCHED_MESSAGE_SIZE, "%.1000s:%zu: ", place.file, place.line);
    } else if (place.file) {
        used = snprintf(message, MOSCHED_MESSAGE_SIZE, "%.1000s: ", place.file);
    }
    (void)vsnprintf(message + used, MOSCHED_MESSAGE_SIZE - (size_t)used, format, values);
    ms_make_printable(message);
}

void ms_error_set(mosched_error *error, mosched_status status, ms_place place, const char *format,
                  ...) {
    if (error) {
        va_list values;
        va_start(values, format);
        error->status = status;
        compose(error->message, place, format, values);
        va_end(values);
    }
}

mosched_status mosched_fail(mosched_error *error, mosched_status status, const char *format, ...) {
    if (error) {
        va_list values;
        va_start(values, format);
        error->status = status;
        compose(error->message, MS_NOWHERE, format, values);
        va_end(values);
    }
    return status;
}

mosched_status ms_error_locate(mosched_error *error, mosched_status status, ms_place place) {
    if (error && status != MOSCHED_OK && status != MOSCHED_NO_MEMORY) {
        const mosched_error cause = *error;
        ms_error_set(error, status, place, "%s", cause.message);
    }
    return status;
}

mosched_status ms_note(mosched_notes *notes, mosched_error *error, ms_place place,
                       const char *format, ...) {
    if (!notes) {
        return MOSCHED_OK;
    }
    char message[MOSCHED_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    compose(message, place, format, values);
    va_end(values);
    const size_t index = ms_names_add(&notes->messages, ms_span_of(message));
    return index == MS_NONE ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

bool ms_note_limited(mosched_notes *notes, const char *format, va_list values) {
    enum { MOST = 20 };
    char message[MOSCHED_MESSAGE_SIZE];
    compose(message, MS_NOWHERE, format, values);
    const bool full = mosched_notes_count(notes) >= MOST;
    return ms_note(notes, NULL, MS_NOWHERE, "%s",
                   full ? "further warnings were left out" : message) == MOSCHED_OK;
}

mosched_status mosched_notes_create(mosched_notes **notes, mosched_error *error) {
    *notes = calloc(1, sizeof **notes);
    return *notes ? MOSCHED_OK : MS_NO_MEMORY(error);
}

void mosched_notes_free(mosched_notes *notes) {
    if (notes) {
        ms_names_free(&notes->messages);
        free(notes);
    }
}

size_t mosched_notes_count(const mosched_notes *notes) {
    return notes ? ms_names_count(&notes->messages) : 0;
}

const char *mosched_notes_get(const mosched_notes *notes, size_t index) {
    return index < mosched_notes_count(notes) ? ms_names_get(&notes->messages, index) : NULL;
}
