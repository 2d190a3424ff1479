#include "game/compromise.h"

#include "core/base/math.h"
#include "core/pareto/directions.h"

ms_deal ms_deal_of(const ms_point *gains, size_t objectives) {
    ms_deal deal = {0};
    for (size_t k = 0; k < objectives; k++) {
        if (gains->at[k] > 0) {
            deal.logarithms.at[k] = ms_log(gains->at[k]);
        } else {
            deal.shortfall += 1 - gains->at[k];
        }
    }
    return deal;
}

bool ms_deal_is_better(const ms_deal *a, const ms_deal *b, const ms_point *weights) {
    double lead = 0;
    for (size_t k = 0; k < MOSCHED_MAX_OBJECTIVES; k++) {
        lead += weights->at[k] * (a->logarithms.at[k] - b->logarithms.at[k]);
    }
    return a->shortfall == b->shortfall ? lead > 0 : a->shortfall < b->shortfall;
}

size_t ms_best_deal(const ms_deal *deals, size_t count, const ms_point *weights) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++) {
        best = ms_deal_is_better(&deals[i], &deals[best], weights) ? i : best;
    }
    return best;
}

static ms_point gains_of(const ms_frame *frame, const ms_member *member) {
    ms_point gains = ms_frame_point(frame, &member->score);
    for (size_t k = 0; k < frame->objectives; k++) {
        gains.at[k] = 1 - gains.at[k];
    }
    return gains;
}

static int rising(const void *a, const void *b) {
    return MS_ORDER(*(const double *)a, *(const double *)b);
}

static bool is_fairer(ms_point a, ms_point b, size_t objectives) {
    ms_sort(a.at, objectives, sizeof *a.at, rising);
    ms_sort(b.at, objectives, sizeof *b.at, rising);
    size_t k = 0;
    while (k + 1 < objectives && a.at[k] == b.at[k]) {
        k++;
    }
    return a.at[k] > b.at[k];
}

ms_compromises ms_compromises_of(const ms_member *members, size_t count, size_t objectives) {
    static const ms_point equal = {{1, 1, 1, 1, 1}};
    const ms_frame frame = ms_frame_around(members, count, objectives);
    ms_compromises found = {0, 0};
    ms_point fairest = gains_of(&frame, members);
    ms_deal best = ms_deal_of(&fairest, objectives);
    for (size_t i = 1; i < count; i++) {
        const ms_point gains = gains_of(&frame, &members[i]);
        const ms_deal deal = ms_deal_of(&gains, objectives);
        if (ms_deal_is_better(&deal, &best, &equal)) {
            best = deal;
            found.nash = i;
        }
        if (is_fairer(gains, fairest, objectives)) {
            fairest = gains;
            found.kalai = i;
        }
    }
    return found;
}
