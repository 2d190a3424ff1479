#include "schedulers/fusion/fringe.h"

/* Up to 1%, up to 2.5%, and so on. */
static size_t degree_of(double violation) {
    size_t degree = 0;
    double most = 0.01;
    for (; violation > most && degree + 1 < MS_FRINGE_DEGREES; degree++) {
        most *= 2.5;
    }
    return degree;
}

static bool beats_elite(const ms_elite *elite, const ms_score *score, size_t objective) {
    return elite->count == 0 || elite->members->score.violation > 0 ||
           score->objective[objective] <
               elite->members[elite->best_in[objective]].score.objective[objective];
}

static bool is_wanted_for(const ms_fringe *fringe, const ms_score *score, size_t objective) {
    const ms_individual *held = &fringe->members[objective][degree_of(score->violation)];
    return score->violation > 0 &&
           (!held->plan || score->objective[objective] < held->score.objective[objective] ||
            (score->objective[objective] == held->score.objective[objective] &&
             score->violation <= held->score.violation));
}

bool ms_fringe_wants(const ms_fringe *fringe, const ms_score *score) {
    bool wanted = false;
    for (size_t k = 0; k < fringe->elite->setting->problem->objective_count; k++) {
        wanted =
            wanted || (is_wanted_for(fringe, score, k) && beats_elite(fringe->elite, score, k));
    }
    return wanted;
}

bool ms_fringe_add(ms_fringe *fringe, const ms_individual *child) {
    const ms_setting *s = fringe->elite->setting;
    for (size_t k = 0; k < s->problem->objective_count; k++) {
        ms_individual *place = &fringe->members[k][degree_of(child->score.violation)];
        if (is_wanted_for(fringe, &child->score, k)) {
            if (!place->plan && !ms_individual_create(fringe->elite, place)) {
                return false;
            }
            ms_individual_copy(fringe->elite, place, child);
        }
    }
    return true;
}

const ms_individual *ms_fringe_pick(const ms_fringe *fringe, mosched_random *random) {
    const size_t k = ms_below(random, fringe->elite->setting->problem->objective_count);
    const ms_individual *member = &fringe->members[k][ms_below(random, MS_FRINGE_DEGREES)];
    return member->plan && beats_elite(fringe->elite, &member->score, k) ? member : NULL;
}
