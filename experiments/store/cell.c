#include "experiments/store/cell.h"

#include <stdio.h>
#include <unistd.h>

#include "core/base/bounds.h"
#include "core/model/options.h"
#include "core/text/fields.h"
#include "core/text/input.h"
#include "core/text/writer.h"
#include "experiments/setup/paths.h"
#include "experiments/setup/tariff_files.h"
#include "experiments/store/packed_schedule.h"
#include "experiments/store/trace_table.h"
#include "mosched/version.h"
#include "workloads/writer.h"

#define CHEAP_SECONDS 0.1 /* a run as quick as this is not worth waiting for the disk */

static const char *const STATUS_NAMES[] = {
    [MS_RUN_DONE] = "done",           [MS_RUN_OPTIMAL] = "optimal",
    [MS_RUN_NOT_FOUND] = "not-found", [MS_RUN_INFEASIBLE] = "infeasible",
    [MS_RUN_FAILED] = "failed",       NULL};

static const char *const STANDING_NAMES[] = {[MOSCHED_NO_GAME] = "no-game",
                                             [MOSCHED_UNSETTLED] = "unsettled",
                                             [MOSCHED_EQUILIBRIUM] = "equilibrium",
                                             NULL};

const char *ms_run_status_name(ms_run_status status) {
    return STATUS_NAMES[status];
}

ms_key ms_key_of(const ms_digest *digest) {
    ms_key key = {{0}};
    memcpy(key.hex, ms_digest_hash(digest).hex, MS_KEY_DIGITS);
    return key;
}

mosched_status ms_key_read(const ms_value *map, const char *name, ms_key *key,
                           mosched_error *error) {
    const char *text = ms_value_text(map, name);
    if (!text || strlen(text) != MS_KEY_DIGITS ||
        strspn(text, "0123456789abcdef") != MS_KEY_DIGITS) {
        return MS_BAD(error, map->place, "'%s' must be %d hexadecimal digits", name, MS_KEY_DIGITS);
    }
    memcpy(key->hex, text, sizeof key->hex);
    return MOSCHED_OK;
}

typedef struct stored_name {
    char text[64];
} stored_name;

static stored_name name_of(const char *subfolder, const ms_key *key) {
    stored_name name;
    (void)snprintf(name.text, sizeof name.text, "%s/%s.json.gz", subfolder, key->hex);
    return name;
}

const char *ms_cell_path(const char *folder, const ms_key *key, ms_arena *arena) {
    return ms_path_join(arena, folder, name_of(MS_CELLS, key).text);
}

bool ms_cell_exists(const char *folder, const ms_key *key) {
    ms_arena arena = {0};
    const char *path = ms_cell_path(folder, key, &arena);
    const bool exists = path && access(path, F_OK) == 0;
    ms_arena_free(&arena);
    return exists;
}

static bool holds_text(const ms_folder *folder, const char *name, ms_span text) {
    ms_arena arena = {0};
    ms_text stored = {0};
    const char *path = ms_path_join(&arena, folder->path, name);
    const bool holds = path && ms_read_file(path, text.length, &stored, NULL, NULL) == MOSCHED_OK &&
                       ms_span_is(text, ms_text_string(&stored));
    ms_text_free(&stored);
    ms_arena_free(&arena);
    return holds;
}

static mosched_status claim(ms_names *claimed, const ms_key *key, bool *is_first,
                            mosched_error *error) {
    size_t index = MS_NONE;
#pragma omp critical(ms_graph_claim)
    {
        const size_t next = ms_names_count(claimed);
        index = ms_names_add(claimed, ms_span_of(key->hex));
        *is_first = index == next;
    }
    return index == MS_NONE ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

mosched_status ms_graph_store(const ms_folder *folder, const mosched_graph *graph,
                              ms_names *claimed, ms_key *key, mosched_error *error) {
    ms_text text = {0};
    ms_digest digest = ms_digest_start();
    ms_native_write(graph, &text);
    ms_digest_bytes(&digest, ms_text_span(&text));
    *key = ms_key_of(&digest);
    const stored_name name = name_of(MS_GRAPHS, key);
    bool is_first = false;
    mosched_status status =
        text.failed ? MS_NO_MEMORY(error) : claim(claimed, key, &is_first, error);
    if (is_first && !holds_text(folder, name.text, ms_text_span(&text))) {
        status = ms_folder_store(folder, name.text, true, &text, error);
    }
    ms_text_free(&text);
    return status;
}

static void write_scheduler(ms_json *json, const mosched_options *options) {
    ms_json_open(json, "scheduler", MS_JSON_ONE_LINE_MAP);
    ms_json_string(json, "name", options->descriptor->name);
    for (size_t i = 0; ms_option_at(options->descriptor, i); i++) {
        ms_digits buffer;
        const char *text = ms_option_text(options, i, &buffer);
        if (text) {
            ms_json_string(json, ms_option_at(options->descriptor, i)->name, text);
        }
    }
    ms_json_close(json);
}

static void write_point(ms_json *json, const ms_finished_run *run, size_t index,
                        const ms_text *packed) {
    const mosched_metrics *metrics = mosched_front_metrics(run->front, index);
    ms_json_open(json, NULL, MS_JSON_ONE_LINE_MAP);
    for (mosched_metric metric = 0; mosched_metric_name(metric); metric++) {
        if (ms_metrics_have(metrics, run->problem->log != NULL, metric)) {
            ms_json_number(json, mosched_metric_name(metric), metrics->value[metric]);
        }
    }
    ms_json_number(json, "violation",
                   fmin(mosched_problem_violation(run->problem, metrics), 1e300));
    const mosched_certificate certificate = mosched_front_certificate(run->front, index);
    if (certificate.standing != MOSCHED_NO_GAME) {
        ms_json_string(json, "standing", STANDING_NAMES[certificate.standing]);
        ms_json_number(json, "max_gain", certificate.max_gain);
    }
    if (run->problem->log) {
        ms_batch_point_write(json, &run->batch[index], run->options,
                             mosched_front_options(run->front, index));
    } else {
        ms_json_string(json, "schedule", ms_text_string(packed));
        json->out->failed = json->out->failed || packed->failed;
    }
    ms_json_close(json);
}

/* Packing retimes a schedule, which takes seconds for the front of a large graph. */
static void write_points(ms_json *json, const ms_finished_run *run) {
    const size_t count = mosched_front_count(run->front);
    ms_json_open(json, "points", MS_JSON_LIST);
#pragma omp parallel for ordered schedule(dynamic)                                                 \
    num_threads((int)ms_min_size(run->threads, count))
    for (size_t i = 0; i < count; i++) {
        ms_text packed = {0};
        if (!run->problem->log) {
            ms_schedule_pack(mosched_front_schedule(run->front, i), &packed);
        }
#pragma omp ordered
        write_point(json, run, i, &packed);
        ms_text_free(&packed);
    }
    ms_json_close(json);
}

/* A tariff's file may hold years. The margin leaves room for a replay with faults. */
static void write_platform(ms_json *json, const ms_finished_run *run) {
    const double margin = 100;
    double longest = 0;
    for (size_t i = 0; run->front && i < mosched_front_count(run->front); i++) {
        longest = fmax(longest, mosched_front_metrics(run->front, i)->value[MOSCHED_MAKESPAN]);
    }
    const double start = run->front && run->problem->log ? run->problem->batch.jobs->submit : 0;
    ms_arena arena = {0};
    const ms_value platform = ms_tariffs_until(run->platform, start + margin * longest, &arena);
    ms_json_value(json, "platform", &platform);
    json->out->failed = json->out->failed || arena.failed;
    ms_arena_free(&arena);
}

static ms_run_status status_of(const ms_finished_run *run) {
    const mosched_front *front = run->front;
    if (mosched_front_is_proven(front) || run->is_hopeless) {
        return mosched_front_is_feasible(front) ? MS_RUN_OPTIMAL : MS_RUN_INFEASIBLE;
    }
    return mosched_front_is_feasible(front) ? MS_RUN_DONE : MS_RUN_NOT_FOUND;
}

static void write_outcome(ms_json *json, const ms_finished_run *run) {
    if (!run->front) {
        ms_json_string(json, "status", STATUS_NAMES[MS_RUN_FAILED]);
        ms_json_string(json, "failure", run->failure);
        return;
    }
    ms_json_string(json, "status", STATUS_NAMES[status_of(run)]);
    ms_json_number(json, "evaluations", (double)mosched_front_evaluations(run->front));
    ms_json_number(json, "seconds", ceil(mosched_front_seconds(run->front) * 1e6) / 1e6);
    ms_json_number(json, "threads", (double)run->threads);
    const mosched_notes *notes = mosched_front_notes(run->front);
    if (mosched_notes_count(notes)) {
        ms_json_open(json, "warnings", MS_JSON_LIST);
        for (size_t i = 0; i < mosched_notes_count(notes); i++) {
            ms_json_string(json, NULL, mosched_notes_get(notes, i));
        }
        ms_json_close(json);
    }
    ms_trace_write(json, run->front);
    write_points(json, run);
}

mosched_status ms_cell_store(const ms_folder *folder, const ms_finished_run *run,
                             mosched_error *error) {
    ms_text text = {0};
    ms_json json = {.out = &text};
    ms_json_open(&json, NULL, MS_JSON_MAP);
    ms_json_number(&json, "format", MS_FOLDER_VERSION);
    ms_json_string(&json, "mosched", mosched_version());
    if (run->jobs != MS_NONE) {
        ms_json_number(&json, "jobs", (double)run->jobs);
        ms_json_value(&json, "scheduler", run->entry);
    } else {
        ms_json_string(&json, "graph", run->graph.hex);
        write_scheduler(&json, run->options);
    }
    write_platform(&json, run);
    ms_json_number(&json, "seed", (double)run->seed);
    write_outcome(&json, run);
    ms_json_close(&json);
    const bool is_cheap = !run->front || mosched_front_seconds(run->front) < CHEAP_SECONDS;
    return ms_folder_store(folder, name_of(MS_CELLS, &run->key).text, is_cheap, &text, error);
}

static mosched_status read_certificate(const ms_value *map, mosched_certificate *certificate,
                                       mosched_error *error) {
    const ms_value *given = ms_value_get(map, "standing");
    size_t standing = MOSCHED_NO_GAME;
    MS_TRY(given ? ms_read_choice(given, STANDING_NAMES, "standing", &standing, error)
                 : MOSCHED_OK);
    *certificate = (mosched_certificate){(mosched_standing)standing, NAN};
    return ms_get_number(map, "max_gain", MS_NOT_NEGATIVE(MS_PLAIN), &certificate->max_gain, error);
}

void ms_certificates_add(ms_certificates *sum, mosched_certificate certificate) {
    sum->equilibria += certificate.standing == MOSCHED_EQUILIBRIUM;
    sum->unsettled += certificate.standing == MOSCHED_UNSETTLED;
    sum->max_gain = fmax(sum->max_gain, certificate.max_gain);
}

static mosched_status read_schedule(const ms_value *map, ms_cell_point *point,
                                    mosched_error *error) {
    MS_TRY(ms_require_keys(map, MS_KEYS("schedule"), "a point", error));
    point->schedule = ms_value_item(map, "schedule");
    return ms_expect(point->schedule, MS_VALUE_SCALAR, "schedule", error);
}

static mosched_status read_point(const ms_value *map, bool of_log, ms_cell_point *point,
                                 mosched_error *error) {
    MS_TRY(ms_require_keys(map, MS_KEYS("violation"), "a point", error));
    for (size_t i = 0; i < MS_METRIC_COUNT; i++) {
        point->metrics.value[i] = NAN; /* for a metric that is newer than the cell */
        MS_TRY(ms_get_number(map, mosched_metric_name((mosched_metric)i), MS_ANY(MS_PLAIN),
                             &point->metrics.value[i], error));
    }
    MS_TRY(read_certificate(map, &point->certificate, error));
    MS_TRY(of_log ? ms_batch_point_read(map, &point->batch, error)
                  : read_schedule(map, point, error));
    return ms_get_number(map, "violation", MS_NOT_NEGATIVE(MS_PLAIN), &point->violation, error);
}

mosched_status ms_cell_load(const char *folder, const ms_key *key, ms_cell *cell,
                            mosched_error *error) {
    *cell = (ms_cell){.failure = ""};
    const ms_value *root = &cell->root;
    const char *path = ms_cell_path(folder, key, &cell->arena);
    size_t status = 0;
    MS_TRY(
        path ? ms_document_load(path, MS_MAX_WORKLOAD_BYTES, &cell->arena, &cell->root, NULL, error)
             : MS_NO_MEMORY(error));
    MS_TRY(ms_expect_version(root, "format", MS_FOLDER_VERSION, error));
    cell->is_of_log = ms_value_get(root, "jobs") != NULL;
    MS_TRY(ms_require_keys(root, MS_KEYS("status", cell->is_of_log ? "jobs" : "graph", "platform"),
                           "a cell", error));
    MS_TRY(ms_read_choice(ms_value_item(root, "status"), STATUS_NAMES, "status", &status, error));
    MS_TRY(ms_get_text(root, "failure", &cell->failure, error));
    MS_TRY(
        ms_get_number(root, "evaluations", MS_NOT_NEGATIVE(MS_WHOLE), &cell->evaluations, error));
    MS_TRY(ms_get_number(root, "seconds", MS_NOT_NEGATIVE(MS_SECONDS), &cell->seconds, error));
    MS_TRY(ms_get_count(root, "threads", 1, MS_MAX_THREADS, &cell->threads, error));
    cell->status = (ms_run_status)status;
    const ms_value *points = ms_value_get(root, "points");
    cell->points = MS_NEW(&cell->arena, ms_cell_point, points ? points->count : 0);
    if (!cell->points) {
        return MS_NO_MEMORY(error);
    }
    for (; points && cell->point_count < points->count; cell->point_count++) {
        MS_TRY(read_point(&points->items[cell->point_count], cell->is_of_log,
                          &cell->points[cell->point_count], error));
    }
    return MOSCHED_OK;
}

void ms_cell_free(ms_cell *cell) {
    ms_arena_free(&cell->arena);
}

mosched_status ms_cell_graph_path(const char *folder, ms_cell *cell, const char **path,
                                  mosched_error *error) {
    ms_key key;
    MS_TRY(ms_key_read(&cell->root, "graph", &key, error));
    *path = ms_path_join(&cell->arena, folder, name_of(MS_GRAPHS, &key).text);
    return *path ? MOSCHED_OK : MS_NO_MEMORY(error);
}
