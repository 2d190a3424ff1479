/* An experiment, loaded and checked: its workloads, platforms, pricings, goals and schedulers, with
 * every sweep expanded. Each workload on each platform with each pricing and goal is a case. */
#ifndef MS_SETUP_EXPERIMENT_H
#define MS_SETUP_EXPERIMENT_H

#include "experiments/setup/batch_options.h"
#include "experiments/setup/ideal_times.h"
#include "experiments/setup/limits.h"
#include "experiments/setup/resolve.h"
#include "experiments/setup/sweep.h"
#include "workloads/reader.h"

/* What all four kinds of choice start with. */
typedef struct ms_choice {
    const char *label; /* NULL for a goal */
    const ms_swept *swept;
} ms_choice;

typedef struct ms_workload_choice {
    ms_choice choice;
    mosched_graph *graph; /* one of these two is NULL */
    mosched_log *log;
    size_t skipped; /* the jobs in its window that the log's reader left out */
    /* The first of its own, if the experiment names none or sizes them by the log; else MS_NONE. */
    size_t platform;
    /* Of the platforms that all share, the only one that this graph is for; MS_NONE if it is for
     * all. The same entry's graphs for the others stand beside it. */
    size_t made_for;
} ms_workload_choice;

typedef struct ms_market ms_market;

typedef struct ms_platform_choice {
    ms_choice choice;
    const char *reason; /* how it came about, if it is a workload's own; else NULL */
    ms_value document;
    mosched_platform *platform;
    ms_market **markets; /* on it, by pricing; NULL until one is played */
} ms_platform_choice;

typedef struct ms_pricing {
    const ms_swept *swept;
    const struct ms_game *game; /* NULL for the listed prices */
    ms_value document;
    size_t max_rounds;
} ms_pricing;

typedef struct ms_goal {
    ms_choice choice;
    mosched_metric objectives[MOSCHED_MAX_OBJECTIVES];
    size_t objective_count;
    ms_place objectives_place;
    ms_limit_rule limits[MS_LIMIT_COUNT];
    size_t seed, repeats;
} ms_goal;

typedef struct ms_scheduler_choice {
    ms_choice choice;
    ms_place place;
    ms_value entry;
    mosched_options *options; /* with the placeholders of its paths still in them */
} ms_scheduler_choice;

typedef struct ms_case {
    const ms_workload_choice *workload;
    const ms_platform_choice *platform; /* as the market left it, if there is one */
    const ms_goal *goal;
    mosched_metric objectives[MOSCHED_MAX_OBJECTIVES]; /* with hazard for reliability */
    double limits[MS_LIMIT_COUNT];                     /* NaN where there is none */
    /* HEFT's or, for a log, always-on EASY's. That one is left until it is needed, since one of the
     * runs may give it. */
    mosched_metrics reference;
    bool has_reference;
    ms_ideal_times ideal;
    size_t jobs;      /* those of a log that the platform has room for */
    ms_digest digest; /* of the problem */
    ms_hash details;  /* of its log, for the runs' keys and not their seeds; else empty */
    ms_hash *inputs;  /* by run: of the files that its options name; NULL if no run has any */
} ms_case;

typedef struct ms_experiment {
    ms_arena arena;
    ms_value resolved;
    ms_source_files sources;
    ms_plugins plugins;
    MS_ARRAY(ms_workload_choice) workloads;
    MS_ARRAY(ms_platform_choice) platforms;
    ms_platform_choice
        default_cluster;           /* once it is needed; its copies among those borrow from it */
    MS_ARRAY(ms_pricing) pricings; /* at least one */
    MS_ARRAY(ms_market *) markets;
    MS_ARRAY(ms_goal) goals;
    MS_ARRAY(ms_scheduler_choice) schedulers;
    MS_ARRAY(ms_case) cases;    /* by workload, platform, pricing, then goal */
    const char *only_workload;  /* the label of the one that gets cases; NULL if all do */
    mosched_options *reference; /* for logs */
    size_t run_count;
} ms_experiment;

/* Reads and checks every input, so that no run fails on one later. Free the experiment even after a
 * failure. It borrows the request's strings. */
mosched_status ms_experiment_load(const ms_experiment_request *request, mosched_notes *notes,
                                  ms_experiment *experiment, mosched_error *error);
void ms_experiment_free(ms_experiment *experiment);

/* Its workloads are all of one kind. */
static inline bool ms_is_on_logs(const ms_experiment *e) {
    return e->workloads.count && e->workloads.items[0].log;
}

static inline bool ms_is_chosen(const ms_experiment *e, const ms_workload_choice *workload) {
    return !e->only_workload || ms_equal(e->only_workload, workload->choice.label);
}

static inline bool ms_is_made_for(const ms_experiment *e, const ms_workload_choice *workload,
                                  const ms_platform_choice *listed) {
    return workload->made_for == MS_NONE || &e->platforms.items[workload->made_for] == listed;
}

/* Plays the markets, lists the cases, and works out their limits. */
mosched_status ms_cases_prepare(ms_experiment *experiment, size_t threads, mosched_notes *notes,
                                mosched_error *error);
/* The caller frees the problem. Cases do not keep theirs, since there may be very many. */
mosched_status ms_case_problem(const ms_case *c, mosched_problem **problem, mosched_error *error);

#endif
