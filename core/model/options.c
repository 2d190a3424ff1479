#include "core/model/options.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/model/descriptor.h"
#include "core/model/metrics.h"
#include "core/model/option_value.h"
#include "mosched/scheduler.h"

enum { USUAL_EVALUATIONS = 100000, USUAL_SIMULATIONS = 200 };

mosched_status mosched_options_create(const mosched_descriptor *descriptor,
                                      mosched_options **options, mosched_error *error) {
    *options = NULL;
    MS_TRY(ms_descriptor_check(descriptor, error));
    size_t count = 0;
    while (ms_option_at(descriptor, count)) {
        count++;
    }
    mosched_options *made = malloc(sizeof *made + count * sizeof made->values[0]);
    if (!made) {
        return MS_NO_MEMORY(error);
    }
    made->stray = NULL;
    made->descriptor = descriptor;
    mosched_status status = MOSCHED_OK;
    for (made->count = 0; made->count < count && status == MOSCHED_OK; made->count++) {
        const mosched_option *option = ms_option_at(descriptor, made->count);
        made->values[made->count] = MS_UNSET_VALUE;
        if (option->preset) {
            status = ms_option_parse(option, option->preset, &made->values[made->count], error);
        }
    }
    if (status != MOSCHED_OK) {
        mosched_options_free(made);
        ms_error_locate(error, status, (ms_place){descriptor->name, 0});
        return status;
    }
    *options = made;
    return MOSCHED_OK;
}

void mosched_options_free(mosched_options *options) {
    for (size_t i = 0; options && i < options->count; i++) {
        ms_option_clear(&options->values[i]);
    }
    free(options);
}

/* Takes over the new value. `status` says whether it could be made. */
static mosched_status replace(ms_option_value *value, ms_option_value made, mosched_status status) {
    ms_option_clear(status == MOSCHED_OK ? value : &made);
    if (status == MOSCHED_OK) {
        *value = made;
    }
    return status;
}

mosched_status mosched_options_set(mosched_options *options, const char *name, const char *text,
                                   mosched_error *error) {
    size_t index = 0;
    ms_option_value made;
    MS_TRY(ms_option_find(options->descriptor, name, &index, error));
    const mosched_status status =
        ms_option_parse(ms_option_at(options->descriptor, index), text, &made, error);
    return replace(&options->values[index], made, status);
}

mosched_status mosched_options_set_policy(mosched_options *options, const char *name,
                                          const mosched_options *policy, mosched_error *error) {
    size_t index = 0;
    ms_option_value made;
    MS_TRY(ms_option_find(options->descriptor, name, &index, error));
    const mosched_status status =
        ms_option_from_policy(ms_option_at(options->descriptor, index), policy, &made, error);
    return replace(&options->values[index], made, status);
}

/* Anyone may ask for what every search has. */
static size_t asked_for(const mosched_options *options, const char *name) {
    const size_t index = ms_option_index(options->descriptor, name);
    bool stray = index == MS_NONE && options->stray;
    for (size_t i = 0; stray && i < MS_SEARCH_OPTION_COUNT; i++) {
        stray = !ms_equal(MS_SEARCH_OPTIONS[i].name, name);
    }
    if (stray && !atomic_exchange(&options->stray->found, true)) {
        (void)snprintf(options->stray->text, sizeof options->stray->text, "%s", name);
    }
    return index;
}

double mosched_options_number(const mosched_options *options, const char *name, double otherwise) {
    const size_t index = asked_for(options, name);
    return index == MS_NONE || isnan(options->values[index].number) ? otherwise
                                                                    : options->values[index].number;
}

const char *mosched_options_text(const mosched_options *options, const char *name) {
    const size_t index = asked_for(options, name);
    return index == MS_NONE ? NULL : options->values[index].text;
}

bool mosched_options_flag(const mosched_options *options, const char *name) {
    return mosched_options_number(options, name, 0) != 0;
}

size_t mosched_options_choices(const mosched_options *options, const char *name,
                               const size_t **chosen) {
    const size_t index = asked_for(options, name);
    *chosen = index == MS_NONE ? NULL : options->values[index].chosen;
    return *chosen ? (size_t)options->values[index].number : 0;
}

double mosched_options_metric(const mosched_options *options, const char *name,
                              mosched_metric metric) {
    const size_t index = asked_for(options, name);
    const ms_option_value *value = index == MS_NONE ? NULL : &options->values[index];
    return value && value->metrics ? mosched_metrics_get(value->metrics, metric) : NAN;
}

const mosched_options *mosched_options_policy(const mosched_options *options, const char *name) {
    const size_t index = asked_for(options, name);
    return index == MS_NONE ? NULL : options->values[index].policy;
}

const char *ms_option_text(const mosched_options *options, size_t index, ms_digits *buffer) {
    const ms_option_value *value = &options->values[index];
    if (value->text || isnan(value->number)) {
        return value->text;
    }
    if (ms_option_at(options->descriptor, index)->type == MOSCHED_OPTION_FLAG) {
        return value->number != 0 ? "true" : "false";
    }
    *buffer = ms_exact(value->number);
    return buffer->text;
}

mosched_status ms_options_copy(const mosched_options *options, mosched_options **copy,
                               mosched_error *error) {
    MS_TRY(mosched_options_create(options->descriptor, copy, error));
    for (size_t i = 0; i < options->count; i++) {
        ms_option_clear(&(*copy)->values[i]);
        MS_TRY(ms_option_copy(ms_option_at(options->descriptor, i), &options->values[i],
                              &(*copy)->values[i], error));
    }
    return MOSCHED_OK;
}

static bool is_given(const ms_option_value *value) {
    return !isnan(value->number) || value->candidates;
}

mosched_status ms_options_check(const mosched_options *options, mosched_error *error) {
    for (size_t i = 0; i < options->count; i++) {
        const mosched_option *option = ms_option_at(options->descriptor, i);
        if (option->required && !is_given(&options->values[i])) {
            return MS_BAD(error, MS_NOWHERE, "%s needs '%s': %s", options->descriptor->name,
                          option->name, option->summary);
        }
    }
    return MOSCHED_OK;
}

uint64_t ms_usual_evaluations(const mosched_descriptor *scheduler) {
    const uint64_t own = ((const mosched_scheduler *)scheduler)->evaluations;
    const bool simulates = scheduler->features & MOSCHED_FEATURE_BATCH;
    return own ? own : simulates ? USUAL_SIMULATIONS : USUAL_EVALUATIONS;
}

uint64_t ms_options_evaluations(const mosched_options *options) {
    const bool timed = !isnan(mosched_options_number(options, "seconds", NAN));
    return (uint64_t)mosched_options_number(
        options, "evaluations",
        timed ? MS_LARGEST_WHOLE : (double)ms_usual_evaluations(options->descriptor));
}

void ms_options_digest(const mosched_options *options, ms_digest *digest) {
    ms_digest_string(digest, options->descriptor->name);
    if (options->descriptor->kind == MOSCHED_KIND_SCHEDULER) {
        ms_digest_whole(digest, ms_options_evaluations(options)); /* stated or by default */
    }
    for (size_t i = 0; i < options->count; i++) {
        const mosched_option *option = ms_option_at(options->descriptor, i);
        const char *policy = option->type == MOSCHED_OPTION_POLICY ? options->values[i].text : NULL;
        if (is_given(&options->values[i]) && !(policy && ms_equal(policy, MS_NO_POLICY)) &&
            option != &MS_SEARCH_OPTIONS[MS_EVALUATIONS_OPTION] &&
            option != &MS_SEARCH_OPTIONS[MS_TRACE_OPTION] && option != &MS_SLACK_OPTION &&
            option->type != MOSCHED_OPTION_PATH) {
            ms_digest_string(digest, option->name);
            ms_option_digest(&options->values[i], digest);
        }
    }
}
