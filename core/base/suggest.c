#include "core/base/suggest.h"

#include <stdio.h>

#include "core/base/math.h"

enum { LONGEST = 128, MOST_EDITS = 4, MOST_LISTED = 16, MOST_SEARCHED = 200000 };

/* Edits (insert, delete, replace, swap two neighbours) from a to b, ignoring letter case. Gives
 * up with MS_NONE once it must exceed `most`. */
static size_t edits_between(ms_span a, ms_span b, size_t most) {
    if (a.length > LONGEST || b.length > LONGEST || a.length > b.length + most ||
        b.length > a.length + most) {
        return MS_NONE;
    }
    size_t rows[3][LONGEST + 1] = {{0}};
    for (size_t j = 0; j <= b.length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        size_t best = row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            const bool differ = ms_lower(a.data[i - 1]) != ms_lower(b.data[j - 1]);
            row[j] = ms_min_size(ms_min_size(above[j], row[j - 1]) + 1, above[j - 1] + differ);
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] &&
                a.data[i - 2] == b.data[j - 1]) {
                row[j] = ms_min_size(row[j], rows[(i - 2) % 3][j - 2] + 1);
            }
            best = ms_min_size(best, row[j]);
        }
        if (best > most) {
            return MS_NONE;
        }
    }
    const size_t edits = rows[a.length % 3][b.length];
    return edits <= most ? edits : MS_NONE;
}

ms_suggestion ms_suggestion_for(const char *typed) {
    return (ms_suggestion){.typed = typed, .distance = MS_NONE};
}

void ms_suggestion_offer(ms_suggestion *suggestion, const char *known) {
    const ms_span typed = ms_span_of(suggestion->typed);
    const size_t most =
        ms_min_size(ms_min_size(1 + typed.length / 4, MOST_EDITS), suggestion->distance);
    size_t distance = edits_between(typed, ms_span_of(known), most);
    if (distance == MS_NONE && typed.length >= 4 && strstr(known, suggestion->typed)) {
        distance = MOST_EDITS + 1; /* a part of the name, such as "price" */
    }
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        suggestion->nearest = known;
    }
    if (suggestion->offered++ < MOST_LISTED) {
        const size_t used = strlen(suggestion->choices);
        (void)snprintf(suggestion->choices + used, sizeof suggestion->choices - used, "%s%s",
                       used ? ", " : "", known);
    }
}

void ms_suggestion_offer_names(ms_suggestion *suggestion, const ms_names *known) {
    for (size_t i = 0; i < ms_min_size(ms_names_count(known), MOST_SEARCHED); i++) {
        ms_suggestion_offer(suggestion, ms_names_get(known, i));
    }
}

const char *ms_suggestion_hint(ms_suggestion *suggestion) {
    const bool listed = suggestion->offered && suggestion->offered <= MOST_LISTED &&
                        strlen(suggestion->choices) + 1 < sizeof suggestion->choices;
    if (suggestion->nearest) {
        (void)snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean '%.300s'?",
                       suggestion->nearest);
    } else if (listed) {
        (void)snprintf(suggestion->hint, sizeof suggestion->hint, "; expected %s%s",
                       suggestion->offered > 1 ? "one of: " : "", suggestion->choices);
    }
    return suggestion->hint;
}
