/* Placement by predicted uptime against predicted runtime, after "Runtime-prediction and
 * fault-aware grid resource allocation". Only that rule is the source's; the forecast and all below
 * are ours.
 *
 * A node's predicted uptime is the time in which it uses up its part of the job's `risk`. Of the
 * nodes whose uptime covers the job, it gets those that only just do, which keeps the long-lived
 * ones for long jobs. If those are too few, it gets the safest of the rest; it never waits for
 * better. A job takes O(g (t + n / 64)), for g grades, t types and n nodes. */
#include "core/batch/placing.h"
#include "schedulers/batch/builtins.h"
#include "schedulers/batch/uptimes.h"

#define MOST_HAZARD 100.0 /* keeps the expected time finite */

typedef struct guard {
    ms_uptimes uptimes;
    ms_node_filter filter;
    double allowed_hazard; /* for a whole job */
    size_t *covering;      /* by type: how many grades cover the job at hand */
} guard;

/* Neighbours in the list of types by speed: from `first`, and before `end`. */
typedef struct type_range {
    size_t first, end;
} type_range;

static double predicted_seconds(const mosched_batch *b, size_t job, size_t type) {
    return b->jobs[job].estimate * ms_stretch_on(b, job, type);
}

static double fewest_nodes(const mosched_batch *b, size_t job, size_t type) {
    return (double)ms_fewest_nodes(&b->jobs[job], b->machine.fleets[type].cores);
}

/* On nodes that together fail at this rate, if each failure loses all since the last checkpoint. */
static double expected_seconds(const mosched_batch *b, size_t job, size_t type, double rate) {
    const double seconds = predicted_seconds(b, job, type);
    const double interval = ms_checkpoint_interval(b, job, type, ms_level_for(b, job, type));
    const double hazard = ms_min(rate * ms_min(seconds, interval), MOST_HAZARD);
    return hazard > 0 ? seconds * ms_exp(hazard) * ms_settled(hazard) / hazard : seconds;
}

/* The job goes at the pace of the range's last type. */
static void count_covering(const ms_placing *p, const guard *g, type_range range) {
    const uint16_t *by_speed = p->b->problem->batch.by_speed;
    const double seconds = predicted_seconds(p->b, p->number, by_speed[range.end - 1]);
    for (size_t i = range.first; i < range.end; i++) {
        const double node_seconds = seconds * fewest_nodes(p->b, p->number, by_speed[i]);
        size_t grades = 0;
        while (grades < MS_GRADES &&
               g->uptimes.grade_rates[grades] * node_seconds <= g->allowed_hazard) {
            grades++;
        }
        g->covering[by_speed[i]] = grades;
    }
}

/* Takes nodes that cover the job, from the least safe; or others, from the safest. */
static void take_grades(ms_placing *p, guard *g, type_range range, bool covers, bool awake) {
    for (size_t step = 0; step < MS_GRADES && p->left; step++) {
        const size_t grade = covers ? MS_GRADES - 1 - step : step;
        for (size_t i = range.first; i < range.end && p->left; i++) {
            const size_t type = p->b->problem->batch.by_speed[i];
            const ms_type_outlook *outlook = &g->uptimes.types[type];
            if ((grade < g->covering[type]) == covers && outlook->counts[grade] &&
                (awake || p->b->machine.fleets[type].managed)) {
                g->filter.among = &outlook->grades[grade];
                ms_placing_take(p, type, &g->filter, awake);
            }
        }
    }
}

static void take_range(ms_placing *p, guard *g, type_range range) {
    count_covering(p, g, range);
    take_grades(p, g, range, true, true);
    take_grades(p, g, range, true, false);
    take_grades(p, g, range, false, true);
    take_grades(p, g, range, false, false);
}

/* A block's nodes have one grade. */
static double expected_end(const ms_placing *p, const guard *g) {
    const mosched_block *blocks = ms_offered_blocks(p->b);
    const size_t type = p->b->problem->platform->type_of[blocks->first_node];
    double rate = 0;
    for (size_t i = 0; i < p->b->offer.block_count; i++) {
        rate += blocks[i].node_count * ms_predicted_rate(&g->uptimes, blocks[i].first_node);
    }
    return p->b->offer.start + expected_seconds(p->b, p->number, type, rate);
}

/* The types from `first` on that are as fast as that one. */
static type_range equally_fast(const ms_batch_tables *tables, size_t first) {
    type_range range = {first, first};
    while (range.end < tables->used_types &&
           tables->speeds[tables->by_speed[range.end]] == tables->speeds[tables->by_speed[first]]) {
        range.end++;
    }
    return range;
}

/* The one speed at which the job should end first. If none holds it, the fewest of the fastest. */
static type_range best_speed(ms_placing *p, guard *g) {
    const ms_batch_tables *tables = &p->b->problem->batch;
    const size_t needed = p->left;
    type_range best = {0, 0};
    double earliest = INFINITY;
    size_t room_so_far = 0;
    for (type_range range = equally_fast(tables, 0); range.first < range.end;
         range = equally_fast(tables, range.end)) {
        size_t room = 0;
        for (size_t i = range.first; i < range.end; i++) {
            room += ms_placing_room(p, tables->by_speed[i], false);
        }
        best.end = room_so_far < needed ? range.end : best.end;
        room_so_far += room;
        if (room >= needed) {
            take_range(p, g, range);
            const double end = p->left ? INFINITY : expected_end(p, g);
            best = end < earliest ? range : best;
            earliest = ms_min(end, earliest);
            ms_placing_restart(p);
        }
    }
    return best;
}

static void choose(ms_placing *p, void *state) {
    const ms_batch_tables *tables = &p->b->problem->batch;
    guard *g = state;
    if (ms_uptimes_update(&g->uptimes, p->b)) {
        const type_range fastest = equally_fast(tables, 0);
        take_range(p, g, fastest.end == tables->used_types ? fastest : best_speed(p, g));
    }
}

/* Which nodes will be free is not known, so it goes by each type's mean. */
static void rate_types(const mosched_batch *b, void *state, size_t job, ms_keyed *types) {
    guard *g = state;
    if (!ms_uptimes_update(&g->uptimes, b)) {
        return;
    }
    for (ms_keyed *type = types; type < types + b->problem->batch.used_types; type++) {
        double rate = 0;
        for (size_t grade = 0; grade < MS_GRADES; grade++) {
            rate +=
                (double)g->uptimes.types[type->index].counts[grade] * g->uptimes.grade_rates[grade];
        }
        rate /= (double)b->problem->platform->types[type->index].count;
        type->key = expected_seconds(b, job, type->index, rate * fewest_nodes(b, job, type->index));
    }
}

static mosched_status begin(mosched_batch *b, const mosched_options *options, void **state,
                            mosched_error *error) {
    const mosched_platform *platform = b->problem->platform;
    guard *g = *state = mosched_batch_alloc(b, 1, sizeof *g);
    MS_TRY(g ? MOSCHED_OK : MS_NO_MEMORY(error));
    *g = (guard){.uptimes = ms_uptimes_create(b),
                 .filter = ms_node_filter_create(platform->node_count, &b->arena),
                 .allowed_hazard = -ms_log(1 - mosched_options_number(options, "risk", 0)),
                 .covering = MS_NEW(&b->arena, size_t, platform->type_count)};
    MS_TRY(b->arena.failed ? MS_NO_MEMORY(error) : MOSCHED_OK);
    return b->failures.source ? MOSCHED_OK
                              : ms_note(b->notes, error, MS_NOWHERE,
                                        "no node fails, so fault-aware places jobs as consolidate "
                                        "does; the option 'failures' makes them fail");
}

static const mosched_option OPTIONS[] = {
    {"risk", "the chance of being killed up to which a job's nodes count as covering it",
     MOSCHED_OPTION_REAL, "0.005", .high = 0.999}};

const ms_placement_policy ms_fault_aware = {
    .descriptor = {MOSCHED_DESCRIBES(ms_placement_policy, MOSCHED_KIND_PLACEMENT),
                   .name = "fault-aware",
                   .summary =
                       "takes nodes whose predicted uptime covers the job's predicted runtime",
                   MOSCHED_OPTIONS(OPTIONS)},
    .begin = begin,
    .choose = choose,
    .rate_types = rate_types};
