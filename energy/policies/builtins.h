/* The built-in power and DVFS policies. */
#ifndef MS_POLICIES_BUILTINS_H
#define MS_POLICIES_BUILTINS_H

#include "core/batch/policies.h"

extern const mosched_power_policy ms_idle_timeout, ms_adaptive_interval, ms_adaptive_rate,
    ms_cap_utilization, ms_cap_slowdown, ms_forecast;
extern const ms_dvfs_policy ms_fixed_dvfs, ms_efficient_dvfs, ms_relaxed_dvfs;

#endif
