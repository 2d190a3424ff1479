/* Generated workloads. A generator of graphs draws a shape, with work and data in its own
 * proportions; the options that all generators share then give it seconds and bytes. */
#ifndef MS_WORKLOADS_GENERATOR_H
#define MS_WORKLOADS_GENERATOR_H

#include "core/base/bounds.h"
#include "core/base/quantity.h"
#include "core/model/graph.h"
#include "core/model/log.h"
#include "core/model/platform.h"
#include "mosched/descriptor.h"
#include "mosched/random.h"

#define MS_USUAL_BANDWIDTH 1.25e9 /* that of the default cluster */

/* One graph being drawn. After a failure the drawing calls do nothing, and `status` says why. */
typedef struct ms_drawing {
    const mosched_options *options;
    const mosched_platform *platform; /* that the graph is for; may be NULL */
    mosched_notes *notes;
    mosched_graph *graph;
    ms_hash hash; /* of the file that the option `file` names, once that is read */
    mosched_random random;
    ms_names types; /* the node types, if tasks get a time on each */
    ms_arena arena;
    mosched_status status;
    mosched_error *error;
} ms_drawing;

typedef struct ms_generator {
    mosched_descriptor descriptor; /* of kind MOSCHED_KIND_GENERATOR */
    void (*draw)(ms_drawing *d);
    /* In place of `draw`: appends jobs to an empty log, and sets its `processors`. */
    mosched_status (*draw_log)(const mosched_options *options, mosched_log *log,
                               mosched_error *error);
    /* Its graphs are made for their platform's nodes or sites, so each platform gets its own. */
    bool fits_platform;
} ms_generator;

extern const ms_generator ms_random_generator, ms_gaussian_generator, ms_fft_generator,
    ms_cholesky_generator, ms_fork_join_generator, ms_smith_waterman_generator, ms_bag_generator,
    ms_grid_generator, ms_due_times_generator, ms_rtm_generator, ms_jobs_generator;

/* clang-format off */
#define MS_SIZE_OPTION(summary, preset, least) \
    {"size", summary, MOSCHED_OPTION_INTEGER, preset, .low = (least), .high = MS_MAX_TASKS}
#define MS_SEED_OPTION \
    {"seed", "of the random numbers", MOSCHED_OPTION_INTEGER, "1", .high = MS_LARGEST_WHOLE}
#define MS_TYPES_OPTION(summary, preset) \
    {"types", "node types to give times on, as a count or as names; " summary, \
     MOSCHED_OPTION_TEXT, preset, .choices = NULL}

/* The options of every generator that has edges, after its own. */
#define MS_COST_OPTIONS \
    {"work", "the mean time of a task", MOSCHED_OPTION_DURATION, "100", .high = 1e12}, \
    {"ccr", "the mean transfer time over the mean time of a task", \
     MOSCHED_OPTION_REAL, "0.5", .high = 1e6}, \
    {"bandwidth", "at which that ratio holds; if not given, the platform's or else 10 Gbit/s", \
     MOSCHED_OPTION_BANDWIDTH, .low = 1e-6, .high = 1e18}, \
    {"heterogeneity", "the range of a task's times over the node types, relative to its mean", \
     MOSCHED_OPTION_REAL, "0", .high = 2}, \
    MS_TYPES_OPTION("4 if there is heterogeneity", NULL), \
    MS_SEED_OPTION
/* clang-format on */

/* Makes a finished graph with the generator whose descriptor the options were made for. Of the
 * drawing, the caller sets `options`, `platform`, `notes` and `error`, and gets `graph` and `hash`.
 * `place` names the graph in messages. */
mosched_status ms_generate(ms_drawing *d, ms_place place);

size_t ms_drawing_count(const ms_drawing *d, const char *option);
double ms_drawing_uniform(ms_drawing *d, double low, double high);
/* Adds the names between the commas of `list`, which may be NULL. */
mosched_status ms_drawing_names(const ms_drawing *d, const char *list, ms_names *names);
/* Says whether a graph this large may be drawn. Ask before drawing it. */
bool ms_drawing_fits(ms_drawing *d, double tasks, double edges);
/* Scratch numbers, zeroed; NULL if memory ran out. */
size_t *ms_drawing_scratch(ms_drawing *d, size_t count);
/* Returns the task's number. */
size_t ms_draw_task(ms_drawing *d, double work, const char *name_format, ...) MOSCHED_PRINTF(3, 4);
/* Does nothing if `from` is MS_NONE. */
void ms_draw_edge(ms_drawing *d, size_t from, size_t to, double data);
void ms_draw_time(ms_drawing *d, size_t task, size_t type, double seconds);

#endif
