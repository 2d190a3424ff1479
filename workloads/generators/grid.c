/* A grid's jobs: independent, arriving as a Poisson process, each with a deadline and an input at a
 * random site. A data-intensive job has a quarter of the work of a compute-intensive one, and a
 * hundred times its input. Work and bytes are exponential. */
#include "core/base/math.h"
#include "workloads/generator.h"

#define DATA_JOBS_WORK 0.25
#define COMPUTE_JOBS_INPUT 0.01

static const mosched_option OPTIONS[] = {
    MS_SIZE_OPTION("the number of jobs", "500", 1),
    {"interval", "the mean time between two arrivals", MOSCHED_OPTION_DURATION, "30", .high = 1e9},
    {"runtime", "the mean work of a compute-intensive job", MOSCHED_OPTION_DURATION, "10 min",
     .high = 1e9},
    {"data_share", "the share of the jobs that are data-intensive", MOSCHED_OPTION_REAL, "0.5",
     .high = 1},
    {"transfer", "the mean time to move such a job's input", MOSCHED_OPTION_DURATION, "5 min",
     .high = 1e9},
    {"bandwidth", "at which that time holds; if not given, the platform's or else 10 Gbit/s",
     MOSCHED_OPTION_BANDWIDTH, .low = 1e-6, .high = 1e18},
    {"slack", "a job is allowed from 1 to this many times its work and transfer",
     MOSCHED_OPTION_REAL, "4", .low = 1, .high = 1e6},
    {"sites", "the names of those that hold inputs; the platform's groups if not given",
     MOSCHED_OPTION_TEXT, .choices = NULL},
    MS_SEED_OPTION,
};

static double exponential(ms_drawing *d, const char *mean) {
    return mosched_options_number(d->options, mean, 0) *
           fabs(ms_log(1 - mosched_random_unit(&d->random)));
}

static mosched_status draw_job(ms_drawing *d, const ms_names *sites, double release) {
    const bool needs_data =
        mosched_random_unit(&d->random) < mosched_options_number(d->options, "data_share", 0);
    const double work = exponential(d, "runtime") * (needs_data ? DATA_JOBS_WORK : 1);
    const double transfer = exponential(d, "transfer") * (needs_data ? 1 : COMPUTE_JOBS_INPUT);
    const double allowed = (work + transfer) *
                           ms_drawing_uniform(d, 1, mosched_options_number(d->options, "slack", 1));
    const size_t site = (size_t)ms_drawing_uniform(d, 0, (double)ms_names_count(sites));
    const double bytes =
        round(transfer * mosched_options_number(d->options, "bandwidth", MS_USUAL_BANDWIDTH));
    const size_t task = ms_draw_task(d, work, "J%zu", d->graph->tasks.count + 1);
    MS_TRY(d->status);
    MS_TRY(mosched_graph_set(d->graph, task, MOSCHED_TASK_RELEASE, release, d->error));
    MS_TRY(mosched_graph_set(d->graph, task, MOSCHED_TASK_DEADLINE, release + allowed, d->error));
    return ms_names_count(sites)
               ? mosched_graph_set_input(d->graph, task, ms_names_get(sites, site), bytes, d->error)
               : MOSCHED_OK;
}

static mosched_status draw_jobs(ms_drawing *d, const ms_names *named) {
    const bool is_named = mosched_options_text(d->options, "sites") != NULL;
    const ms_names *sites = is_named || !d->platform ? named : &d->platform->group_names;
    if (!d->platform && ms_names_count(sites) == 0) {
        MS_TRY(ms_note(d->notes, d->error, d->graph->source,
                       "the jobs get no inputs, since there are no sites; give 'sites', or a "
                       "platform with groups"));
    }
    double release = 0;
    for (size_t job = ms_drawing_count(d, "size"); job > 0; job--) {
        MS_TRY(draw_job(d, sites, release));
        release += exponential(d, "interval");
    }
    return MOSCHED_OK;
}

static void draw(ms_drawing *d) {
    ms_names named = {0};
    d->status = ms_drawing_names(d, mosched_options_text(d->options, "sites"), &named);
    if (d->status == MOSCHED_OK) {
        d->status = draw_jobs(d, &named);
    }
    ms_names_free(&named);
}

const ms_generator ms_grid_generator = {
    .descriptor = {MOSCHED_DESCRIBES(ms_generator, MOSCHED_KIND_GENERATOR), .name = "grid",
                   .summary = "jobs that arrive over time, with deadlines and inputs at sites",
                   MOSCHED_OPTIONS(OPTIONS)},
    .draw = draw,
    .fits_platform = true,
};
