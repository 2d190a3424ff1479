#include "workloads/readers/sacct_align.h"

/* Costs. Where the kinds leave a choice, a list most likely has the surplus, and next the name. */
enum { IN_LIST = 1, IN_NAME, IN_OTHER_TEXT, MISFIT = 1 << 12, IMPOSSIBLE = 1 << 28 };
/* A surplus that is larger than this goes to the last column that can hold it. */
enum { MOST_SPREAD = 63 };

static int32_t cost_of_stretching(const ms_sacct_layout *layout, size_t column) {
    const ms_sacct_field *field = layout->fields[column];
    const bool commas = ms_equal(layout->separator.text, ",");
    const bool blanks = ms_equal(layout->separator.text, " ");
    switch (field->kind) {
    case MS_SACCT_FREE:
        return field->role == MS_SACCT_NAME ? IN_NAME : IN_OTHER_TEXT;
    case MS_SACCT_LIST: /* only a job that waits has several partitions */
        return !commas && !blanks                  ? IMPOSSIBLE
               : field->role == MS_SACCT_PARTITION ? IN_OTHER_TEXT
                                                   : IN_LIST;
    case MS_SACCT_TRES:
        return commas ? IN_LIST : IMPOSSIBLE;
    case MS_SACCT_STATE:
        return blanks ? IN_LIST : IMPOSSIBLE;
    default:
        return IMPOSSIBLE;
    }
}

/* Joins `extra` more cells to this one. */
static void join(ms_sacct_cells *cells, size_t cell, size_t extra) {
    ms_span *first = &cells->items[cell];
    const ms_span last = first[extra];
    first->length = (size_t)(last.data + last.length - first->data);
    memmove(first + 1, first + 1 + extra, (cells->count - cell - 1 - extra) * sizeof *first);
    cells->count -= extra;
}

/* `sacct -p` ends each line in a separator, and spreadsheets add empty columns. */
static size_t count_empty_surplus(const ms_sacct_layout *layout, const ms_sacct_cells *cells) {
    size_t empty = 0;
    while (cells->count - empty > layout->count &&
           cells->items[cells->count - empty - 1].length == 0) {
        empty++;
    }
    return empty;
}

static size_t count_misfits(const ms_sacct_layout *layout, const ms_sacct_cells *cells) {
    size_t misfits = 0;
    for (size_t column = 0; column < layout->count; column++) {
        misfits += !ms_sacct_fits(layout->fields[column]->kind, cells->items[column]);
    }
    return misfits;
}

/* Dynamic programming over the columns and the surplus cells used so far. */
typedef struct search {
    size_t surplus;
    int32_t costs[MOST_SPREAD + 1];
    uint8_t used_before[MS_SACCT_MOST_COLUMNS][MOST_SPREAD + 1];
} search;

static void add_column(search *s, const ms_sacct_layout *layout, const ms_sacct_cells *cells,
                       size_t column) {
    const int32_t stretching = cost_of_stretching(layout, column);
    int32_t cheapest = IMPOSSIBLE; /* of the ways in which the column begins at an earlier cell */
    size_t cheapest_at = 0;
    for (size_t used = 0; used <= s->surplus; used++) {
        int32_t own = s->costs[used];
        if (own < IMPOSSIBLE &&
            !ms_sacct_fits(layout->fields[column]->kind, cells->items[column + used])) {
            own += MISFIT;
        }
        const bool stretches = cheapest + stretching < own;
        s->costs[used] = stretches ? cheapest + stretching : own;
        s->used_before[column][used] = (uint8_t)(stretches ? cheapest_at : used);
        if (own < cheapest) {
            cheapest = own;
            cheapest_at = used;
        }
    }
}

static bool shrink_surplus(const ms_sacct_layout *layout, ms_sacct_cells *cells) {
    for (size_t column = layout->count; column-- && cells->count - layout->count > MOST_SPREAD;) {
        if (cost_of_stretching(layout, column) < IMPOSSIBLE) {
            join(cells, column, cells->count - layout->count - MOST_SPREAD);
        }
    }
    return cells->count - layout->count <= MOST_SPREAD;
}

size_t ms_sacct_align(const ms_sacct_layout *layout, ms_sacct_cells *cells) {
    if (cells->count < layout->count) {
        return MS_NONE;
    }
    const size_t empty = count_empty_surplus(layout, cells);
    if (cells->count - empty == layout->count && count_misfits(layout, cells) == 0) {
        cells->count = layout->count;
        return 0;
    }
    if (!shrink_surplus(layout, cells)) {
        return MS_NONE;
    }
    search s;
    s.surplus = cells->count - layout->count;
    for (size_t used = 0; used <= s.surplus; used++) {
        s.costs[used] = used ? IMPOSSIBLE : 0;
    }
    for (size_t column = 0; column < layout->count; column++) {
        add_column(&s, layout, cells, column);
    }
    size_t used = s.surplus;
    for (size_t dropped = 1; dropped <= empty && dropped <= s.surplus; dropped++) {
        used = s.costs[s.surplus - dropped] < s.costs[used] ? s.surplus - dropped : used;
    }
    const int32_t cost = s.costs[used];
    if (cost >= IMPOSSIBLE) {
        return MS_NONE;
    }
    cells->count = layout->count + used;
    for (size_t column = layout->count; column--;) {
        const size_t before = s.used_before[column][used];
        if (before < used) {
            join(cells, column + before, used - before);
        }
        used = before;
    }
    return (size_t)cost / MISFIT;
}
