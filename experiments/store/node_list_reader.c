#include "experiments/store/node_list_reader.h"

#include "core/base/number.h"

enum { MOST_DIGITS = 9 };

typedef struct cursor {
    const char *at, *cell;
    const ms_table_row *row;
    ms_place place;
} cursor;

static cursor cursor_on(const ms_table *table, const ms_table_row *row, size_t column) {
    const char *cell = ms_csv_unguarded(ms_table_cell(table, row, column));
    return (cursor){cell, cell, row, {table->path, row->line}};
}

static bool skip(cursor *c, char mark) {
    c->at += strspn(c->at, " ");
    const bool is_there = *c->at == mark;
    c->at += is_there;
    c->at += strspn(c->at, " ");
    return is_there;
}

static bool read_whole(cursor *c, size_t *number) {
    const size_t digits = strspn(c->at, "0123456789");
    *number = 0;
    for (size_t i = 0; i < digits && digits <= MOST_DIGITS; i++) {
        *number = 10 * *number + (size_t)(*c->at++ - '0');
    }
    return digits > 0 && digits <= MOST_DIGITS;
}

/* Names may have dashes, so it is the longest that a dash follows; NULL if there is none. */
static const ms_node_type *type_named(const mosched_platform *platform, const char *text) {
    const ms_node_type *found = NULL;
    size_t longest = 0;
    for (const ms_node_type *type = platform->types; type < platform->types + platform->type_count;
         type++) {
        const size_t length = strlen(type->stated_name);
        if (length > longest && ms_starts_with(text, type->stated_name) && text[length] == '-' &&
            strspn(text + length + 1, "[0123456789")) {
            found = type;
            longest = length;
        }
    }
    return found;
}

/* The part of a stated type that has the node of this number; MS_NONE if none has. */
static size_t part_with(const mosched_problem *problem, const ms_node_type *named, size_t number) {
    for (size_t i = 0; i < problem->platform->type_count; i++) {
        const ms_node_type *type = &problem->platform->types[i];
        if (number - problem->batch.types[i].first_number < type->count &&
            ms_are_namesakes(type, named)) {
            return i;
        }
    }
    return MS_NONE;
}

static mosched_status add_range(ms_node_list_reader *r, const cursor *c, const ms_node_type *named,
                                size_t number, size_t last, mosched_error *error) {
    const mosched_platform *platform = r->problem->platform;
    while (number <= last) {
        const size_t type = part_with(r->problem, named, number);
        if (type == MS_NONE) {
            return MS_INVALID(error, c->place, "the platform has no node '%.80s-%zu'",
                              named->stated_name, number);
        }
        const ms_batch_type *part = &r->problem->batch.types[type];
        for (; number <= last && number < part->first_number + platform->types[type].count;
             number++) {
            const size_t node = part->first_node + number - part->first_number;
            if (r->last_row[node] == c->row) {
                return MS_INVALID(error, c->place, "the node '%.300s' is listed twice",
                                  mosched_platform_node_name(platform, node));
            }
            r->last_row[node] = c->row;
            r->nodes[r->count++] = (uint16_t)node;
        }
    }
    return MOSCHED_OK;
}

static mosched_status refuse_names(const cursor *c, mosched_error *error) {
    return MS_BAD(error, c->place,
                  "the nodes must be a list such as 'fast-[0-7,12],slow-3', not '%.80s'", c->cell);
}

static mosched_status read_ranges(ms_node_list_reader *r, cursor *c, const ms_node_type *named,
                                  mosched_error *error) {
    const bool has_brackets = skip(c, '[');
    do {
        size_t first = 0;
        bool fine = read_whole(c, &first);
        size_t last = first;
        if (fine && has_brackets && skip(c, '-')) {
            fine = read_whole(c, &last) && last >= first;
        }
        MS_TRY(fine ? add_range(r, c, named, first, last, error) : refuse_names(c, error));
    } while (has_brackets && skip(c, ','));
    return !has_brackets || skip(c, ']') ? MOSCHED_OK : refuse_names(c, error);
}

mosched_status ms_node_list_read_names(ms_node_list_reader *r, const ms_table_row *row,
                                       size_t column, mosched_error *error) {
    const mosched_platform *platform = r->problem->platform;
    cursor c = cursor_on(r->table, row, column);
    r->count = 0;
    do {
        const ms_node_type *named = type_named(platform, c.at);
        if (!named) {
            return *c.at ? MS_INVALID(
                               error, c.place,
                               "'%.80s' names no node of the platform, whose first is '%.80s'; "
                               "without the columns nodes and frequency, jobs are placed anew",
                               c.at, mosched_platform_node_name(platform, 0))
                         : refuse_names(&c, error);
        }
        c.at += strlen(named->stated_name) + 1;
        MS_TRY(read_ranges(r, &c, named, error));
    } while (skip(&c, ','));
    return *c.at ? refuse_names(&c, error) : MOSCHED_OK;
}

static bool read_run(cursor *c, double *number, size_t *times) {
    const size_t length = ms_number_scan((ms_span){c->at, strcspn(c->at, ",(")}, 0, number);
    c->at += length;
    *times = 1;
    return length && isfinite(*number) &&
           (!skip(c, '(') || (skip(c, 'x') && read_whole(c, times) && skip(c, ')')));
}

mosched_status ms_node_list_read_numbers(const ms_node_list_reader *r, const ms_table_row *row,
                                         size_t column, const char *what, double *numbers,
                                         mosched_error *error) {
    cursor c = cursor_on(r->table, row, column);
    size_t count = 0;
    bool fine = true;
    do {
        double number = 0;
        size_t times = 0;
        fine = read_run(&c, &number, &times);
        for (size_t i = count; i < count + times && i < r->count; i++) {
            numbers[i] = number;
        }
        count += times;
    } while (fine && skip(&c, ','));
    if (!fine || *c.at) {
        return MS_BAD(error, c.place, "the %s must be a list such as '2(x9),1', not '%.80s'", what,
                      c.cell);
    }
    return count == r->count
               ? MOSCHED_OK
               : MS_BAD(error, c.place,
                        "the row has %zu node%s, but '%.80s' gives the %s of %zu; write one for "
                        "each node, as in '2(x9),1'",
                        r->count, ms_plural(r->count), c.cell, what, count);
}
