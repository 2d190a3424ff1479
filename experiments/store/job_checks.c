#include "experiments/store/job_checks.h"

#include "core/base/math.h"
#include "core/batch/sizes.h"

/* Another program's times may be rounded, and sums of them differ in their last digits. */
static bool is_clearly_before(double time, double other) {
    return time < other - 1e-6 - 1e-12 * other;
}

typedef struct sizer {
    const mosched_problem *problem;
    const ms_table *table;
    size_t width, start, finish; /* the columns */
} sizer;

static mosched_status check_finish(const sizer *s, const ms_batch_job *job, const ms_table_row *row,
                                   uint32_t width, mosched_error *error) {
    const ms_speedup_curve curve = ms_job_curve(s->problem, job);
    const double least = job->runtime * ms_resizing_factor(job, &curve, width) *
                         s->problem->batch.stretches[job->origin];
    double start = NAN;
    double finish = INFINITY;
    MS_TRY(ms_table_number(s->table, row, s->start, MS_ANY(MS_SECONDS), &start, error));
    MS_TRY(ms_table_number(s->table, row, s->finish, MS_ANY(MS_SECONDS), &finish, error));
    if (is_clearly_before(finish, start + least)) {
        return MS_INVALID(
            error, ((ms_place){s->table->path, row->line}),
            "job '%.300s' runs for %s s, but on %u core%s the workload's speedup model "
            "gives it at least %s s",
            mosched_log_job_name(s->problem->log, job->logged), ms_rounded(finish - start, 9).text,
            width, ms_plural(width), ms_rounded(least, 9).text);
    }
    return MOSCHED_OK;
}

static mosched_status read_width(const sizer *s, const ms_batch_job *job, const ms_table_row *row,
                                 uint32_t *width, mosched_error *error) {
    double given = job->width;
    MS_TRY(ms_table_number(s->table, row, s->width, MS_BETWEEN(MS_WHOLE, 0, UINT32_MAX), &given,
                           error));
    *width = (uint32_t)given;
    if (*width == job->width) {
        return MOSCHED_OK;
    }
    const uint32_t narrowest = ms_narrowest(s->problem, job);
    const uint32_t widest = ms_widest(s->problem, job);
    if (*width < narrowest || *width > widest) {
        return MS_INVALID(
            error, ((ms_place){s->table->path, row->line}),
            "job '%.300s' has the width %u, but was logged with %u, and can run on %u to "
            "%u cores",
            mosched_log_job_name(s->problem->log, job->logged), *width, job->width, narrowest,
            widest);
    }
    return check_finish(s, job, row, *width, error);
}

static mosched_status find_columns(sizer *s, ms_table *table, mosched_error *error) {
    ms_span unit;
    MS_TRY(ms_table_titled_column(table, "width", &s->width, &unit, error));
    MS_TRY(ms_table_titled_column(table, "start", &s->start, &unit, error));
    MS_TRY(ms_table_titled_column(table, "finish", &s->finish, &unit, error));
    ms_table_survey(table, s->width);
    ms_table_survey(table, s->finish);
    return MOSCHED_OK;
}

mosched_status ms_job_widths_read(const mosched_problem *problem, ms_table *table,
                                  const ms_table_row *const *rows, ms_arena *arena,
                                  const uint32_t **widths, mosched_error *error) {
    const ms_batch_job *jobs = problem->batch.jobs;
    sizer s = {.problem = problem, .table = table};
    uint32_t *all = MS_NEW(arena, uint32_t, problem->batch.job_count);
    *widths = NULL;
    MS_TRY(all ? find_columns(&s, table, error) : MS_NO_MEMORY(error));
    for (size_t place = 0; place < problem->batch.job_count; place++) {
        MS_TRY(read_width(&s, &jobs[place], rows[jobs[place].logged], &all[place], error));
        *widths = all[place] == jobs[place].width ? *widths : all;
    }
    return MOSCHED_OK;
}

/* The predecessor that let the job be submitted last. */
static size_t last_awaited(const mosched_replay *replay, size_t job) {
    const ms_precedence *p = &replay->problem->batch.precedence;
    size_t last = job;
    double latest = -INFINITY;
    for (size_t other = 0; p->first && other < job; other++) {
        const size_t place = replay->arrivals[other].place;
        for (size_t i = p->first[place]; i < p->first[place + 1]; i++) {
            const double time = replay->jobs[other].finish + p->followers[i].think_time;
            if (p->followers[i].place == replay->arrivals[job].place && time > latest) {
                last = other;
                latest = time;
            }
        }
    }
    return last;
}

mosched_status ms_job_order_check(const mosched_replay *replay, const ms_table *table,
                                  const ms_table_row *const *rows, mosched_error *error) {
    const mosched_log *log = replay->problem->log;
    for (size_t job = 0; job < mosched_replay_job_count(replay); job++) {
        const ms_batch_job *arrival = &replay->arrivals[job];
        const ms_logged_job *logged = &log->jobs.items[arrival->logged];
        if (!is_clearly_before(ms_logged_start(logged), arrival->submit)) {
            continue;
        }
        const size_t awaited = last_awaited(replay, job);
        return MS_INVALID(
            error, ((ms_place){table->path, rows[arrival->logged]->line}),
            "job '%.300s' starts at %s, before it is submitted at %s%s%.300s%s",
            mosched_log_job_name(log, arrival->logged),
            ms_rounded(ms_logged_start(logged), 15).text, ms_rounded(arrival->submit, 15).text,
            awaited == job ? "" : "; it waits for job '",
            awaited == job ? "" : mosched_log_job_name(log, replay->arrivals[awaited].logged),
            awaited == job ? "" : "'");
    }
    return MOSCHED_OK;
}
