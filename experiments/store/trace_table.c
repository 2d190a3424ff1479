#include "experiments/store/trace_table.h"

#include "core/model/decisions.h"
#include "core/text/fields.h"
#include "schedulers/toolkit/front.h"

#define REFERENCE 1.1 /* on the frame's scale, so that the ends of a front count too */

void ms_trace_write(ms_json *cell, const mosched_front *front) {
    const ms_trace *trace = &front->trace;
    if (!trace->is_on) {
        return;
    }
    ms_json_open(cell, "trace", MS_JSON_LIST);
    for (size_t i = 0; i < trace->snapshots.count; i++) {
        const ms_snapshot *snapshot = &trace->snapshots.items[i];
        ms_json_open(cell, NULL, MS_JSON_ONE_LINE_MAP);
        ms_json_number(cell, "evaluations", (double)snapshot->evaluations);
        ms_json_number(cell, "seconds", ceil(snapshot->seconds * 1e6) / 1e6);
        ms_json_open(cell, "objectives", MS_JSON_LIST); /* point by point */
        for (size_t at = 0; at < snapshot->front.members.count * trace->objectives; at++) {
            ms_json_number(cell, NULL,
                           snapshot->front.members.items[at / trace->objectives]
                               .score.objective[at % trace->objectives]);
        }
        ms_json_close(cell);
        ms_json_close(cell);
    }
    ms_json_close(cell);
}

bool ms_is_traced(const ms_scheduler_choice *scheduler) {
    const mosched_options *options = scheduler->options;
    const bool searches = ms_is_batch(options->descriptor)
                              ? ms_decision_count(options) > 0
                              : options->descriptor->features & MOSCHED_FEATURE_SEARCH;
    return searches && mosched_options_flag(options, MS_TRACE);
}

bool ms_has_traces(const ms_experiment *experiment) {
    bool any = false;
    for (size_t i = 0; i < experiment->schedulers.count; i++) {
        any = any || ms_is_traced(&experiment->schedulers.items[i]);
    }
    return any;
}

mosched_status ms_trace_table_open(const ms_folder *folder, const ms_experiment *experiment,
                                   ms_result_tables *tables, mosched_error *error) {
    if (!ms_has_traces(experiment)) {
        return MOSCHED_OK;
    }
    MS_TRY(ms_staged_open(folder, MS_TRACES, &tables->traces, error));
    ms_text_add(&tables->text,
                "workload,platform,scheduler,run,evaluations,seconds,points,hypervolume");
    ms_result_tables_end_header(tables);
    return ms_staged_write(&tables->traces, &tables->text, error);
}

/* As a share of the box from the best of every objective to the reference. */
static mosched_status measure(const ms_value *numbers, const ms_frame *frame, ms_arena *arena,
                              double *share, mosched_error *error) {
    const size_t count = numbers->count / frame->objectives;
    const ms_volume_meter meter = ms_volume_meter_create(arena, count, frame->objectives);
    const ms_point reference = {{REFERENCE, REFERENCE, REFERENCE, REFERENCE, REFERENCE}};
    ms_point *points = MS_NEW(arena, ms_point, count);
    if (arena->failed) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        ms_score score = {0};
        for (size_t k = 0; k < frame->objectives; k++) {
            MS_TRY(ms_read_number(&numbers->items[i * frame->objectives + k], MS_ANY(MS_PLAIN),
                                  "an objective", &score.objective[k], error));
        }
        points[i] = ms_frame_point(frame, &score);
    }
    *share = ms_hypervolume(&meter, points, count, &reference);
    for (size_t k = 0; k < frame->objectives; k++) {
        *share /= REFERENCE;
    }
    return MOSCHED_OK;
}

static mosched_status add_row(ms_result_tables *tables, const ms_run_ref *run,
                              const ms_value *snapshot, const ms_frame *frame,
                              mosched_error *error) {
    double evaluations = 0;
    double seconds = 0;
    double share = 0;
    MS_TRY(ms_require_keys(snapshot, MS_KEYS("objectives"), "a trace", error));
    MS_TRY(ms_get_number(snapshot, "evaluations", MS_NOT_NEGATIVE(MS_WHOLE), &evaluations, error));
    MS_TRY(ms_get_number(snapshot, "seconds", MS_NOT_NEGATIVE(MS_SECONDS), &seconds, error));
    const ms_value *numbers = ms_value_item(snapshot, "objectives");
    ms_arena arena = {0};
    const mosched_status status = measure(numbers, frame, &arena, &share, error);
    ms_arena_free(&arena);
    MS_TRY(status);
    ms_result_tables_begin_row(tables, run);
    ms_text_addf(&tables->text, ",%s,%s,%zu,%s", ms_exact(evaluations).text, ms_exact(seconds).text,
                 numbers->count / frame->objectives, ms_exact(share).text);
    ms_result_tables_end_row(tables, run);
    return ms_staged_write(&tables->traces, &tables->text, error);
}

mosched_status ms_trace_table_add(ms_result_tables *tables, const ms_run_ref *run,
                                  const ms_cell *cell, const ms_frame *frame,
                                  mosched_error *error) {
    const ms_value *trace = ms_value_get(&cell->root, "trace");
    for (size_t i = 0; trace && i < trace->count; i++) {
        MS_TRY(add_row(tables, run, &trace->items[i], frame, error));
    }
    return MOSCHED_OK;
}
