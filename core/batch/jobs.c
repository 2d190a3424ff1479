#include "core/batch/jobs.h"

#include <fnmatch.h>
#include <stdio.h>

#include "core/base/math.h"
#include "core/base/quantity.h"
#include "core/base/sort.h"

#define LATEST_END 1e100 /* no total overflows in a simulation that ends by then */

/* A partition's jobs. */
typedef struct tie {
    uint32_t pool;
    uint16_t origin;
} tie;

typedef struct builder {
    const mosched_log *log;
    const mosched_platform *platform;
    ms_arena *arena;
    ms_batch_tables *tables;
    tie *ties;         /* by partition */
    uint16_t *origins; /* by host */
} builder;

static uint32_t first_number(const mosched_platform *platform, size_t index) {
    size_t number = 0;
    for (size_t i = 0; platform->group_count > 1 && i < index; i++) {
        const ms_node_type *earlier = &platform->types[i];
        number += ms_are_namesakes(earlier, &platform->types[index]) ? earlier->count : 0;
    }
    return (uint32_t)number;
}

static void build_types(const builder *b) {
    ms_batch_tables *t = b->tables;
    ms_keyed *keys = MS_NEW(b->arena, ms_keyed, 2 * b->platform->type_count);
    uint32_t first = 0;
    t->air = ms_air_create(b->platform, b->arena);
    for (size_t i = 0; i < b->platform->type_count && !b->arena->failed; i++) {
        const ms_node_type *type = &b->platform->types[i];
        t->speeds[i] = type->speed;
        t->types[i] = (ms_batch_type){first, first_number(b->platform, i)};
        if (type->count) {
            keys[t->used_types++] = (ms_keyed){-type->speed, i};
            t->cores += type->count * type->cores;
            t->has_heat |= type->rest[MS_IDLE].inverse_tau > 0;
            t->has_steep_law |= t->air.types[i].wear.is_steep;
            first += (uint32_t)type->count;
        }
    }
    t->speeds[b->platform->type_count] = 1;
    if (!b->arena->failed) {
        ms_sort_keyed(keys, keys + t->used_types, t->used_types);
        for (size_t i = 0; i < t->used_types; i++) {
            t->by_speed[i] = (uint16_t)keys[i].index;
        }
        for (size_t origin = 0; origin <= b->platform->type_count; origin++) {
            t->stretches[origin] = t->speeds[origin] / t->speeds[t->by_speed[0]];
        }
    }
}

static bool lists(const char *const *entries, const char *name, bool are_patterns) {
    for (; entries && *entries; entries++) {
        if (are_patterns ? fnmatch(*entries, name, 0) == 0 : ms_equal(*entries, name)) {
            return true;
        }
    }
    return false;
}

/* A partition that no type lists may use them all. Pool p + 1 is that of partition p. */
static void tie_partitions(const builder *b) {
    const ms_names *partitions = &b->log->labels[MOSCHED_JOB_PARTITION];
    const size_t types = b->platform->type_count;
    memset(b->tables->pools, true, types);
    for (size_t i = 0; i < ms_names_count(partitions); i++) {
        b->ties[i] = (tie){0, (uint16_t)types};
        for (size_t type = types; type-- > 0;) {
            if (lists(b->platform->types[type].partitions, ms_names_get(partitions, i), false)) {
                b->tables->pools[(i + 1) * types + type] = true;
                b->ties[i] = (tie){(uint32_t)i + 1, (uint16_t)type};
            }
        }
    }
}

static void find_origins(const builder *b) {
    const ms_names *hosts = &b->log->labels[MOSCHED_JOB_HOST];
    for (size_t i = 0; i < ms_names_count(hosts); i++) {
        uint16_t type = 0;
        while (type < b->platform->type_count &&
               !lists(b->platform->types[type].hosts, ms_names_get(hosts, i), true)) {
            type++;
        }
        b->origins[i] = type;
    }
}

/* A mistyped name would quietly untie the jobs. A log without such labels cannot tell. */
static mosched_status note_unmatched(const builder *b, mosched_job_label label,
                                     mosched_notes *notes, mosched_error *error) {
    const ms_names *names = &b->log->labels[label];
    const bool are_hosts = label == MOSCHED_JOB_HOST;
    for (size_t i = 0; i < b->platform->type_count && ms_names_count(names); i++) {
        const ms_node_type *type = &b->platform->types[i];
        const char *const *entries = are_hosts ? type->hosts : type->partitions;
        bool matches = !entries || !*entries;
        for (size_t name = 0; !matches && name < ms_names_count(names); name++) {
            matches = lists(entries, ms_names_get(names, name), are_hosts);
        }
        if (!matches) {
            MS_TRY(ms_note(
                notes, error, type->place,
                "the %s of node type '%.80s' match no job; the log has, for one, '%.80s'",
                are_hosts ? "hosts" : "partitions", type->stated_name, ms_names_get(names, 0)));
        }
    }
    return MOSCHED_OK;
}

static ms_batch_job job_of(const builder *b, size_t index) {
    const ms_logged_job *logged = &b->log->jobs.items[index];
    const uint16_t unknown = (uint16_t)b->platform->type_count;
    const uint32_t partition = logged->labels[MOSCHED_JOB_PARTITION];
    const uint32_t host = logged->labels[MOSCHED_JOB_HOST];
    const tie tied = partition == MS_NO_LABEL ? (tie){0, unknown} : b->ties[partition];
    const double estimate = isnan(logged->estimate) ? logged->runtime : logged->estimate;
    return (ms_batch_job){.submit = logged->submit,
                          .runtime = ms_runtime_as_cut(b->log, index),
                          .estimate = estimate,
                          .beta = logged->beta,
                          .width = logged->width,
                          .nodes = logged->nodes,
                          .logged = (uint32_t)index,
                          .place = (uint32_t)b->tables->job_count,
                          .pool = tied.pool,
                          .origin = host == MS_NO_LABEL || b->origins[host] == unknown
                                        ? tied.origin
                                        : b->origins[host],
                          .whole_nodes = logged->whole_nodes};
}

size_t ms_room_for(const ms_batch_tables *tables, const mosched_platform *platform,
                   const ms_batch_job *job) {
    size_t units = 0;
    for (size_t i = 0; i < tables->used_types; i++) {
        const ms_node_type *type = &platform->types[tables->by_speed[i]];
        if (ms_may_use(tables, platform, job, tables->by_speed[i])) {
            units += type->count * ms_units_from(ms_demand_of(job, type), type->cores);
        }
    }
    return units;
}

/* The longest that the job can hold its nodes. */
static double longest_stay(const builder *b, const ms_batch_job *job) {
    double longest = 0;
    for (size_t i = 0; i < b->tables->used_types; i++) {
        const size_t index = b->tables->by_speed[i];
        const ms_node_type *type = &b->platform->types[index];
        if (ms_may_use(b->tables, b->platform, job, index)) {
            longest =
                ms_max(longest, type->enter_time + type->wake_time +
                                    (job->runtime + job->estimate) *
                                        (1 + ms_stretch(b->tables, b->platform, job, index, 0)));
        }
    }
    return longest;
}

/* A workflow without one of its tasks would have no response time. */
static mosched_status refuse_task(const builder *b, const ms_batch_job *job, mosched_error *error) {
    return MS_BAD(
        error, ms_job_place(b->log, job->logged),
        "the workflow's task '%.200s' needs %u cores, and the platform has no room for it",
        mosched_log_job_name(b->log, job->logged), job->width);
}

typedef struct losses {
    size_t first_wide, first_cut, cut;
    double work, work_cut; /* core-seconds */
} losses;

static mosched_status refuse_all(const builder *b, mosched_error *error) {
    const ms_batch_job first = job_of(b, 0);
    const char *partition = mosched_log_label(b->log, 0, MOSCHED_JOB_PARTITION);
    char shape[40] = "";
    if (first.nodes) {
        (void)snprintf(shape, sizeof shape, " on %u node%s", first.nodes, ms_plural(first.nodes));
    }
    return MS_BAD(
        error, ms_job_place(b->log, 0),
        "the platform, of %zu cores, has room for none of the jobs; the first needs %u%s%s%.80s",
        b->tables->cores, first.width, shape, first.pool ? " in the partition " : "",
        first.pool ? partition : "");
}

static mosched_status report(const builder *b, const losses *l, mosched_notes *notes,
                             mosched_error *error) {
    const size_t wide = b->tables->too_wide;
    if (b->tables->job_count == 0) {
        return refuse_all(b, error);
    }
    if (wide) {
        MS_TRY(ms_note(
            notes, error, ms_job_place(b->log, l->first_wide),
            "%zu job%s too wide for the platform or the partition, such as '%.80s'; left out", wide,
            wide == 1 ? " is" : "s are", mosched_log_job_name(b->log, l->first_wide)));
    }
    return l->cut
               ? ms_note(notes, error, ms_job_place(b->log, l->first_cut),
                         "%zu job%s cut at the estimate, such as '%.80s', which takes %s%% of the "
                         "work; 'overruns: keep' lets them run on",
                         l->cut, l->cut == 1 ? " is" : "s are",
                         mosched_log_job_name(b->log, l->first_cut),
                         ms_rounded(100 * l->work_cut / l->work, 2).text)
               : MOSCHED_OK;
}

static mosched_status build_jobs(const builder *b, mosched_notes *notes, mosched_error *error) {
    ms_batch_tables *t = b->tables;
    losses l = {0};
    double end = 0;
    for (size_t i = 0; i < b->log->jobs.count; i++) {
        const ms_batch_job job = job_of(b, i);
        const double logged_runtime = b->log->jobs.items[i].runtime;
        if (ms_room_for(t, b->platform, &job) < ms_units_of(&job)) {
            MS_TRY(ms_is_workflow_task(b->log, i) ? refuse_task(b, &job, error) : MOSCHED_OK);
            l.first_wide = t->too_wide++ ? l.first_wide : i;
            continue;
        }
        end = ms_max(end, job.submit) + longest_stay(b, &job);
        if (!(end < LATEST_END)) {
            return MS_BAD(error, ms_job_place(b->log, i),
                          "this job's times are too large to simulate");
        }
        if (job.runtime < logged_runtime) {
            l.first_cut = l.cut++ ? l.first_cut : i;
        }
        l.work += logged_runtime * job.width;
        l.work_cut += (logged_runtime - job.runtime) * job.width;
        t->most_speedup = ms_max(t->most_speedup, 1 / t->stretches[job.origin]);
        t->has_pools |= job.pool != 0;
        t->has_shapes |= job.nodes || job.whole_nodes;
        t->splits_nodes |= job.width % b->platform->types[t->by_speed[0]].cores != 0;
        t->jobs[t->job_count++] = job;
    }
    return report(b, &l, notes, error);
}

mosched_status ms_batch_tables_build(const mosched_log *log, const mosched_platform *platform,
                                     ms_arena *arena, ms_batch_tables *tables, mosched_notes *notes,
                                     mosched_error *error) {
    const size_t types = platform->type_count;
    const size_t partitions = ms_names_count(&log->labels[MOSCHED_JOB_PARTITION]);
    const builder b = {log,
                       platform,
                       arena,
                       tables,
                       MS_NEW(arena, tie, partitions),
                       MS_NEW(arena, uint16_t, ms_names_count(&log->labels[MOSCHED_JOB_HOST]))};
    *tables =
        (ms_batch_tables){.jobs = MS_ROOM(arena, ms_batch_job, log->jobs.count),
                          .types = MS_NEW(arena, ms_batch_type, types),
                          .by_speed = MS_NEW(arena, uint16_t, types),
                          .speeds = MS_NEW(arena, double, types + 1),
                          .stretches = MS_NEW(arena, double, types + 1),
                          .pools = ms_arena_alloc(arena, partitions + 1, types * sizeof(bool))};
    if (!arena->failed) {
        build_types(&b);
    }
    if (arena->failed) {
        return MS_NO_MEMORY(error);
    }
    if (tables->cores > UINT32_MAX) {
        return MS_BAD(error, platform->types->place,
                      "the platform has too many cores: the limit is %u", UINT32_MAX);
    }
    tie_partitions(&b);
    find_origins(&b);
    MS_TRY(note_unmatched(&b, MOSCHED_JOB_PARTITION, notes, error));
    MS_TRY(note_unmatched(&b, MOSCHED_JOB_HOST, notes, error));
    MS_TRY(build_jobs(&b, notes, error));
    return ms_precedence_build(log, tables, arena, notes, error);
}

static void digest_job(const ms_batch_job *job, const mosched_log *log, ms_digest *digest) {
    const ms_logged_job *logged = &log->jobs.items[job->logged];
    const double numbers[] = {job->submit,      job->runtime, job->estimate,  job->beta,
                              job->width,       job->nodes,   job->pool,      job->origin,
                              job->whole_nodes, logged->wait, logged->memory, logged->outcome};
    for (size_t i = 0; i < MS_COUNT(numbers); i++) {
        ms_digest_real(digest, isnan(numbers[i]) ? -1 : numbers[i]);
    }
    for (size_t i = 0; i < MS_JOB_LABELS; i++) {
        if (i != MOSCHED_JOB_WORKFLOW || ms_is_workflow_task(log, job->logged)) {
            ms_digest_whole(digest, logged->labels[i]);
        }
    }
    ms_digest_string(digest, mosched_log_job_name(log, job->logged));
}

static void digest_dependencies(const ms_batch_tables *tables, const mosched_log *log,
                                ms_digest *digest) {
    const ms_precedence *p = &tables->precedence;
    ms_digest_whole(digest, log->has_feedback);
    for (size_t place = 0; place < tables->job_count; place++) {
        ms_digest_whole(digest, p->first[place + 1]);
    }
    for (size_t i = 0; i < p->first[tables->job_count]; i++) {
        ms_digest_whole(digest, p->followers[i].place);
        ms_digest_real(digest, p->followers[i].think_time);
    }
}

void ms_batch_tables_digest(const ms_batch_tables *tables, const mosched_log *log,
                            const mosched_platform *platform, ms_digest *digest) {
    const size_t pools = ms_pool_count(log);
    ms_digest_bytes(digest, (ms_span){(const char *)tables->pools, pools * platform->type_count});
    for (size_t type = 0; type < platform->type_count; type++) {
        ms_digest_real(digest, platform->types[type].cycle_faults);
        ms_digest_whole(digest, platform->types[type].can_sleep);
    }
    for (const ms_names *labels = log->labels; labels < log->labels + MS_JOB_LABELS; labels++) {
        for (size_t i = 0; i < ms_names_count(labels); i++) {
            ms_digest_string(digest, ms_names_get(labels, i));
        }
    }
    for (size_t i = 0; i < tables->job_count; i++) {
        digest_job(&tables->jobs[i], log, digest);
    }
    if (tables->precedence.first) {
        digest_dependencies(tables, log, digest);
    }
    ms_speedup_digest(&log->speedup, digest);
}
