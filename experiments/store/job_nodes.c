#include "experiments/store/job_nodes.h"

#include <stdlib.h>

#include "core/base/number.h"
#include "core/batch/sizes.h"
#include "experiments/store/node_list_reader.h"

#define FREQUENCY_TOLERANCE 1e-6 /* relative, as for a task */

typedef struct placer {
    ms_node_list_reader list;
    size_t node_column, core_column, frequency_column;
    MS_ARRAY(mosched_block) blocks;
    /* The job at hand, at its given size. The arrays are as the list's nodes. */
    ms_batch_job job;
    const char *name;
    const ms_table_row *row;
    ms_place place;
    double *cores, *frequencies;
} placer;

static const ms_node_type *type_at(const placer *p, size_t index) {
    return ms_type_of(p->list.problem->platform, p->list.nodes[index]);
}

static const char *name_at(const placer *p, size_t index) {
    return mosched_platform_node_name(p->list.problem->platform, p->list.nodes[index]);
}

static const char *cell_in(const placer *p, size_t column) {
    return ms_table_cell(p->list.table, p->row, column);
}

/* What its shape asks of each node; or else each is filled in turn, and the rest get one. */
static void assume_cores(const placer *p) {
    double left = p->job.width;
    for (size_t i = 0; i < p->list.count; i++) {
        const size_t each = ms_demand_of(&p->job, type_at(p, i)).each;
        const double wanted = each ? (double)each : left - (double)(p->list.count - 1 - i);
        p->cores[i] = ms_min(ms_max(wanted, 1), (double)type_at(p, i)->cores);
        left -= p->cores[i];
    }
}

/* Where commas do not separate the cells, a lone one is a decimal mark. */
static bool is_a_list(const placer *p, const char *text) {
    const char *comma = strchr(text, ',');
    return strchr(text, '(') || (comma && (p->list.table->separator == ',' || strchr(text, '.') ||
                                           strchr(comma + 1, ',')));
}

/* They are NaN for the top level. */
static mosched_status read_frequencies(const placer *p, mosched_error *error) {
    double frequency = NAN;
    if (is_a_list(p, cell_in(p, p->frequency_column))) {
        return ms_node_list_read_numbers(&p->list, p->row, p->frequency_column, "frequency",
                                         p->frequencies, error);
    }
    MS_TRY(ms_table_number(p->list.table, p->row, p->frequency_column, MS_ANY(MS_GIGAHERTZ),
                           &frequency, error));
    for (size_t i = 0; i < p->list.count; i++) {
        p->frequencies[i] = frequency;
    }
    return MOSCHED_OK;
}

static mosched_status find_level(const placer *p, size_t index, uint16_t *level,
                                 mosched_error *error) {
    const ms_node_type *type = type_at(p, index);
    const double frequency = p->frequencies[index];
    size_t best = type->level_count - 1;
    for (size_t i = 0; i < type->level_count; i++) {
        if (fabs(type->levels[i].frequency - frequency) <
            fabs(type->levels[best].frequency - frequency)) {
            best = i;
        }
    }
    const double nearest = type->levels[best].frequency;
    *level = (uint16_t)best;
    return fabs(nearest - frequency) > FREQUENCY_TOLERANCE * nearest
               ? MS_INVALID(error, p->place,
                            "%.300s has no level of frequency %s; the nearest is %s",
                            name_at(p, index), ms_exact(frequency).text, ms_exact(nearest).text)
               : MOSCHED_OK;
}

static mosched_status check_node(const placer *p, size_t index, mosched_error *error) {
    const mosched_problem *problem = p->list.problem;
    const size_t most = type_at(p, index)->cores;
    const double cores = p->cores[index];
    if (!ms_may_use(&problem->batch, problem->platform, &p->job,
                    problem->platform->type_of[p->list.nodes[index]])) {
        return MS_INVALID(error, p->place,
                          "job '%.300s' is on %.300s, outside its partition '%.80s'", p->name,
                          name_at(p, index),
                          mosched_log_label(problem->log, p->job.logged, MOSCHED_JOB_PARTITION));
    }
    if (cores < 1 || cores > (double)most || cores != floor(cores)) {
        return MS_INVALID(error, p->place,
                          "job '%.300s' cannot have %s cores of %.300s, which has %zu", p->name,
                          ms_exact(cores).text, name_at(p, index), most);
    }
    return p->job.whole_nodes && cores < (double)most
               ? MS_INVALID(error, p->place,
                            "job '%.300s' needs whole nodes, but has %s of the %zu cores of %.300s",
                            p->name, ms_exact(cores).text, most, name_at(p, index))
               : MOSCHED_OK;
}

static mosched_status check_size(const placer *p, mosched_error *error) {
    double cores = 0;
    for (size_t i = 0; i < p->list.count; i++) {
        cores += p->cores[i];
    }
    if (p->job.nodes && p->job.nodes != p->list.count) {
        return MS_INVALID(error, p->place, "job '%.300s' needs %u node%s, but has %zu", p->name,
                          p->job.nodes, ms_plural(p->job.nodes), p->list.count);
    }
    return cores < p->job.width
               ? MS_INVALID(error, p->place,
                            "job '%.300s' needs %u cores, but its nodes give it %s", p->name,
                            p->job.width, ms_exact(cores).text)
               : MOSCHED_OK;
}

static bool continues_block(const placer *p, size_t index) {
    return index > 0 && p->list.nodes[index] == p->list.nodes[index - 1] + 1 &&
           type_at(p, index) == type_at(p, index - 1) && p->cores[index] == p->cores[index - 1] &&
           (isnan(p->frequencies[index]) || p->frequencies[index] == p->frequencies[index - 1]);
}

static mosched_status add_blocks(placer *p, mosched_error *error) {
    for (size_t i = 0; i < p->list.count; i++) {
        if (continues_block(p, i)) {
            p->blocks.items[p->blocks.count - 1].node_count++;
            continue;
        }
        MS_TRY(check_node(p, i, error));
        mosched_block block = {p->list.nodes[i], 1, .cores = (uint32_t)p->cores[i]};
        MS_TRY(find_level(p, i, &block.level, error));
        MS_TRY(MS_PUSH(p->blocks, block) ? MOSCHED_OK : MS_NO_MEMORY(error));
    }
    return check_size(p, error);
}

static mosched_status read_job(placer *p, mosched_error *error) {
    if (!*cell_in(p, p->node_column)) {
        return MS_INVALID(error, p->place, "job '%.300s' has no nodes, though other jobs have",
                          p->name);
    }
    MS_TRY(ms_node_list_read_names(&p->list, p->row, p->node_column, error));
    if (*cell_in(p, p->core_column)) {
        MS_TRY(
            ms_node_list_read_numbers(&p->list, p->row, p->core_column, "cores", p->cores, error));
    } else {
        assume_cores(p);
    }
    MS_TRY(read_frequencies(p, error));
    return add_blocks(p, error);
}

static mosched_status read_jobs(placer *p, const ms_table_row *const *rows, ms_arena *arena,
                                ms_given_jobs *given, mosched_error *error) {
    const mosched_problem *problem = p->list.problem;
    const size_t nodes = problem->platform->node_count;
    size_t *first = MS_NEW(arena, size_t, problem->batch.job_count + 1);
    p->list.nodes = MS_NEW(arena, uint16_t, nodes);
    p->list.last_row = MS_NEW(arena, const ms_table_row *, nodes);
    p->cores = MS_NEW(arena, double, nodes);
    p->frequencies = MS_NEW(arena, double, nodes);
    MS_TRY(arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK);
    for (size_t place = 0; place < problem->batch.job_count; place++) {
        const ms_batch_job *job = &problem->batch.jobs[place];
        p->job = given->widths ? ms_resized(job, 1, given->widths[place]) : *job;
        p->name = mosched_log_job_name(problem->log, job->logged);
        p->row = rows[job->logged];
        p->place = (ms_place){p->list.table->path, p->row->line};
        MS_TRY(read_job(p, error));
        first[place + 1] = p->blocks.count;
    }
    given->first_block = first;
    given->blocks = ms_arena_copy(arena, p->blocks.items, p->blocks.count, sizeof *given->blocks);
    return given->blocks ? MOSCHED_OK : MS_NO_MEMORY(error);
}

/* NULL if the column is empty or absent. */
static const ms_table_row *first_with(const ms_table *table, size_t column) {
    for (size_t i = 0; column != MS_NONE && i < table->rows.count; i++) {
        if (*ms_table_cell(table, &table->rows.items[i], column)) {
            return &table->rows.items[i];
        }
    }
    return NULL;
}

mosched_status ms_job_nodes_read(const mosched_problem *problem, const ms_table *table,
                                 const ms_table_row *const *rows, ms_arena *arena,
                                 ms_given_jobs *given, mosched_error *error) {
    placer p = {.list = {.problem = problem, .table = table}};
    ms_span unit = {0};
    MS_TRY(ms_table_titled_column(table, "nodes", &p.node_column, &unit, error));
    MS_TRY(ms_table_titled_column(table, "cores", &p.core_column, &unit, error));
    MS_TRY(ms_table_titled_column(table, "frequency", &p.frequency_column, &unit, error));
    if (p.frequency_column != MS_NONE && unit.length && !ms_span_is(unit, "GHz")) {
        return MS_BAD(error, ((ms_place){table->path, table->header.line}),
                      "the frequencies must be in GHz, not '%.*s'", MS_SHOW(unit));
    }
    if (!first_with(table, p.node_column)) {
        const ms_table_row *row = first_with(table, p.frequency_column);
        return row ? MS_BAD(error, ((ms_place){table->path, row->line}),
                            "a frequency is that of the job's nodes, so it needs the column nodes; "
                            "without both, jobs are placed anew at the top level")
                   : MOSCHED_OK;
    }
    const mosched_status status = read_jobs(&p, rows, arena, given, error);
    free(p.blocks.items);
    return status;
}

static size_t cores_on(const mosched_block *blocks, size_t count, size_t node) {
    for (const mosched_block *block = blocks; block < blocks + count; block++) {
        if (node - block->first_node < block->node_count) {
            return block->cores;
        }
    }
    return 0;
}

/* By node: the cores that run at this time. */
static void count_held(const mosched_replay *replay, double time, size_t *held, size_t *holders) {
    for (size_t job = 0; job < mosched_replay_job_count(replay); job++) {
        const mosched_block *blocks = NULL;
        const bool runs = replay->jobs[job].start <= time && time < replay->jobs[job].finish;
        for (size_t i = runs ? mosched_replay_blocks(replay, job, &blocks) : 0; i-- > 0;) {
            for (size_t k = 0; k < blocks[i].node_count; k++) {
                held[blocks[i].first_node + k] += blocks[i].cores;
                holders[blocks[i].first_node + k] = job;
            }
        }
    }
}

mosched_status ms_job_nodes_refuse(const mosched_replay *replay, const ms_given_jobs *given,
                                   size_t job, ms_place place, mosched_error *error) {
    const mosched_platform *platform = replay->problem->platform;
    const mosched_block *blocks = NULL;
    const size_t count = ms_given_blocks(given, replay->arrivals[job].place, &blocks);
    size_t *held = calloc(2 * platform->node_count, sizeof *held);
    MS_TRY(held ? MOSCHED_OK : MS_NO_MEMORY(error));
    count_held(replay, replay->jobs[job].start, held, held + platform->node_count);
    size_t node = 0;
    while (node + 1 < platform->node_count &&
           held[node] + cores_on(blocks, count, node) <= ms_type_of(platform, node)->cores) {
        node++;
    }
    const size_t wanted = cores_on(blocks, count, node);
    const size_t left = ms_type_of(platform, node)->cores - held[node];
    const size_t holder = held[platform->node_count + node];
    free(held);
    return MS_INVALID(
        error, place,
        "job '%.200s' cannot start at %s: it needs %zu core%s of %.200s, and finds %zu "
        "free; job '%.200s' runs there until %s",
        mosched_log_job_name(replay->problem->log, replay->arrivals[job].logged),
        ms_rounded(replay->jobs[job].start, 15).text, wanted, ms_plural(wanted),
        mosched_platform_node_name(platform, node), left,
        mosched_log_job_name(replay->problem->log, replay->arrivals[holder].logged),
        ms_rounded(replay->jobs[holder].finish, 15).text);
}
