#include <omp.h>
#include <stdio.h>
#include <unistd.h>

#include "core/base/bounds.h"
#include "core/base/math.h"
#include "experiments/cli/launcher.h"
#include "experiments/cli/progress.h"
#include "experiments/cli/run_flags.h"

/* A generation is about a hundred quick evaluations, which more threads than this only slow down.
 */
enum { MOST_SEARCH_THREADS_UNASKED = 8 };

static mosched_status read_shard(const char *text, ms_shard *shard, mosched_error *error) {
    const size_t slash = strcspn(text, "/");
    double index = -1;
    double count = 0;
    if (!text[slash] || !ms_number_parse((ms_span){text, slash}, &index) ||
        !ms_number_parse(ms_span_of(text + slash + 1), &count) || index != floor(index) ||
        count != floor(count) || index < 0 || index >= count || count > MS_MAX_RUNS) {
        return MS_BAD(error, MS_NOWHERE,
                      "--shard must be I/N with I from 0 to N - 1, such as 0/4, not '%.80s'", text);
    }
    *shard = (ms_shard){(size_t)index, (size_t)count};
    return MOSCHED_OK;
}

/* Ranks that are not bound to cores of their own share the machine's. */
static size_t usual_threads(const cli_launch *launch) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    const size_t share = cores > 0 ? (size_t)cores / launch->on_machine : 1;
    const size_t allowed = ms_min_size((size_t)omp_get_max_threads(), MS_MAX_THREADS);
    return launch->on_machine > 1 ? ms_min_size(allowed, share + !share) : allowed;
}

static mosched_status read_campaign(cli_call *call, cli_launch *launch, ms_campaign *campaign,
                                    mosched_error *error) {
    const char *shard = cli_value(call, "--shard");
    *campaign = (ms_campaign){.folder = cli_result_folder(call),
                              .shard = {0, 1},
                              .threads = usual_threads(launch),
                              .least_per_run = 1,
                              .most_per_run = MOST_SEARCH_THREADS_UNASKED,
                              .is_in_process = cli_value(call, "--in-process") != NULL,
                              .ranks = launch->ranks.send ? &launch->ranks : NULL,
                              .is_cancelled = cli_is_interrupted};
    MS_TRY(campaign->folder ? cli_read_resources(call, campaign, error) : MS_NO_MEMORY(error));
    if (campaign->is_in_process && (isfinite(campaign->timeout) || campaign->ranks)) {
        return MS_BAD(error, MS_NOWHERE, "--in-process works neither with --timeout nor under MPI");
    }
    if (shard) {
        return read_shard(shard, &campaign->shard, error);
    }
    if (launch->ranks.count == 1 || campaign->ranks) {
        return MOSCHED_OK;
    }
    campaign->shard = (ms_shard){launch->ranks.own, launch->ranks.count};
    return ms_note(launch->ranks.own ? NULL : call->notes, error, MS_NOWHERE,
                   "this build lacks the launcher's MPI, so each of the %zu processes takes a "
                   "fixed shard",
                   launch->ranks.count);
}

static mosched_status list(cli_call *call, const ms_campaign *campaign, mosched_error *error) {
    ms_text counts = {0};
    mosched_status status = ms_campaign_list(campaign, &call->out, &counts, error);
    status = status == MOSCHED_OK ? ms_text_check(&counts, error) : status;
    if (status == MOSCHED_OK) {
        (void)fprintf(stderr, "%s\n", ms_text_string(&counts));
    }
    ms_text_free(&counts);
    return status;
}

static mosched_status start(cli_call *call, ms_campaign campaign, mosched_error *error) {
    const bool follows = campaign.ranks && campaign.ranks->own;
    if (follows) {
        call->notes_shown = mosched_notes_count(call->notes); /* the leader has the same */
    }
    cli_show_notes(call);
    if (cli_value(call, "--dry-run")) {
        return follows ? MOSCHED_OK : list(call, &campaign, error);
    }
    cli_progress line = cli_progress_begin();
    campaign.report = cli_progress_report;
    campaign.context = &line;
    const mosched_status status = follows
                                      ? ms_campaign_follow(&campaign, error)
                                      : ms_campaign_run(&campaign, &call->out, call->notes, error);
    cli_progress_end(&line);
    return status;
}

static mosched_status load_and_start(cli_call *call, cli_launch *launch, mosched_error *error) {
    ms_campaign campaign;
    ms_experiment experiment;
    MS_TRY(read_campaign(call, launch, &campaign, error));
    mosched_status status = cli_load_experiment(
        call, (ms_experiment_request){.threads = campaign.threads}, &experiment, error);
    if (status == MOSCHED_OK) {
        campaign.experiment = &experiment;
        status = start(call, campaign, error);
    }
    ms_experiment_free(&experiment);
    return status;
}

static mosched_status run(cli_call *call, mosched_error *error) {
    cli_launch launch = cli_launch_join();
    mosched_status status = load_and_start(call, &launch, error);
    if (status == MOSCHED_CANCELLED) {
        return status; /* the launcher ends the other ranks */
    }
    if (launch.ranks.send && launch.ranks.own) {
        /* The leader speaks for all: a launcher would end it at the first rank that fails. */
        ms_ranks_leave(&launch.ranks, status == MOSCHED_OK ? NULL : error);
        call->notes_shown = mosched_notes_count(call->notes);
        status = MOSCHED_OK;
    } else if (launch.ranks.send) {
        ms_ranks_dismiss(&launch.ranks);
    }
    cli_launch_leave(&launch);
    return status;
}

static const cli_flag FLAGS[] = {
    {"--dry-run", NULL, "list the runs as CSV, with which are stored, and compute none", NULL},
    {"--shard", "I/N", "compute only one of N equal shares of the runs; I counts from 0", NULL},
    {"--in-process", NULL, "for a debugger: one run at a time, without worker processes", NULL},
    {0},
};

const cli_command cli_run = {
    .name = "run",
    .operands = {"FILE"},
    .summary = "find the Pareto fronts of an experiment, or of one workload",
    .details =
        "FILE is an experiment or a workload. The options override what an experiment says.\n"
        "The result folder gets fronts.csv, runs.csv and a plot. Runs that it holds already are\n"
        "not computed again, and earlier tables are kept under earlier/. Under mpirun, the ranks\n"
        "share the runs.",
    .flags = {cli_run_flags, FLAGS, cli_experiment_flags, cli_reading_flags},
    .run = run,
};
