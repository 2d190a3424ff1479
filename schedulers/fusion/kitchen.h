/* Following a recipe. Tasks go by upward rank to the node type with the least sum of its price for
 * the work, the wait that it leaves, the finish and the lateness. It takes O(e + v p). */
#ifndef MS_FUSION_KITCHEN_H
#define MS_FUSION_KITCHEN_H

#include "mosched/builder.h"
#include "schedulers/search/setting.h"

/* One thread's means of following recipes. */
typedef struct ms_kitchen {
    const ms_setting *setting;
    mosched_builder *builder;
    struct ms_type_use *uses; /* by type */
} ms_kitchen;

/* Borrows the builder. The arena has failed if memory ran out. */
ms_kitchen ms_kitchen_create(const ms_setting *setting, mosched_builder *builder, ms_arena *arena);
void ms_recipe_follow(const ms_kitchen *kitchen, const double *genes, mosched_step *plan);

#endif
