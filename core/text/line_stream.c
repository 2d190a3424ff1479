#include "core/text/line_stream.h"

#include "core/base/bounds.h"
#include "core/text/words.h"

typedef struct stream {
    ms_input *input;
    ms_line_visit visit;
    void *context;
    size_t lines;
    ms_text begun; /* a line that the last chunk left unfinished */
    bool after_cr; /* that chunk may have ended inside a CRLF */
} stream;

static mosched_status deliver(stream *s, ms_span text, bool unended, mosched_error *error) {
    const ms_line line = {text, ++s->lines, unended};
    return s->visit(s->context, &line, error);
}

static mosched_status hold(stream *s, ms_span text, mosched_error *error) {
    if (s->begun.bytes.count + text.length > MS_MAX_TOKEN_BYTES) {
        return MS_BAD(error, ((ms_place){ms_input_path(s->input), s->lines + 1}),
                      "this line is too long: the limit is %d MiB",
                      (int)(MS_MAX_TOKEN_BYTES / MS_MIB));
    }
    ms_text_add_span(&s->begun, text);
    return ms_text_check(&s->begun, error);
}

static mosched_status split_chunk(stream *s, ms_span chunk, mosched_error *error) {
    const size_t skipped = s->after_cr && chunk.data[0] == '\n';
    s->after_cr = chunk.data[chunk.length - 1] == '\r';
    ms_span rest = {chunk.data + skipped, chunk.length - skipped};
    while (rest.length) {
        const size_t available = rest.length;
        ms_span text = ms_take_line(&rest);
        if (text.length == available) {
            return hold(s, text, error);
        }
        if (s->begun.bytes.count) {
            MS_TRY(hold(s, text, error));
            text = ms_text_span(&s->begun);
        }
        MS_TRY(deliver(s, text, false, error));
        ms_text_truncate(&s->begun, 0);
    }
    return MOSCHED_OK;
}

static mosched_status split(stream *s, mosched_error *error) {
    ms_span chunk = {0};
    MS_TRY(ms_input_next(s->input, &chunk, error));
    while (chunk.length) {
        MS_TRY(split_chunk(s, chunk, error));
        MS_TRY(ms_input_next(s->input, &chunk, error));
    }
    return s->begun.bytes.count ? deliver(s, ms_text_span(&s->begun), true, error) : MOSCHED_OK;
}

mosched_status ms_stream_lines(ms_input *input, ms_line_visit visit, void *context,
                               mosched_error *error) {
    stream s = {.input = input, .visit = visit, .context = context};
    const mosched_status status = split(&s, error);
    ms_text_free(&s.begun);
    return status;
}
