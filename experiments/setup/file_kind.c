#include "experiments/setup/file_kind.h"

#include <sys/stat.h>

#include "core/base/bounds.h"
#include "core/text/fields.h"
#include "core/text/input.h"

bool ms_is_regular_file(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISREG(about.st_mode);
}

mosched_status ms_is_experiment(const char *path, bool *answer, mosched_error *error) {
    ms_input *input = NULL;
    *answer = false;
    if (!ms_is_regular_file(path)) {
        return MOSCHED_OK;
    }
    MS_TRY(ms_input_open(path, MS_MAX_WORKLOAD_BYTES, false, &input, error));
    const mosched_status status = ms_document_has_key(
        ms_input_head(input),
        MS_KEYS("workloads", "workload", "schedulers", "scheduler", "platform", "objectives",
                "constraints", "repeats", "plugins", "pricing", "node_types"),
        answer, error);
    ms_input_close(input);
    return status;
}

mosched_status ms_blame_experiment(const char *path, mosched_status status, mosched_error *error) {
    bool is_experiment = false;
    if (status == MOSCHED_BAD_INPUT && ms_is_experiment(path, &is_experiment, NULL) == MOSCHED_OK &&
        is_experiment) {
        return MS_BAD(
            error, ((ms_place){path, 0}),
            "this is an experiment or a platform, but a graph or a job log is needed here");
    }
    return status;
}
