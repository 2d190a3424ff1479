#include "core/text/title.h"

#include <math.h>
#include <stdio.h>

enum { BRACKET_KINDS = 5 };

static const char *const OPENING[BRACKET_KINDS] = {"(", "[", "（", "［", "【"};
static const char *const CLOSING[BRACKET_KINDS] = {")", "]", "）", "］", "】"};

/* Takes the text before the first of these brackets, and moves past that; all if there is none. */
static ms_span take_until(const char **text, const char *const brackets[BRACKET_KINDS]) {
    const char *start = *text;
    for (; **text; ++*text) {
        for (size_t i = 0; i < BRACKET_KINDS; i++) {
            if (**text == brackets[i][0] && ms_starts_with(*text, brackets[i])) {
                const ms_span before = {start, (size_t)(*text - start)};
                *text += strlen(brackets[i]);
                return before;
            }
        }
    }
    return ms_span_of(start);
}

ms_title ms_title_parts(const char *title) {
    const ms_span name = ms_trimmed(take_until(&title, OPENING));
    title += strspn(title, " ");
    title += ms_starts_with(title, "in ") ? strlen("in ") : 0;
    const ms_span unit = ms_trimmed(take_until(&title, CLOSING));
    return (ms_title){name, unit, title};
}

ms_unit_name ms_time_unit_name(ms_span text) {
    if (ms_span_is_ignoring_case(text, "hr") || ms_span_is_ignoring_case(text, "hrs")) {
        return (ms_unit_name){"h"};
    }
    /* These may be labels, as in "GPU (H)", and so stay as they are. */
    const bool is_label = ms_span_is(text, "H") || ms_span_is(text, "D");
    ms_unit_name name = {""};
    for (size_t i = 0; i < text.length && i + 1 < sizeof name.text; i++) {
        name.text[i] = (char)(is_label ? text.data[i] : ms_lower(text.data[i]));
    }
    return name;
}

double ms_unit_size(ms_unit_name name, ms_dimension dimension) {
    char one[sizeof name.text + 2];
    double size = NAN;
    (void)snprintf(one, sizeof one, "1 %s", name.text);
    return name.text[0] && ms_quantity_parse(one, MS_ANY(dimension), "", MS_NOWHERE, &size, NULL) ==
                               MOSCHED_OK
               ? size
               : NAN;
}
