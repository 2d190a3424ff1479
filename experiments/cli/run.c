#include <omp.h>

#include "core/base/bounds.h"
#include "experiments/cli/cli.h"
#include "experiments/cli/progress.h"
#include "experiments/setup/paths.h"

/* A generation is about a hundred quick evaluations, which more threads than this only slow down.
 */
enum { MOST_THREADS_UNASKED = 8 };

static mosched_status read_threads(const cli_call *call, size_t *threads, mosched_error *error) {
    const char *given = cli_value(call, "--threads");
    double count = fmin(omp_get_max_threads(), MOST_THREADS_UNASKED);
    if (given) {
        MS_TRY(ms_quantity_parse(given, MS_BETWEEN(MS_WHOLE, 1, MS_MAX_THREADS), "--threads",
                                 MS_NOWHERE, &count, error));
    }
    *threads = (size_t)count;
    return MOSCHED_OK;
}

static const char *folder_for(cli_call *call) {
    const char *given = cli_value(call, "--out");
    if (given) {
        return given;
    }
    const char *name = ms_base_name(call->operands[0]);
    const size_t length = strcspn(name, ".*?[");
    ms_text path = {0};
    ms_text_addf(&path, "results/%.*s", length ? (int)length : 3, length ? name : "run");
    return ms_text_keep(&path, &call->arena);
}

static mosched_status run_campaign(cli_call *call, ms_campaign *campaign, mosched_error *error) {
    cli_show_notes(call);
    cli_progress line = cli_progress_begin();
    campaign->report = cli_progress_report;
    campaign->context = &line;
    const mosched_status status = ms_campaign_run(campaign, &call->out, call->notes, error);
    campaign->context = NULL;
    cli_progress_end(&line);
    return status;
}

static mosched_status run(cli_call *call, mosched_error *error) {
    ms_experiment experiment;
    ms_campaign campaign = {.experiment = &experiment, .folder = folder_for(call)};
    MS_TRY(campaign.folder ? read_threads(call, &campaign.threads, error) : MS_NO_MEMORY(error));
    mosched_status status =
        cli_load_experiment(call, (ms_experiment_request){0}, &experiment, error);
    if (status == MOSCHED_OK) {
        status = run_campaign(call, &campaign, error);
    }
    ms_experiment_free(&experiment);
    return status;
}

static const cli_flag FLAGS[] = {
    {"--out", "DIR", "the result folder; results/NAME by default", NULL},
    {"--threads", "N", "threads in each search; one for each core, up to 8, by default", NULL},
    {"--scheduler", "S",
     "a name from 'mosched list'; may be repeated; fusion by default, or easy for a log",
     "schedulers"},
    {"--power", "NAME", "a log's power policy, or {name: NAME, options}; may be repeated",
     "schedulers.power"},
    CLI_PLUGIN_FLAG,
    {"--objectives", "A,B,...",
     "1 to 5 metrics; by default energy, hazard, and makespan or mean_bounded_slowdown",
     "objectives"},
    {"--evaluations", "N", "the effort of each search, in candidates scored",
     "schedulers.evaluations"},
    {"--seconds", "T", "the effort of each search, in wall time", "schedulers.seconds"},
    {"--points", "N", "the most points that a search returns", "schedulers.points"},
    {"--repeats", "N", "runs of each scheduler, each with its own seed", "repeats"},
    {"--seed", "N", "the number that the runs' seeds derive from", "seed"},
    {0},
};

const cli_command cli_run = {
    .name = "run",
    .operands = {"FILE"},
    .summary = "find the Pareto fronts of an experiment, or of one workload",
    .details =
        "FILE is an experiment or a workload. The options override what an experiment says.\n"
        "The result folder gets fronts.csv, runs.csv and a plot. Runs that it holds already are\n"
        "not computed again, and earlier tables are kept under earlier/.",
    .flags = {FLAGS, cli_experiment_flags, cli_reading_flags},
    .run = run,
};
