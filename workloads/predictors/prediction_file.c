#include "workloads/predictors/prediction_file.h"

#include "core/text/fields.h"
#include "core/text/input.h"
#include "core/text/time_column.h"

#define JOB_TITLES MS_KEYS("job", "job_id", "jobid", "job id", "id")
#define PREDICTION_TITLES                                                                          \
    MS_KEYS("prediction", "predicted", "predicted_runtime", "predicted runtime", "runtime",        \
            "seconds")

/* The rows of one kind that earn a warning. */
typedef struct oddities {
    size_t count;
    size_t line; /* of the first */
} oddities;

typedef struct reader {
    ms_table table;
    size_t job_column;
    ms_time_column time;
    ms_names jobs;   /* in the log's order */
    uint32_t *lines; /* by job; 0 until it has a row */
    double *predictions;
    oddities strangers, negatives;
} reader;

static bool names_one(const ms_table *table, const ms_table_row *row, const char *const *titles) {
    for (; *titles; titles++) {
        for (size_t i = 0; i < row->cell_count; i++) {
            if (ms_span_is_ignoring_case(ms_table_bare_title(ms_table_cell(table, row, i)),
                                         *titles)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_header(const void *context, const ms_table *table, const ms_table_row *row) {
    (void)context;
    return names_one(table, row, JOB_TITLES) && names_one(table, row, PREDICTION_TITLES);
}

static mosched_status find_columns(reader *r, mosched_error *error) {
    ms_span unit;
    if (!r->table.header.line) {
        return MS_BAD(error, ((ms_place){r->table.path, 1}),
                      "no header row names the columns 'job' and 'prediction'");
    }
    r->job_column = MS_NONE;
    for (const char *const *title = JOB_TITLES; *title && r->job_column == MS_NONE; title++) {
        MS_TRY(ms_table_titled_column(&r->table, *title, &r->job_column, &unit, error));
    }
    return ms_time_column_find(&r->table, PREDICTION_TITLES, &r->time, error);
}

/* A table of numbers may have turned the id 17 into 17.0 or 1.7e+01. */
static size_t find_job(const reader *r, const char *name) {
    const size_t job = ms_names_find(&r->jobs, ms_span_of(name));
    double number = 0;
    return job == MS_NONE && !strchr(name, '_') && ms_number_parse(ms_span_of(name), &number)
               ? ms_names_find(&r->jobs, ms_span_of(ms_exact(number).text))
               : job;
}

static void count_odd(oddities *odd, size_t line) {
    odd->line = odd->count++ ? odd->line : line;
}

static mosched_status read_prediction(const reader *r, const ms_table_row *row, double *seconds,
                                      mosched_error *error) {
    const char *text = ms_table_cell(&r->table, row, r->time.index);
    for (const char *const *none = MS_KEYS("nan", "na", "n/a", "#n/a", "null", "none", "inf");
         *none; none++) {
        if (ms_equal_ignoring_case(text, *none)) {
            return MOSCHED_OK;
        }
    }
    return ms_time_column_duration(&r->table, row, r->time, -MS_LONGEST_TIME, seconds, error);
}

static mosched_status read_row(reader *r, const ms_table_row *row, mosched_error *error) {
    const ms_place place = {r->table.path, row->line};
    const char *name = ms_csv_unguarded(ms_table_cell(&r->table, row, r->job_column));
    const size_t job = find_job(r, name);
    double seconds = INFINITY;
    MS_TRY(ms_table_check_row(&r->table, &r->table.header, row, error));
    MS_TRY(name[0] ? read_prediction(r, row, &seconds, error)
                   : MS_BAD(error, place, "this row has no job"));
    if (job == MS_NONE) {
        count_odd(&r->strangers, row->line);
        return MOSCHED_OK;
    }
    if (seconds < 0) {
        count_odd(&r->negatives, row->line);
        seconds = 0;
    }
    if (r->lines[job] && r->predictions[job] != seconds) {
        return MS_BAD(error, place, "job '%.80s' has another prediction on line %u", name,
                      r->lines[job]);
    }
    r->lines[job] = (uint32_t)row->line;
    r->predictions[job] = seconds;
    return MOSCHED_OK;
}

static mosched_status note_gaps(const reader *r, const mosched_log *log, mosched_notes *notes,
                                mosched_error *error) {
    const char *path = r->table.path;
    size_t missing = 0;
    size_t first = 0;
    for (size_t job = 0; job < log->jobs.count; job++) {
        first = isinf(r->predictions[job]) && !missing++ ? job : first;
    }
    if (missing == log->jobs.count) {
        return MS_BAD(error, ((ms_place){path, r->strangers.line}),
                      "it predicts none of the log's jobs, whose ids are such as '%.80s'",
                      mosched_log_job_name(log, 0));
    }
    if (r->negatives.count) {
        MS_TRY(ms_note(notes, error, (ms_place){path, r->negatives.line},
                       "%zu negative prediction%s; taken as 0", r->negatives.count,
                       ms_plural(r->negatives.count)));
    }
    if (r->strangers.count) {
        MS_TRY(ms_note(notes, error, (ms_place){path, r->strangers.line},
                       "%zu row%s for no job that is replayed; left out", r->strangers.count,
                       ms_plural(r->strangers.count)));
    }
    return missing ? ms_note(notes, error, (ms_place){path, 0},
                             "no prediction for %zu job%s '%.80s'; the user's estimate stands in",
                             missing, missing == 1 ? ":" : "s, such as",
                             mosched_log_job_name(log, first))
                   : MOSCHED_OK;
}

/* A table of results often has the true runtimes beside predictions under a title of its own. */
static mosched_status note_hindsight(const reader *r, const mosched_log *log, mosched_notes *notes,
                                     mosched_error *error) {
    for (size_t job = 0; job < log->jobs.count; job++) {
        const double said = r->predictions[job];
        if (isfinite(said) && said != log->jobs.items[job].runtime &&
            said != ms_runtime_as_cut(log, job)) {
            return MOSCHED_OK;
        }
    }
    const char *title = ms_table_cell(&r->table, &r->table.header, r->time.index);
    return ms_span_mentions(ms_span_of(title), "predict")
               ? MOSCHED_OK
               : ms_note(notes, error, (ms_place){r->table.path, r->table.header.line},
                         "the column '%.80s' was read as the predictions, and holds the true "
                         "runtimes; if another is meant, call that one 'prediction'",
                         title);
}

static mosched_status read_table(reader *r, const mosched_log *log, mosched_notes *notes,
                                 mosched_error *error) {
    MS_TRY(find_columns(r, error));
    for (size_t job = 0; job < log->jobs.count; job++) {
        const char *name = mosched_log_job_name(log, job);
        const size_t number = ms_names_add(&r->jobs, ms_span_of(name));
        if (number != job) {
            return number == MS_NONE ? MS_NO_MEMORY(error)
                                     : MS_BAD(error, ms_job_place(log, job),
                                              "two jobs have the id '%.80s'", name);
        }
        r->predictions[job] = INFINITY;
    }
    for (size_t i = 0; i < r->table.rows.count; i++) {
        MS_TRY(read_row(r, &r->table.rows.items[i], error));
    }
    MS_TRY(note_gaps(r, log, notes, error));
    return note_hindsight(r, log, notes, error);
}

mosched_status ms_predictions_load(const char *path, const mosched_log *log, mosched_notes *notes,
                                   double *predictions, mosched_error *error) {
    ms_arena arena = {0};
    ms_text text = {0};
    reader r = {.lines = MS_NEW(&arena, uint32_t, log->jobs.count)};
    r.predictions = predictions;
    mosched_status status = r.lines ? ms_read_file(path, MS_MAX_DOCUMENT_BYTES, &text, NULL, error)
                                    : MS_NO_MEMORY(error);
    if (status == MOSCHED_OK) {
        status = ms_table_parse(path, ms_text_span(&text), (ms_header_rule){.accepts = is_header},
                                &r.table, error);
    }
    ms_text_free(&text);
    if (status == MOSCHED_OK) {
        status = read_table(&r, log, notes, error);
    }
    ms_table_free(&r.table);
    ms_names_free(&r.jobs);
    ms_arena_free(&arena);
    return status;
}

void ms_predictions_write(const mosched_log *log, const double *predictions, size_t first,
                          ms_text *out) {
    ms_text_add(out, "job,prediction,runtime\n");
    for (size_t job = first; job < log->jobs.count; job++) {
        if (!isnan(predictions[job])) {
            ms_csv_add_text(out, mosched_log_job_name(log, job));
            ms_text_addf(out, ",%s,%s\n", ms_exact(predictions[job]).text,
                         ms_exact(ms_runtime_as_cut(log, job)).text);
        }
    }
}
