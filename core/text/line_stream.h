/* The lines of a file of any size, in constant memory. */
#ifndef MS_TEXT_LINE_STREAM_H
#define MS_TEXT_LINE_STREAM_H

#include "core/text/input.h"

typedef struct ms_line {
    ms_span text; /* without its LF, CRLF or CR; valid during the call */
    size_t number;
    bool unended; /* the file stops here without a line break, so it may be cut off */
} ms_line;

typedef mosched_status (*ms_line_visit)(void *context, const ms_line *line, mosched_error *error);

/* Stops at the first status other than MOSCHED_OK, and returns it. */
mosched_status ms_stream_lines(ms_input *input, ms_line_visit visit, void *context,
                               mosched_error *error);

#endif
