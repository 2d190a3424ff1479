#include "experiments/campaign/campaign.h"

#include <stdlib.h>

#include "core/model/options.h"
#include "experiments/store/trace_table.h"
#include "mosched/version.h"

enum { SEED_DIGITS = 12 }; /* 48 bits, which a spreadsheet keeps exactly */

size_t ms_runs_in_case(const ms_experiment *experiment, const ms_case *c) {
    return experiment->schedulers.count * c->goal->repeats;
}

/* The seed comes from the problem, the options and the repeat: not from labels, paths or the rest
 * of the experiment. The key adds all else that can change the result. */
ms_run_ref ms_run_of(const ms_experiment *experiment, const ms_case *c, size_t index) {
    ms_run_ref run = {.c = c,
                      .scheduler = &experiment->schedulers.items[index / c->goal->repeats],
                      .repeat = index % c->goal->repeats};
    ms_digest digest = c->digest;
    ms_options_digest(run.scheduler->options, &digest);
    ms_digest_whole(&digest, c->goal->seed);
    ms_digest_whole(&digest, run.repeat);
    ms_hash hash = ms_digest_hash(&digest);
    hash.hex[SEED_DIGITS] = '\0';
    run.seed = strtoull(hash.hex, NULL, 16);
    ms_digest_string(&digest, mosched_version());
    const mosched_options *options = run.scheduler->options;
    const ms_hash *plugin = ms_plugins_hash_of(&experiment->plugins, options->descriptor);
    const char *others[] = {mosched_options_flag(options, MS_RECLAIM_SLACK) ? MS_RECLAIM_SLACK : "",
                            mosched_options_flag(options, MS_TRACE) ? MS_TRACE : "",
                            plugin ? plugin->hex : "", c->inputs ? c->inputs[index].hex : "",
                            ms_is_stand_in(options->descriptor) ? run.scheduler->choice.label : ""};
    for (size_t i = 0; i < MS_COUNT(others); i++) {
        if (others[i][0]) {
            ms_digest_string(&digest, others[i]);
        }
    }
    for (size_t i = 0; ms_policy_at(options, i); i++) {
        plugin = ms_plugins_hash_of(&experiment->plugins, ms_policy_at(options, i)->descriptor);
        ms_digest_string(&digest, plugin ? plugin->hex : "");
    }
    run.key = ms_key_of(&digest);
    return run;
}

static void add_shell_word(ms_text *out, const char *word) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-";
    const char *quote = strspn(word, safe) == strlen(word) ? "" : "'";
    ms_text quoted = {0};
    for (; *word; word++) {
        ms_text_add_span(&quoted, *word == '\'' ? ms_span_of("'\\''") : (ms_span){word, 1});
    }
    ms_text_add(out, quote);
    ms_text_add_printable(out, ms_text_string(&quoted));
    ms_text_add(out, quote);
    ms_text_free(&quoted);
}

static void say_where(const ms_campaign *campaign, const ms_campaign_tally *tally,
                      const char *earlier, ms_text *summary) {
    const ms_experiment *experiment = campaign->experiment;
    if (tally->reused) {
        ms_text_addf(summary, "%zu of %zu run%s came from this folder's stored results.\n",
                     tally->reused, experiment->run_count, ms_plural(experiment->run_count));
    }
    if (earlier) {
        ms_text_add(summary, "The folder's previous tables and plots are now in ");
        ms_text_add_printable(summary, earlier);
        ms_text_add(summary, ".\n");
    }
    ms_text_add(summary, "Results are in ");
    ms_text_add_printable(summary, campaign->folder);
    ms_text_addf(summary, ": " MS_FRONTS ", " MS_RUNS "%s%s and %s.\n",
                 ms_has_traces(experiment) ? ", " MS_TRACES : "",
                 experiment->markets.count ? ", " MS_PRICES : "",
                 experiment->cases.count == 1 ? MS_PLOT : MS_PLOTS "/");
    if (tally->suggested_id != MS_NONE) {
        ms_text_add(summary, "To print a point's schedule: mosched schedule ");
        add_shell_word(summary, campaign->folder);
        ms_text_addf(summary, " %zu\n", tally->suggested_id);
    }
}

static mosched_status run_in(const ms_campaign *campaign, ms_folder *folder, ms_text *summary,
                             mosched_notes *notes, mosched_error *error) {
    ms_campaign_tally tally = {.suggested_id = MS_NONE};
    const char *earlier = NULL;
    MS_TRY(ms_folder_open(campaign->folder, folder, error));
    MS_TRY(ms_campaign_compute(campaign, folder, &tally, error));
    MS_TRY(ms_campaign_tabulate(campaign->experiment, folder, &tally, summary, notes, error));
    MS_TRY(ms_folder_publish(folder, &earlier, error));
    say_where(campaign, &tally, earlier, summary);
    MS_TRY(ms_text_check(summary, error));
    const size_t unloaded = campaign->experiment->plugins.failures.count;
    if (tally.failed) {
        return MS_FAIL(error, MOSCHED_FAILED, MS_NOWHERE, "%zu of %zu runs failed", tally.failed,
                       campaign->experiment->run_count);
    }
    return unloaded ? MS_FAIL(error, MOSCHED_FAILED, MS_NOWHERE,
                              "every run finished, but %zu plugin%s could not be loaded", unloaded,
                              ms_plural(unloaded))
                    : MOSCHED_OK;
}

mosched_status ms_campaign_run(const ms_campaign *campaign, ms_text *summary, mosched_notes *notes,
                               mosched_error *error) {
    ms_folder folder;
    const mosched_status status = run_in(campaign, &folder, summary, notes, error);
    ms_folder_close(&folder);
    return status;
}
