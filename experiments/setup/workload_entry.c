#include "experiments/setup/workload_entry.h"

#include "core/model/options.h"
#include "core/text/fields.h"
#include "experiments/setup/file_kind.h"
#include "experiments/setup/options_map.h"
#include "experiments/setup/workflow_entries.h"
#include "workloads/generator.h"
#include "workloads/logs/intake.h"

static mosched_status generate_log(const ms_generator *generator, const ms_value *entry,
                                   mosched_options **options, ms_reading *reading,
                                   mosched_error *error) {
    const ms_place place = ms_value_item(entry, "generate")->place;
    ms_log_options settings;
    MS_TRY(ms_options_from_map(&generator->descriptor, entry,
                               MS_KEYS("generate", "label", "beta", "from", "to", "overruns",
                                       "node_counts", "whole_nodes", "dependencies", "speedup",
                                       MS_WORKFLOWS),
                               options, error));
    MS_TRY(ms_log_options_read(entry, &settings, error));
    settings.load = 1; /* here that key is the generator's own */
    reading->file = place.file;
    MS_TRY(ms_log_begin(reading, place, error));
    MS_TRY(generator->draw_log(*options, reading->log, error));
    return ms_log_admit(reading, &settings, error);
}

static mosched_status check_hash(const ms_value *entry, const char *key, const char *file_key,
                                 const ms_hash *hash, mosched_error *error) {
    const char *expected = hash->hex;
    MS_TRY(ms_get_text(entry, key, &expected, error));
    if (ms_equal_ignoring_case(expected, hash->hex) || !ms_value_text(entry, file_key)) {
        return MOSCHED_OK;
    }
    return MS_BAD(error, ms_value_item(entry, key)->place,
                  "'%.800s' has changed: its sha256 is now %s; to run it anyway, remove '%s'",
                  ms_value_text(entry, file_key), hash->hex, key);
}

static mosched_status generate_graph(const ms_generator *generator, const ms_reading *reading,
                                     const mosched_platform *platform, mosched_options **options,
                                     mosched_error *error) {
    const ms_value *entry = reading->settings;
    const bool reads_file = ms_option_index(&generator->descriptor, "file") != MS_NONE;
    double beta = NAN;
    MS_TRY(ms_get_number(entry, "beta", MS_BETWEEN(MS_PLAIN, 0, 1), &beta, error));
    MS_TRY(ms_options_from_map(
        &generator->descriptor, entry,
        MS_KEYS("generate", "label", "beta", MS_WORKFLOWS, reads_file ? "sha256" : NULL), options,
        error));
    if (platform && !ms_value_get(entry, "bandwidth")) {
        (void)mosched_options_set(*options, "bandwidth",
                                  ms_exact(platform->mean_link.bandwidth).text,
                                  NULL); /* some have no such option */
    }
    ms_drawing d = {
        .options = *options, .platform = platform, .notes = reading->notes, .error = error};
    MS_TRY(ms_generate(&d, ms_value_item(entry, "generate")->place));
    reading->workload->graph = d.graph;
    reading->workload->hash = d.hash;
    for (size_t task = 0; !isnan(beta) && task < d.graph->tasks.count; task++) {
        d.graph->tasks.items[task].beta = beta;
    }
    return check_hash(entry, "sha256", "file", &d.hash, error);
}

bool ms_entry_fits_platform(const mosched_registry *registry, const ms_value *entry) {
    const char *kind = ms_value_text(entry, "generate");
    const mosched_descriptor *descriptor = NULL;
    return kind &&
           mosched_registry_find(registry, MOSCHED_KIND_GENERATOR, kind, &descriptor, NULL) ==
               MOSCHED_OK &&
           ((const ms_generator *)descriptor)->fits_platform;
}

static mosched_status generate(const mosched_registry *registry, const ms_value *entry,
                               const mosched_platform *platform, mosched_notes *notes,
                               ms_workload *workload, mosched_error *error) {
    const ms_value *kind = ms_value_item(entry, "generate");
    const mosched_descriptor *descriptor = NULL;
    MS_TRY(ms_error_locate(
        error,
        mosched_registry_find(registry, MOSCHED_KIND_GENERATOR, kind->text, &descriptor, error),
        kind->place));
    const ms_generator *generator = (const ms_generator *)descriptor;
    ms_reading reading = {.settings = entry, .workload = workload, .notes = notes};
    mosched_options *options = NULL;
    workload->format = descriptor->name;
    const mosched_status status =
        generator->draw_log ? generate_log(generator, entry, &options, &reading, error)
                            : generate_graph(generator, &reading, platform, &options, error);
    mosched_options_free(options);
    return status;
}

static mosched_status read_file(const mosched_registry *registry, const ms_value *entry,
                                mosched_notes *notes, ms_workload *workload, mosched_error *error) {
    const ms_read_request request = {
        .path = ms_value_text(entry, "file"), .settings = entry, .hashed = true};
    MS_TRY(ms_blame_experiment(
        request.path, ms_workload_read(registry, &request, notes, workload, error), error));
    MS_TRY(check_hash(entry, "sha256", "file", &workload->hash, error));
    return check_hash(entry, "edges_sha256", "edges", &workload->edges_hash, error);
}

static mosched_status make(const mosched_registry *registry, const ms_value *entry,
                           const mosched_platform *platform, mosched_notes *notes,
                           ms_workload *workload, mosched_error *error) {
    if (ms_value_text(entry, "generate")) {
        MS_TRY(generate(registry, entry, platform, notes, workload, error));
    } else if (ms_value_text(entry, "file")) {
        MS_TRY(read_file(registry, entry, notes, workload, error));
    }
    return ms_value_get(entry, MS_WORKFLOWS)
               ? ms_workflows_add(registry, entry, notes, workload, error)
               : MOSCHED_OK;
}

mosched_status ms_workload_from_entry(const mosched_registry *registry, const ms_value *entry,
                                      const mosched_platform *platform, mosched_notes *notes,
                                      ms_workload *workload, mosched_error *error) {
    *workload = (ms_workload){0};
    const mosched_status status = make(registry, entry, platform, notes, workload, error);
    if (status != MOSCHED_OK) {
        ms_workload_free(workload);
    }
    return status;
}
