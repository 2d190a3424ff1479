#include "core/text/fields.h"
#include "experiments/cli/cli.h"
#include "experiments/setup/workload_entry.h"
#include "mosched/setup.h"

static mosched_status add_setting(cli_call *call, const char *word, ms_value *entry,
                                  mosched_error *error) {
    const char *equals = strchr(word, '=');
    if (!equals || equals == word) {
        return MS_BAD(error, MS_NOWHERE, "expected KEY=VALUE, such as size=100, not '%.200s'",
                      word);
    }
    const char *key = ms_arena_string(&call->arena, word, (size_t)(equals - word));
    if (key) {
        *entry = ms_value_with(&call->arena, entry, key, ms_value_bare(equals + 1, MS_NOWHERE));
    }
    return MOSCHED_OK;
}

static mosched_status run(cli_call *call, mosched_error *error) {
    ms_value entry = ms_value_map(MS_NOWHERE);
    ms_workload workload;
    const char *platform_name = cli_value(call, "--platform");
    for (size_t i = 1; i < call->operand_count; i++) {
        if (ms_starts_with(call->operands[i], "platform=")) {
            platform_name = strchr(call->operands[i], '=') + 1;
        } else {
            MS_TRY(add_setting(call, call->operands[i], &entry, error));
        }
    }
    if (cli_value(call, "--seed")) {
        entry = ms_value_with(&call->arena, &entry, "seed",
                              ms_value_bare(cli_value(call, "--seed"), MS_NOWHERE));
    }
    entry = ms_value_with(&call->arena, &entry, "generate",
                          ms_value_bare(call->operands[0], MS_NOWHERE));
    mosched_platform *platform = NULL;
    MS_TRY(call->arena.failed ? MS_NO_MEMORY(error) : MOSCHED_OK);
    if (platform_name) {
        MS_TRY(mosched_platform_load(call->registry, platform_name, call->notes, &platform, error));
    }
    const mosched_status status =
        ms_workload_from_entry(call->registry, &entry, platform, call->notes, &workload, error);
    mosched_platform_free(platform);
    return status == MOSCHED_OK ? cli_write_workload(call, &workload, error) : status;
}

static const cli_flag FLAGS[] = {
    {"--seed", "N", "the same as seed=N", NULL},
    {"--platform", "P", "a platform file or a built-in's name, to make the graph for", NULL},
    {0},
};

const cli_command cli_generate = {
    .name = "generate",
    .operands = {"KIND"},
    .more = "[KEY=VALUE...]",
    .summary = "write a generated task graph or job log",
    .details = "'mosched list' shows the kinds and their keys. Without --out, the result goes to "
               "standard\n"
               "output. Example: mosched generate random size=500 ccr=2 seed=7 --out random.json",
    .flags = {cli_writing_flags, FLAGS},
    .run = run,
};
