/* Evolving plans. The genetic schedulers share all of this, and differ in who survives. */
#ifndef MS_SEARCH_GENETIC_H
#define MS_SEARCH_GENETIC_H

#include "core/pareto/evolution.h"
#include "mosched/scheduler.h"

enum { MS_GENETIC_OPTION_COUNT = 4 };
extern const mosched_option MS_GENETIC_OPTIONS[MS_GENETIC_OPTION_COUNT];

size_t ms_population_of(const mosched_run *run);
/* Proposes the fronts of the first and last generations. The run's scheduler must have
 * MS_GENETIC_OPTIONS. */
mosched_status ms_evolve_plans(mosched_run *run, ms_selection selection, mosched_error *error);

#endif
