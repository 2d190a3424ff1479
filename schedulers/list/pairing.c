#include "schedulers/list/pairing.h"

#include "schedulers/toolkit/list_run.h"

typedef struct standing_offer {
    ms_offer offer;
    double urgency, priority;
    bool made;
} standing_offer;

static ms_offer two_earliest(mosched_builder *builder, size_t task) {
    const mosched_problem *problem = mosched_builder_problem(builder);
    ms_offer offer = {.best.finish = INFINITY, .second.finish = INFINITY};
    for (size_t node = 0; node < ms_node_count(problem); node++) {
        const mosched_placement tried =
            mosched_builder_try(builder, task, node, ms_top_level(problem, node), MOSCHED_APPEND);
        if (tried.finish < offer.best.finish) {
            offer = (ms_offer){tried, offer.best};
        } else if (tried.finish < offer.second.finish) {
            offer.second = tried;
        }
    }
    return offer;
}

static standing_offer make_offer(const ms_pairing *rule, mosched_builder *builder, size_t task) {
    ms_offer offer = {.second.finish = INFINITY};
    if (rule->offers == MS_OFFER_TWO_EARLIEST_FINISHES) {
        offer = two_earliest(builder, task);
    } else if (rule->offers == MS_OFFER_EARLIEST_START) {
        offer.best = mosched_builder_earliest_start(builder, task, MOSCHED_APPEND);
    } else {
        offer.best = mosched_builder_earliest_finish(builder, task, MOSCHED_APPEND);
    }
    const double priority = rule->priorities ? rule->priorities[task] : 0;
    return (standing_offer){offer, rule->urgency(&offer, priority), priority, true};
}

static bool names_node(const ms_offer *offer, size_t node) {
    return offer->best.step.node == node ||
           (isfinite(offer->second.finish) && offer->second.step.node == node);
}

static bool goes_first(const standing_offer *a, const standing_offer *b) {
    if (a->urgency != b->urgency) {
        return a->urgency > b->urgency;
    }
    return a->priority != b->priority ? a->priority > b->priority
                                      : a->offer.best.step.task < b->offer.best.step.task;
}

mosched_status ms_run_pairing(mosched_run *run, const ms_pairing *rule, mosched_error *error) {
    mosched_builder *builder = mosched_run_builder(run);
    standing_offer *offers =
        MS_RUN_NEW(run, standing_offer, ms_task_count(mosched_run_problem(run)));
    if (!offers) {
        return MS_NO_MEMORY(error);
    }
    const size_t *ready = NULL;
    size_t last_node = SIZE_MAX;
    for (size_t done = 0, count = 0; (count = mosched_builder_ready(builder, &ready)); done++) {
        const standing_offer *chosen = &offers[ready[0]];
        for (size_t i = 0; i < count; i++) {
            standing_offer *standing = &offers[ready[i]];
            if (!standing->made || names_node(&standing->offer, last_node)) {
                *standing = make_offer(rule, builder, ready[i]);
            }
            chosen = goes_first(standing, chosen) ? standing : chosen;
        }
        last_node = chosen->offer.best.step.node;
        mosched_builder_place(builder, chosen->offer.best);
        if (!ms_run_goes_on(run, done)) {
            return MOSCHED_CANCELLED;
        }
    }
    return mosched_run_propose_built(run, builder, error);
}
