#include "core/model/options.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/suggest.h"
#include "core/model/descriptor.h"
#include "core/model/metrics.h"
#include "core/text/fields.h"
#include "mosched/scheduler.h"

enum { USUAL_EVALUATIONS = 100000 };

static const mosched_option SEARCH_OPTIONS[] = {
    {"evaluations", "the most candidates to score; the default holds unless seconds is given",
     MOSCHED_OPTION_INTEGER, .low = 1, .high = MS_LARGEST_WHOLE},
    {"seconds", "the most wall time to take; results then vary from run to run",
     MOSCHED_OPTION_DURATION, .low = 1e-6, .high = 1e9},
    {"points", "the most points to return", MOSCHED_OPTION_INTEGER, "100", .low = 1, .high = 10000},
    {MS_TRACE, "log the hypervolume against the effort, in trace.csv", MOSCHED_OPTION_FLAG,
     .preset = "false"},
};

const mosched_option MS_SLACK_OPTION = {
    MS_RECLAIM_SLACK, "save energy by lowering levels wherever that does not lengthen the schedule",
    MOSCHED_OPTION_FLAG, .preset = "false"};

static const struct {
    const char *name;
    ms_dimension dimension;
} TYPES[] = {
    [MOSCHED_OPTION_FLAG] = {"flag", MS_PLAIN},
    [MOSCHED_OPTION_INTEGER] = {"integer", MS_WHOLE},
    [MOSCHED_OPTION_REAL] = {"real", MS_PLAIN},
    [MOSCHED_OPTION_DURATION] = {"duration", MS_SECONDS},
    [MOSCHED_OPTION_BANDWIDTH] = {"bandwidth", MS_BYTES_PER_SECOND},
    [MOSCHED_OPTION_CHOICE] = {"choice", MS_PLAIN},
    [MOSCHED_OPTION_TEXT] = {"text", MS_PLAIN},
    [MOSCHED_OPTION_CHOICES] = {"choices", MS_PLAIN},
    [MOSCHED_OPTION_PATH] = {"path", MS_PLAIN},
    [MOSCHED_OPTION_METRICS] = {"metrics", MS_PLAIN},
};

static size_t shared_count(const mosched_descriptor *descriptor) {
    return descriptor->features & MOSCHED_FEATURE_SEARCH ? MS_COUNT(SEARCH_OPTIONS) : 0;
}

const mosched_option *ms_option_at(const mosched_descriptor *descriptor, size_t index) {
    const size_t shared = shared_count(descriptor);
    if (index < shared) {
        return &SEARCH_OPTIONS[index];
    }
    if (index - shared >= descriptor->option_count) {
        const bool follows = index - shared == descriptor->option_count;
        return follows && descriptor->features & MOSCHED_FEATURE_GRAPHS ? &MS_SLACK_OPTION : NULL;
    }
    return (const void *)((const char *)descriptor->options +
                          (index - shared) * descriptor->option_size);
}

size_t ms_option_index(const mosched_descriptor *descriptor, const char *name) {
    for (size_t i = 0; ms_option_at(descriptor, i); i++) {
        if (ms_equal(ms_option_at(descriptor, i)->name, name)) {
            return i;
        }
    }
    return MS_NONE;
}

const char *ms_option_type_name(mosched_option_type type) {
    return (size_t)type < MS_COUNT(TYPES) ? TYPES[type].name : NULL;
}

static mosched_status parse_flag(const char *name, const char *text, double *value,
                                 mosched_error *error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < MS_COUNT(words); i++) {
        if (ms_equal_ignoring_case(words[i], text)) {
            *value = (double)(i % 2);
            return MOSCHED_OK;
        }
    }
    return MS_BAD(error, MS_NOWHERE, "%s must be true or false, not '%.80s'", name, text);
}

static mosched_status set_text(const char *text, double number, ms_option_value *value,
                               mosched_error *error) {
    char *copy = strdup(text);
    if (!copy) {
        return MS_NO_MEMORY(error);
    }
    free(value->text);
    value->text = copy;
    value->number = number;
    return MOSCHED_OK;
}

static mosched_status find_choice(const mosched_option *option, const char *text, size_t *choice,
                                  mosched_error *error) {
    const ms_value scalar = ms_value_bare(text, MS_NOWHERE);
    return ms_read_choice(&scalar, option->choices, option->name, choice, error);
}

/* Takes the names in `words`, which it cuts up. `listed` gets them in one spelling. */
static mosched_status find_choices(const mosched_option *option, char *words, size_t *chosen,
                                   size_t *count, ms_text *listed, mosched_error *error) {
    char *rest = NULL;
    for (const char *word = strtok_r(words, ", ", &rest); word;
         word = strtok_r(NULL, ", ", &rest)) {
        MS_TRY(find_choice(option, word, &chosen[*count], error));
        for (size_t i = 0; i < *count; i++) {
            if (chosen[i] == chosen[*count]) {
                return MS_BAD(error, MS_NOWHERE, "%s has '%s' twice", option->name, word);
            }
        }
        ms_text_addf(listed, "%s%s", *count ? "," : "", option->choices[chosen[*count]]);
        ++*count;
    }
    return *count || !option->preset
               ? ms_text_check(listed, error)
               : MS_BAD(error, MS_NOWHERE, "%s cannot be empty", option->name);
}

static mosched_status parse_choices(const mosched_option *option, const char *text,
                                    ms_option_value *value, mosched_error *error) {
    char *words = strdup(text);
    size_t *chosen = calloc(strlen(text) + 1, sizeof *chosen);
    size_t count = 0;
    ms_text listed = {0};
    mosched_status status = words && chosen
                                ? find_choices(option, words, chosen, &count, &listed, error)
                                : MS_NO_MEMORY(error);
    if (status == MOSCHED_OK) {
        status = set_text(ms_text_string(&listed), (double)count, value, error);
    }
    if (status == MOSCHED_OK) {
        free(value->chosen);
        value->chosen = chosen;
    } else {
        free(chosen);
    }
    ms_text_free(&listed);
    free(words);
    return status;
}

static mosched_status parse_metrics(const mosched_option *option, const char *text,
                                    ms_option_value *value, mosched_error *error) {
    mosched_metrics metrics;
    ms_text spelled = {0};
    MS_TRY(ms_metrics_parse(text, option->name, &metrics, error));
    ms_metrics_write(&metrics, &spelled);
    value->metrics = value->metrics ? value->metrics : malloc(sizeof metrics);
    const mosched_status status = value->metrics && !spelled.failed
                                      ? set_text(ms_text_string(&spelled), 0, value, error)
                                      : MS_NO_MEMORY(error);
    if (status == MOSCHED_OK) {
        *value->metrics = metrics;
    }
    ms_text_free(&spelled);
    return status;
}

static mosched_status parse(const mosched_option *option, const char *text, ms_option_value *value,
                            mosched_error *error) {
    const ms_dimension dimension = TYPES[option->type].dimension;
    size_t choice = 0;
    switch (option->type) {
    case MOSCHED_OPTION_FLAG:
        return parse_flag(option->name, text, &value->number, error);
    case MOSCHED_OPTION_CHOICE:
        MS_TRY(find_choice(option, text, &choice, error));
        return set_text(text, (double)choice, value, error);
    case MOSCHED_OPTION_CHOICES:
        return parse_choices(option, text, value, error);
    case MOSCHED_OPTION_METRICS:
        return parse_metrics(option, text, value, error);
    case MOSCHED_OPTION_TEXT:
        return set_text(text, 0, value, error);
    case MOSCHED_OPTION_PATH:
        return text[0] ? set_text(text, 0, value, error)
                       : MS_BAD(error, MS_NOWHERE, "%s cannot be empty", option->name);
    default:
        return ms_quantity_parse(text, MS_BETWEEN(dimension, option->low, ms_option_high(option)),
                                 option->name, MS_NOWHERE, &value->number, error);
    }
}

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
        made->values[made->count] = (ms_option_value){.number = NAN};
        if (option->preset) {
            status = parse(option, option->preset, &made->values[made->count], error);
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
        free(options->values[i].text);
        free(options->values[i].chosen);
        free(options->values[i].metrics);
    }
    free(options);
}

mosched_status mosched_options_set(mosched_options *options, const char *name, const char *text,
                                   mosched_error *error) {
    const mosched_descriptor *descriptor = options->descriptor;
    const size_t index = ms_option_index(descriptor, name);
    if (index != MS_NONE) {
        return parse(ms_option_at(descriptor, index), text, &options->values[index], error);
    }
    ms_suggestion nearest = ms_suggestion_for(name);
    for (size_t i = 0; ms_option_at(descriptor, i); i++) {
        ms_suggestion_offer(&nearest, ms_option_at(descriptor, i)->name);
    }
    return MS_BAD(error, MS_NOWHERE, "unknown key '%.80s' for %s%s", name, descriptor->name,
                  nearest.offered ? ms_suggestion_hint(&nearest) : ", which has no options");
}

/* Anyone may ask for what every search has. */
static size_t asked_for(const mosched_options *options, const char *name) {
    const size_t index = ms_option_index(options->descriptor, name);
    bool stray = index == MS_NONE && options->stray;
    for (size_t i = 0; stray && i < MS_COUNT(SEARCH_OPTIONS); i++) {
        stray = !ms_equal(SEARCH_OPTIONS[i].name, name);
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
    return value && value->metrics && value->text ? mosched_metrics_get(value->metrics, metric)
                                                  : NAN;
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
        (*copy)->values[i].number = options->values[i].number;
        if (options->values[i].text) {
            MS_TRY(parse(ms_option_at(options->descriptor, i), options->values[i].text,
                         &(*copy)->values[i], error));
        }
    }
    return MOSCHED_OK;
}

mosched_status ms_options_check(const mosched_options *options, mosched_error *error) {
    for (size_t i = 0; i < options->count; i++) {
        const mosched_option *option = ms_option_at(options->descriptor, i);
        if (option->required && isnan(options->values[i].number)) {
            return MS_BAD(error, MS_NOWHERE, "%s needs '%s': %s", options->descriptor->name,
                          option->name, option->summary);
        }
    }
    return MOSCHED_OK;
}

uint64_t ms_usual_evaluations(const mosched_descriptor *scheduler) {
    const uint64_t own = ((const mosched_scheduler *)scheduler)->evaluations;
    return own ? own : USUAL_EVALUATIONS;
}

uint64_t ms_options_evaluations(const mosched_options *options) {
    const bool timed = !isnan(mosched_options_number(options, "seconds", NAN));
    return (uint64_t)mosched_options_number(
        options, "evaluations",
        timed ? MS_LARGEST_WHOLE : (double)ms_usual_evaluations(options->descriptor));
}

void ms_options_digest(const mosched_options *options, ms_digest *digest) {
    ms_digest_string(digest, options->descriptor->name);
    ms_digest_whole(digest, ms_options_evaluations(options)); /* the same, stated or by default */
    for (size_t i = 0; ms_option_at(options->descriptor, i); i++) {
        const mosched_option *option = ms_option_at(options->descriptor, i);
        if (!isnan(options->values[i].number) && option != &SEARCH_OPTIONS[0] &&
            option != &SEARCH_OPTIONS[3] && option != &MS_SLACK_OPTION &&
            option->type != MOSCHED_OPTION_PATH) {
            ms_digest_string(digest, option->name);
            ms_digest_real(digest, options->values[i].number);
            if (options->values[i].text) {
                ms_digest_string(digest, options->values[i].text);
            }
        }
    }
}
