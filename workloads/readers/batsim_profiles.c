#include "workloads/readers/batsim_profiles.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/bounds.h"

ms_batsim_type ms_batsim_type_called(ms_span name) {
    static const struct {
        const char *name;
        ms_batsim_type type;
    } types[] = {
        {"delay", MS_BATSIM_DELAY},
        {"DelayProfile", MS_BATSIM_DELAY},
        {"msg_par", MS_BATSIM_COMPUTE},
        {"parallel", MS_BATSIM_COMPUTE},
        {"ptask", MS_BATSIM_COMPUTE},
        {"ParallelTaskProfile", MS_BATSIM_COMPUTE},
        {"msg_par_hg", MS_BATSIM_COMPUTE},
        {"parallel_homogeneous", MS_BATSIM_COMPUTE},
        {"ptask_homogeneous", MS_BATSIM_COMPUTE},
        {"ParallelTaskHomogeneousProfile", MS_BATSIM_COMPUTE},
        {"msg_par_hg_tot", MS_BATSIM_SHARED_COMPUTE},
        {"parallel_homogeneous_total", MS_BATSIM_SHARED_COMPUTE},
        {"composed", MS_BATSIM_SEQUENCE},
        {"sequential_composition", MS_BATSIM_SEQUENCE},
        {"SequentialCompositionProfile", MS_BATSIM_SEQUENCE},
    };
    for (size_t i = 0; i < MS_COUNT(types); i++) {
        if (ms_span_is(name, types[i].name)) {
            return types[i].type;
        }
    }
    return MS_BATSIM_OTHER;
}

mosched_status ms_batsim_mention(ms_batsim_profiles *profiles, ms_span name, size_t line,
                                 size_t *index, mosched_error *error) {
    const ms_batsim_profile blank = {.delay = NAN, .repeats = 1, .line = line};
    *index = ms_names_add(&profiles->names, name);
    return *index != MS_NONE && (*index < profiles->list.count || MS_PUSH(profiles->list, blank))
               ? MOSCHED_OK
               : MS_NO_MEMORY(error);
}

static const char *fault_of(const ms_batsim_profile *profile, size_t depth) {
    if (profile->progress == MS_BATSIM_MENTIONED) {
        return "is not among the profiles";
    }
    if (profile->progress == MS_BATSIM_SUMMING) {
        return "is a step of itself";
    }
    if (profile->type == MS_BATSIM_UNTYPED) {
        return "has no 'type'";
    }
    if (profile->type == MS_BATSIM_DELAY && isnan(profile->delay)) {
        return "has no 'delay'";
    }
    return depth > MS_MAX_DEPTH ? "lies too deep within sequences" : NULL;
}

static ms_batsim_cost own_cost(const ms_batsim_profile *profile) {
    const bool computes =
        profile->type == MS_BATSIM_COMPUTE || profile->type == MS_BATSIM_SHARED_COMPUTE;
    const bool shared = profile->spread || profile->type == MS_BATSIM_SHARED_COMPUTE;
    return (ms_batsim_cost){
        .seconds = profile->type == MS_BATSIM_DELAY ? profile->delay : 0,
        .flops_each = computes && !shared ? profile->flops : 0,
        .flops_shared = computes && shared ? profile->flops : 0,
        .untimed = profile->type == MS_BATSIM_OTHER,
        .communicates = computes && profile->communicates,
    };
}

static void add_cost(ms_batsim_cost *sum, const ms_batsim_cost *step, double repeats) {
    sum->seconds += repeats * step->seconds;
    sum->flops_each += repeats * step->flops_each;
    sum->flops_shared += repeats * step->flops_shared;
    sum->untimed = sum->untimed || step->untimed;
    sum->communicates = sum->communicates || step->communicates;
}

static mosched_status sum(ms_batsim_profiles *profiles, size_t index, size_t depth,
                          mosched_error *error) {
    ms_batsim_profile *profile = &profiles->list.items[index];
    if (profile->progress == MS_BATSIM_SUMMED) {
        return MOSCHED_OK;
    }
    const char *fault = fault_of(profile, depth);
    if (fault) {
        return MS_BAD(error, ((ms_place){profiles->file, profile->line}), "profile '%.200s' %s",
                      ms_names_get(&profiles->names, index), fault);
    }
    profile->progress = MS_BATSIM_SUMMING;
    profile->cost = own_cost(profile);
    for (size_t i = 0; profile->type == MS_BATSIM_SEQUENCE && i < profile->step_count; i++) {
        const size_t step = profiles->steps.items[profile->first_step + i];
        MS_TRY(sum(profiles, step, depth + 1, error));
        add_cost(&profile->cost, &profiles->list.items[step].cost, profile->repeats);
    }
    profile->progress = MS_BATSIM_SUMMED;
    return MOSCHED_OK;
}

mosched_status ms_batsim_sum(ms_batsim_profiles *profiles, size_t index, mosched_error *error) {
    return sum(profiles, index, 0, error);
}

void ms_batsim_profiles_free(ms_batsim_profiles *profiles) {
    ms_names_free(&profiles->names);
    free(profiles->list.items);
    free(profiles->steps.items);
}
