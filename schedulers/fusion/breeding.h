/* The ways in which fusion makes a child. */
#ifndef MS_FUSION_BREEDING_H
#define MS_FUSION_BREEDING_H

#include "mosched/evaluator.h"
#include "schedulers/fusion/fringe.h"
#include "schedulers/fusion/kitchen.h"
#include "schedulers/fusion/polish.h"
#include "schedulers/fusion/recipe.h"
#include "schedulers/fusion/runners_up.h"
#include "schedulers/search/operators.h"
#include "schedulers/toolkit/listing.h"

typedef enum ms_way {
    MS_WAY_DRAW,   /* a new recipe */
    MS_WAY_POLISH, /* a parent's plan, polished */
    MS_WAY_MUTATE, /* a parent's plan, changed at random */
    MS_WAY_CROSS,  /* two neighbours' plans */
    MS_WAYS
} ms_way;

/* The objectives that the elite is ranked by. */
typedef struct ms_axes {
    mosched_metric metrics[MOSCHED_MAX_OBJECTIVES];
    size_t count;
} ms_axes;

/* One thread's working memory. */
typedef struct ms_nursery {
    ms_arena arena;
    const ms_elite *elite;
    const ms_fringe *fringe; /* may be NULL */
    const ms_runners_up *runners_up;
    ms_axes axes;
    ms_listing listing;
    mosched_evaluator *evaluator;
    ms_kitchen kitchen;
    ms_polisher polisher;
    ms_breeder breeder;
    ms_volume_meter meter;
} ms_nursery;

/* Making one child. */
typedef struct ms_job {
    mosched_random random;
    ms_way way;
    size_t allowed; /* evaluations, at least 1 */
    size_t spent;
    double labour; /* about the time that it took, in evaluations */
    double gain;   /* by ms_elite_gain */
    bool for_fringe, for_runners_up;
    ms_individual child;
} ms_job;

/* Takes the first five members as they are. Free it even after a failure. */
mosched_status ms_nursery_init(ms_nursery *nursery, mosched_error *error);
void ms_nursery_free(ms_nursery *nursery);

/* Scores a plan that was made elsewhere. */
void ms_adopt(ms_nursery *nursery, const mosched_step *plan, ms_job *job);
/* Only MS_WAY_DRAW works on an empty elite. */
void ms_breed(ms_nursery *nursery, ms_job *job);

#endif
