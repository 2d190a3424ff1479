#include "schedulers/fusion/runners_up.h"

static int compare(const ms_score *a, const ms_score *b) {
    return a->violation != b->violation ? MS_ORDER(a->violation, b->violation)
                                        : MS_ORDER(a->objective[0], b->objective[0]);
}

bool ms_runners_up_want(const ms_runners_up *r, const ms_score *score) {
    return r->count < MS_RUNNERS_UP || compare(score, &r->members[r->worst].score) < 0;
}

bool ms_runners_up_add(ms_runners_up *r, const ms_individual *child) {
    if (!ms_runners_up_want(r, &child->score)) {
        return true;
    }
    size_t place = 0;
    while (place < r->count && compare(&r->members[place].score, &child->score) != 0) {
        place++;
    }
    if (place == MS_RUNNERS_UP) {
        place = r->worst;
    } else if (place == r->count && !ms_individual_create(r->elite, &r->members[r->count++])) {
        return false;
    }
    ms_individual_copy(r->elite, &r->members[place], child);
    for (size_t i = 0; i < r->count; i++) {
        r->worst = compare(&r->members[i].score, &r->members[r->worst].score) > 0 ? i : r->worst;
    }
    return true;
}

const ms_individual *ms_runners_up_pick(const ms_runners_up *r, mosched_random *random) {
    const ms_individual *one = &r->members[ms_below(random, r->count)];
    const ms_individual *other = &r->members[ms_below(random, r->count)];
    return compare(&one->score, &other->score) <= 0 ? one : other;
}
