/* Holding a schedule's steps. schedule_check.c completes and checks them. */
#include "core/model/schedule.h"

#include <stdlib.h>

mosched_status mosched_schedule_create(const mosched_problem *problem, mosched_schedule **schedule,
                                       mosched_error *error) {
    *schedule = NULL;
    MS_TRY(ms_expect_graph(problem, error));
    const size_t tasks = problem->graph->tasks.count;
    mosched_schedule *made = calloc(1, sizeof *made);
    if (made) {
        made->problem = problem;
        made->entries = calloc(tasks, sizeof *made->entries);
        made->position_of = calloc(tasks, sizeof *made->position_of);
    }
    if (!made || !made->entries || !made->position_of) {
        mosched_schedule_free(made);
        return MS_NO_MEMORY(error);
    }
    mosched_schedule_clear(made);
    *schedule = made;
    return MOSCHED_OK;
}

void mosched_schedule_free(mosched_schedule *schedule) {
    if (schedule) {
        free(schedule->entries);
        free(schedule->position_of);
        free(schedule);
    }
}

void mosched_schedule_clear(mosched_schedule *schedule) {
    for (size_t task = 0; task < schedule->problem->graph->tasks.count; task++) {
        schedule->position_of[task] = MS_UNSCHEDULED;
    }
    schedule->count = 0;
    schedule->room_temperature = NAN;
    schedule->complete = false;
    schedule->culprit = MS_NONE;
    schedule->too_early_by = 0;
}

void ms_schedule_assign(mosched_schedule *schedule, const mosched_schedule *source) {
    memcpy(schedule->entries, source->entries, source->count * sizeof *source->entries);
    memcpy(schedule->position_of, source->position_of,
           source->problem->graph->tasks.count * sizeof *source->position_of);
    schedule->count = source->count;
    schedule->room_temperature = source->room_temperature;
    schedule->complete = source->complete;
}

mosched_status mosched_schedule_copy(const mosched_schedule *schedule, mosched_schedule **copy,
                                     mosched_error *error) {
    MS_TRY(mosched_schedule_create(schedule->problem, copy, error));
    ms_schedule_assign(*copy, schedule);
    return MOSCHED_OK;
}

mosched_status mosched_schedule_add(mosched_schedule *schedule, mosched_step step, double start,
                                    mosched_error *error) {
    const mosched_problem *problem = schedule->problem;
    if (step.task >= problem->graph->tasks.count) {
        return MS_INVALID(error, MS_NOWHERE, "there is no task number %u", step.task);
    }
    const char *task = mosched_graph_task_name(problem->graph, step.task);
    if (step.node >= problem->platform->node_count ||
        step.level >= mosched_platform_level_count(problem->platform, step.node)) {
        return MS_INVALID(error, MS_NOWHERE,
                          "task '%.300s' is on node number %u at level %u, which does not exist",
                          task, step.node, step.level);
    }
    if (schedule->position_of[step.task] != MS_UNSCHEDULED) {
        return MS_INVALID(error, MS_NOWHERE, "task '%.300s' is scheduled twice", task);
    }
    if (!ms_tie_allows(&problem->tables, step.task, step.node)) {
        return MS_INVALID(error, MS_NOWHERE, "task '%.300s' cannot run on %s: it is tied to %s",
                          task, mosched_platform_node_name(problem->platform, step.node),
                          mosched_graph_task_node(problem->graph, step.task));
    }
    if (!mosched_problem_can_run(problem, step.task, step.node)) {
        return MS_INVALID(error, MS_NOWHERE,
                          "task '%.300s' cannot run on %s: it has no time for that node type", task,
                          mosched_platform_node_name(problem->platform, step.node));
    }
    if (start != MOSCHED_EARLIEST && !(start >= 0 && start <= problem->tables.latest_time)) {
        return MS_INVALID(error, MS_NOWHERE, "task '%.300s' cannot start at %s", task,
                          ms_exact(start).text);
    }
    schedule->position_of[step.task] = (uint32_t)schedule->count;
    schedule->entries[schedule->count++] = (ms_entry){step, start};
    return MOSCHED_OK;
}

mosched_status ms_schedule_from_plan(mosched_schedule *schedule, const mosched_step *plan,
                                     mosched_error *error) {
    mosched_schedule_clear(schedule);
    for (size_t i = 0; i < schedule->problem->graph->tasks.count; i++) {
        MS_TRY(mosched_schedule_add(schedule, plan[i], MOSCHED_EARLIEST, error));
    }
    return MOSCHED_OK;
}

mosched_status mosched_schedule_set_room_temperature(mosched_schedule *schedule, double celsius,
                                                     mosched_error *error) {
    MS_TRY(ms_room_check(&schedule->problem->platform->room, celsius, error));
    schedule->room_temperature = celsius;
    return MOSCHED_OK;
}

double mosched_schedule_room_temperature(const mosched_schedule *schedule) {
    return isnan(schedule->room_temperature) ? schedule->problem->platform->room.temperature
                                             : schedule->room_temperature;
}

size_t mosched_schedule_count(const mosched_schedule *schedule) {
    return schedule->count;
}

mosched_step mosched_schedule_step(const mosched_schedule *schedule, size_t position) {
    return schedule->entries[position].step;
}

double mosched_schedule_start(const mosched_schedule *schedule, size_t position) {
    return schedule->entries[position].start;
}

double mosched_schedule_finish(const mosched_schedule *schedule, size_t position) {
    return ms_entry_finish(schedule, &schedule->entries[position]);
}
