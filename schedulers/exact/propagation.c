#include "schedulers/exact/propagation.h"

#include <math.h>

#include "core/base/math.h"

#define TOLERANCE 1e-7  /* of a row, as the solver's */
#define WORTHWHILE 0.02 /* the least share of a range to cut off */

enum { MOST_PASSES = 6 };

void ms_narrow(ms_propagator *propagator, size_t column, ms_interval range) {
    ms_lp *lp = propagator->lp;
    const ms_narrowing change = {column, lp->columns.items[column].range};
    if (MS_PUSH(propagator->trail, change)) {
        lp->columns.items[column].range = range;
    } else {
        lp->out_of_memory = true;
    }
}

void ms_widen(ms_propagator *propagator, size_t trail_count) {
    while (propagator->trail.count > trail_count) {
        const ms_narrowing change = propagator->trail.items[--propagator->trail.count];
        propagator->lp->columns.items[change.column].range = change.before;
    }
}

static ms_interval range_of(const ms_lp *lp, const ms_lp_term *term) {
    const ms_interval range = lp->columns.items[term->column].range;
    const double one = term->factor * range.low;
    const double other = term->factor * range.high;
    return (ms_interval){ms_min(one, other), ms_max(one, other)};
}

/* Leaves in `slack` how far each row can rise above its least and fall below its most. */
static bool find_slack(const ms_propagator *p) {
    const ms_lp *lp = p->lp;
    bool holds = true;
    for (size_t row = 0; row < lp->rows.count; row++) {
        p->slack[row] = (ms_interval){TOLERANCE - lp->rows.items[row].low,
                                      TOLERANCE + lp->rows.items[row].high};
    }
    for (size_t i = 0; i < lp->terms.count; i++) {
        const ms_lp_term *term = &lp->terms.items[i];
        const ms_interval range = range_of(lp, term);
        p->slack[term->row].low += range.high;
        p->slack[term->row].high -= range.low;
    }
    for (size_t row = 0; row < lp->rows.count; row++) {
        holds = holds && p->slack[row].low >= 0 && p->slack[row].high >= 0;
    }
    return holds;
}

/* What the row's slack leaves of the term's column. */
static ms_interval allowed_by(const ms_lp_term *term, ms_interval slack, ms_interval range) {
    const double up = (term->factor > 0 ? slack.high : slack.low) / fabs(term->factor);
    const double down = (term->factor > 0 ? slack.low : slack.high) / fabs(term->factor);
    return (ms_interval){range.high - down, range.low + up};
}

/* A range that has narrowed since the slack was found only makes this allow more than it might. */
static bool narrow_by(ms_propagator *p, const ms_lp_term *term) {
    const ms_lp_column *column = &p->lp->columns.items[term->column];
    const ms_interval range = column->range;
    const ms_interval slack = p->slack[term->row];
    const double width = range.high - range.low;
    if (fabs(term->factor) * width * (column->binary ? 1 : 1 - WORTHWHILE) <=
        ms_min(slack.low, slack.high)) {
        return true;
    }
    const ms_interval allowed = allowed_by(term, slack, range);
    ms_interval left = {ms_max(range.low, allowed.low), ms_min(range.high, allowed.high)};
    left = column->binary ? (ms_interval){ceil(left.low), floor(left.high)} : left;
    if (left.low > left.high) {
        return !column->binary; /* for the others, the next pass will tell */
    }
    ms_narrow(p, term->column, left);
    return true;
}

bool ms_propagate(ms_propagator *propagator) {
    const ms_lp *lp = propagator->lp;
    size_t before = MS_NONE;
    for (size_t pass = 0; pass < MOST_PASSES && before != propagator->trail.count; pass++) {
        before = propagator->trail.count;
        bool holds = find_slack(propagator);
        for (size_t i = 0; holds && i < lp->terms.count; i++) {
            holds = narrow_by(propagator, &lp->terms.items[i]);
        }
        if (!holds) {
            return false;
        }
    }
    return true;
}
