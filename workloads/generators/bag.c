/* Independent tasks with a range-based cost matrix, after Braun and others 2001: a task's baseline
 * is uniform from 1 to `task_range`, and each of its times is that, times a number uniform from 1
 * to `type_range`. Sorting each row makes the matrix consistent: a type that is faster for one task
 * is faster for all. Sorting every second column makes it semi-consistent. */
#include "core/text/fields.h"
#include "workloads/generator.h"

enum { INCONSISTENT, CONSISTENT, SEMI_CONSISTENT }; /* also the stride of the sorted columns */

static const mosched_option OPTIONS[] = {
    MS_SIZE_OPTION("the number of tasks", "512", 1),
    {"consistency", "whether the node types rank alike for every task", MOSCHED_OPTION_CHOICE,
     "inconsistent", .choices = MS_KEYS("inconsistent", "consistent", "semi-consistent")},
    {"task_range", "how far the tasks differ; papers use 100 and 3000", MOSCHED_OPTION_REAL, "100",
     .low = 1, .high = 1e9},
    {"type_range", "how far the node types differ; papers use 10 and 1000", MOSCHED_OPTION_REAL,
     "10", .low = 1, .high = 1e9},
    MS_TYPES_OPTION("the matrix's columns", "16"),
    MS_SEED_OPTION,
};

static int by_size(const void *left, const void *right) {
    return MS_ORDER(*(const double *)left, *(const double *)right);
}

static void draw(ms_drawing *d) {
    const size_t size = ms_drawing_count(d, "size");
    const size_t types = ms_names_count(&d->types);
    const size_t stride = ms_drawing_count(d, "consistency");
    const size_t sorted = stride == INCONSISTENT ? 0 : (types + stride - 1) / stride;
    const double type_range = mosched_options_number(d->options, "type_range", 1);
    double *factors = MS_NEW(&d->arena, double, types);
    d->status = factors ? MOSCHED_OK : MS_NO_MEMORY(d->error);
    for (size_t task = 0; factors && task < size && ms_drawing_fits(d, (double)size, 0); task++) {
        const double baseline =
            ms_drawing_uniform(d, 1, mosched_options_number(d->options, "task_range", 1));
        for (size_t type = 0; type < types; type++) {
            factors[type] = ms_drawing_uniform(d, 1, type_range);
        }
        ms_sort(factors, sorted, sizeof *factors, by_size);
        ms_draw_task(d, 0, "T%zu", task + 1);
        for (size_t type = 0, next = sorted; type < types; type++) {
            ms_draw_time(d, task, type,
                         baseline * factors[sorted && type % stride == 0 ? type / stride : next++]);
        }
    }
}

const ms_generator ms_bag_generator = {
    .descriptor = {MOSCHED_DESCRIBES(ms_generator, MOSCHED_KIND_GENERATOR), .name = "bag",
                   .summary = "independent tasks with a consistent or inconsistent cost matrix",
                   .options = OPTIONS, .option_count = MS_COUNT(OPTIONS)},
    .draw = draw,
};
