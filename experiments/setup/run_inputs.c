#include "experiments/setup/run_inputs.h"

#include <stdlib.h>

#include "core/base/files.h"
#include "core/base/suggest.h"
#include "core/model/options.h"
#include "experiments/setup/paths.h"
#include "mosched/random.h"

typedef struct which_run {
    const ms_case *c;
    const ms_scheduler_choice *scheduler;
    size_t repeat;
} which_run;

/* `number` holds the text of {run}. */
static mosched_status value_of(const which_run *run, const char *name, ms_digits *number,
                               ms_span *value, mosched_error *error) {
    const ms_case *c = run->c;
    *number = ms_exact((double)run->repeat);
    const struct {
        const char *name;
        ms_span value;
    } fixed[] = {{"workload", ms_span_of(c->workload->choice.label)},
                 {"stem", ms_stem_of(c->workload->choice.label)},
                 {"platform", ms_span_of(c->platform->choice.label)},
                 {"run", ms_span_of(number->text)}};
    const ms_swept *sweeps[] = {c->workload->choice.swept, c->platform->choice.swept,
                                c->goal->choice.swept, run->scheduler->choice.swept};
    ms_suggestion nearest = ms_suggestion_for(name);
    for (size_t i = 0; i < MS_COUNT(fixed); i++) {
        *value = fixed[i].value;
        if (ms_equal(fixed[i].name, name)) {
            return MOSCHED_OK;
        }
        ms_suggestion_offer(&nearest, fixed[i].name);
    }
    for (size_t i = 0; i < MS_COUNT(sweeps); i++) {
        for (const ms_swept *swept = sweeps[i]; swept; swept = swept->next) {
            *value = ms_span_of(swept->text);
            if (ms_equal(swept->column, name)) {
                return MOSCHED_OK;
            }
            ms_suggestion_offer(&nearest, swept->column);
        }
    }
    return MS_UNKNOWN(error, run->scheduler->place, "placeholder", &nearest);
}

/* Braces around anything but a name are part of the path. */
static size_t placeholder_length(const char *text) {
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
    const size_t length = text[0] == '{' ? strspn(text + 1, letters) : 0;
    return length && text[length + 1] == '}' ? length : 0;
}

static mosched_status expand(const which_run *run, const char *pattern, ms_arena *arena,
                             ms_text *path, mosched_error *error) {
    for (const char *at = pattern; *at; at++) {
        const size_t length = placeholder_length(at);
        if (!length) {
            ms_text_add_char(path, *at);
            at += ms_starts_with(at, "{{");
            continue;
        }
        const char *name = ms_arena_string(arena, at + 1, length);
        ms_digits number;
        ms_span value;
        MS_TRY(name ? value_of(run, name, &number, &value, error) : MS_NO_MEMORY(error));
        (ms_is_glob(pattern) ? ms_glob_add_literal : ms_text_add_span)(path, value);
        at += length + 1;
    }
    return ms_text_check(path, error);
}

/* NULL unless that option is a path, and set. */
static const char *path_at(const mosched_options *options, size_t index) {
    return ms_option_at(options->descriptor, index)->type == MOSCHED_OPTION_PATH
               ? options->values[index].text
               : NULL;
}

static mosched_status expand_option(const which_run *run, mosched_options *options, size_t index,
                                    mosched_error *error) {
    ms_arena arena = {0};
    ms_text path = {0};
    mosched_status status = expand(run, path_at(options, index), &arena, &path, error);
    if (status == MOSCHED_OK) {
        status = mosched_options_set(options, ms_option_at(options->descriptor, index)->name,
                                     ms_text_string(&path), error);
    }
    ms_text_free(&path);
    ms_arena_free(&arena);
    return status;
}

/* Those of its policies too. */
static mosched_status expand_paths(const which_run *run, mosched_options *options,
                                   mosched_error *error) {
    for (size_t i = 0; options && i < options->count; i++) {
        const ms_option_value *value = &options->values[i];
        MS_TRY(path_at(options, i) ? expand_option(run, options, i, error)
                                   : expand_paths(run, value->policy, error));
        for (size_t j = 0; j < value->candidate_count; j++) {
            MS_TRY(expand_paths(run, value->candidates[j].policy, error));
        }
    }
    return MOSCHED_OK;
}

/* A run's own seed depends on its scheduler, so schedulers would not meet the same faults. */
static mosched_status seed_failures(const which_run *run, mosched_options *options,
                                    mosched_error *error) {
    if (!ms_is_batch(run->scheduler->options->descriptor) ||
        !isnan(mosched_options_number(options, MS_FAILURE_SEED, NAN))) {
        return MOSCHED_OK;
    }
    mosched_random random = mosched_random_derived(run->c->goal->seed, run->repeat, 0);
    const double seed = floor(mosched_random_unit(&random) * MS_LARGEST_WHOLE);
    return mosched_options_set(options, MS_FAILURE_SEED, ms_exact(seed).text, error);
}

mosched_status ms_run_options(const ms_case *c, const ms_scheduler_choice *scheduler, size_t repeat,
                              mosched_options **options, mosched_error *error) {
    const which_run run = {c, scheduler, repeat};
    MS_TRY(ms_options_copy(scheduler->options, options, error));
    MS_TRY(expand_paths(&run, *options, error));
    return seed_failures(&run, *options, error);
}

/* One file has its own hash, and several have the hash of theirs. None leaves it empty. */
static mosched_status hash_files(const char *names, ms_hash *hash, mosched_error *error) {
    ms_arena arena = {0};
    ms_paths paths = {0};
    ms_digest digest = ms_digest_start();
    mosched_status status = ms_files_named(names, NULL, &arena, &paths, NULL);
    paths.count = status == MOSCHED_OK ? paths.count : 0;
    status = status == MOSCHED_NO_MEMORY ? MS_NO_MEMORY(error) : MOSCHED_OK;
    *hash = (ms_hash){{0}};
    for (size_t i = 0; i < paths.count && status == MOSCHED_OK; i++) {
        status = ms_hash_file(paths.items[i], hash, error);
        ms_digest_string(&digest, hash->hex);
    }
    *hash = paths.count > 1 ? ms_digest_hash(&digest) : *hash;
    free(paths.items);
    ms_arena_free(&arena);
    return status;
}

static mosched_status digest_paths(ms_experiment *e, const mosched_options *options,
                                   ms_digest *digest, mosched_error *error) {
    for (size_t i = 0; i < options->count; i++) {
        const char *names = path_at(options, i);
        ms_hash hash = {{0}};
        MS_TRY(names ? hash_files(names, &hash, error) : MOSCHED_OK);
        /* Where there is nothing to read, only the name tells two runs apart. */
        ms_digest_string(digest, names && !hash.hex[0] ? names : hash.hex);
        if (names && hash.hex[0]) {
            const char *kept = ms_arena_string(&e->arena, names, strlen(names));
            MS_TRY(kept ? ms_sources_add(&e->sources, &e->arena, "input", kept, hash, error)
                        : MS_NO_MEMORY(error));
        }
    }
    for (size_t i = 0; ms_policy_at(options, i); i++) {
        MS_TRY(digest_paths(e, ms_policy_at(options, i), digest, error));
    }
    return MOSCHED_OK;
}

bool ms_options_name_files(const mosched_options *options) {
    bool found = false;
    for (size_t i = 0; i < options->count; i++) {
        found = found || path_at(options, i);
    }
    for (size_t i = 0; ms_policy_at(options, i); i++) {
        found = found || ms_options_name_files(ms_policy_at(options, i));
    }
    return found;
}

mosched_status ms_case_hash_inputs(ms_experiment *experiment, ms_case *c, mosched_error *error) {
    const size_t repeats = c->goal->repeats;
    const size_t runs = experiment->schedulers.count * repeats;
    for (size_t i = 0; i < runs; i++) {
        const ms_scheduler_choice *scheduler = &experiment->schedulers.items[i / repeats];
        if (!ms_options_name_files(scheduler->options)) {
            continue;
        }
        c->inputs = c->inputs ? c->inputs : MS_NEW(&experiment->arena, ms_hash, runs);
        if (!c->inputs) {
            return MS_NO_MEMORY(error);
        }
        mosched_options *options = NULL;
        ms_digest digest = ms_digest_start();
        mosched_status status = ms_run_options(c, scheduler, i % repeats, &options, error);
        if (status == MOSCHED_OK) {
            status = ms_error_locate(error, digest_paths(experiment, options, &digest, error),
                                     scheduler->place);
        }
        mosched_options_free(options);
        MS_TRY(status);
        c->inputs[i] = ms_digest_hash(&digest);
    }
    return MOSCHED_OK;
}
