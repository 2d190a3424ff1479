#include "schedulers/fusion/sprinters.h"

#define ANNEALING_LABOUR 12.0 /* of a step, in evaluations */

ms_sprinter ms_sprinter_create(const ms_setting *s, const mosched_step *plan, mosched_random random,
                               ms_arena *arena) {
    const bool balances = ms_can_balance(s->problem);
    return (ms_sprinter){balances ? NULL : ms_annealer_create(s, plan, random, arena),
                         balances ? ms_balancer_create(s, plan, random, arena) : NULL,
                         MS_NEW(arena, mosched_step, s->tasks)};
}

/* They know no limit, so they are of no use where their start breaks another than the deadline. */
double ms_sprinting_share(const ms_elite *elite) {
    const ms_setting *s = elite->setting;
    const mosched_problem *problem = s->problem;
    bool limited = false;
    for (size_t i = 0; i < MS_GRAPH_METRIC_COUNT; i++) {
        if (i != MOSCHED_MAKESPAN &&
            !ms_within_limit((mosched_metric)i, s->heft.value[i], problem->limits[i])) {
            return 0;
        }
        limited = limited || (i != MOSCHED_MAKESPAN && !isnan(problem->limits[i]));
    }
    bool wanted = false;
    for (size_t i = 0; i < problem->objective_count; i++) {
        wanted = wanted || problem->objectives[i] == MOSCHED_MAKESPAN;
    }
    if (wanted && problem->objective_count == 1) {
        return limited ? 0.5 : 1;
    }
    if (elite->count == 1 && (wanted || elite->members->score.violation > 0)) {
        return 0.8; /* the deadline is not met yet, or the other objectives are the same for all */
    }
    return wanted ? 0.05 : 0;
}

size_t ms_sprint_length(const ms_setting *s) {
    const size_t size = s->tasks + s->problem->graph->edges.count / 8;
    return ms_can_balance(s->problem) ? 200 : 2 + 4000 / (size + 40);
}

void ms_sprint(const ms_sprinter *sprinter, ms_nursery *nursery, ms_job *job) {
    const size_t steps = job->allowed - 1; /* the last scores the result by the whole model */
    const bool shorter = sprinter->balancer ? ms_balance(sprinter->balancer, steps, sprinter->plan)
                                            : ms_anneal(sprinter->annealer, steps, sprinter->plan);
    job->spent = steps;
    job->labour = (double)steps * (sprinter->balancer ? 1 : ANNEALING_LABOUR);
    if (shorter) {
        ms_adopt(nursery, sprinter->plan, job);
    }
}
