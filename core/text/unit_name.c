#include "core/text/unit_name.h"

#include <math.h>
#include <stdio.h>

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
