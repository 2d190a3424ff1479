/* Schedules that another program wrote. They are checked and scored like any scheduler's. */
#include <stdlib.h>

#include "core/base/files.h"
#include "core/model/schedule_csv.h"
#include "core/text/fields.h"
#include "schedulers/builtins.h"

static const char *const STARTS[] = {
    [MS_STARTS_AS_GIVEN] = "given", [MS_STARTS_AS_ORDER] = "order", NULL};

static const mosched_option OPTIONS[] = {
    {"file", "a CSV file of schedules, a folder of them or a glob, such as 'rival/{stem}-*.csv'",
     MOSCHED_OPTION_PATH, .required = true},
    {"starts", "whether start times hold, or only order the tasks", MOSCHED_OPTION_CHOICE, "given",
     .choices = STARTS},
};

static mosched_status propose(void *context, const mosched_schedule *schedule,
                              mosched_error *error) {
    return mosched_run_propose(context, schedule, error);
}

static mosched_status read_files(mosched_run *run, const ms_paths *paths, mosched_notes *notes,
                                 mosched_error *error) {
    const ms_starts starts =
        (ms_starts)mosched_options_number(mosched_run_options(run), "starts", 0);
    for (size_t i = 0; i < paths->count; i++) {
        MS_TRY(ms_schedules_read_csv(paths->items[i], mosched_run_problem(run), starts,
                                     (ms_schedule_sink){propose, run}, notes, error));
        if (!mosched_effort_advance(mosched_run_effort(run), (double)i / (double)paths->count)) {
            return MOSCHED_CANCELLED;
        }
    }
    for (size_t i = 0; i < mosched_notes_count(notes); i++) {
        mosched_run_warn(run, "%s", mosched_notes_get(notes, i));
    }
    return MOSCHED_OK;
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    const char *pattern = mosched_options_text(mosched_run_options(run), "file");
    ms_arena arena = {0};
    ms_paths paths = {0};
    mosched_notes *notes = NULL;
    mosched_status status = mosched_notes_create(&notes, error);
    if (status == MOSCHED_OK) {
        status = ms_files_named(pattern, MS_KEYS(".csv", ".tsv", ".csv.gz", ".tsv.gz"), &arena,
                                &paths, error);
    }
    if (status == MOSCHED_OK) {
        status = read_files(run, &paths, notes, error);
    }
    mosched_notes_free(notes);
    free(paths.items);
    ms_arena_free(&arena);
    return status;
}

const mosched_scheduler ms_import = {
    .descriptor = {MOSCHED_SCHEDULER("import", MOSCHED_FEATURE_GRAPHS),
                   .summary = "schedules that another program wrote, checked and scored",
                   MOSCHED_OPTIONS(OPTIONS)},
    .schedule = schedule,
};
