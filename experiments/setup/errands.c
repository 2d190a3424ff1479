#include "experiments/setup/errands.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/base/math.h"

typedef struct ledger {
    mosched_notes **notes; /* by errand */
    atomic_size_t failed;  /* the first errand whose work failed; else their count */
    mosched_error failure;
} ledger;

static void work(const ms_errands *errands, size_t index, ledger *l) {
    mosched_error error = {0};
    error.status = mosched_notes_create(&l->notes[index], &error);
    if (error.status == MOSCHED_OK) {
        error.status = errands->work(errands->context, index, l->notes[index], &error);
    }
    if (error.status != MOSCHED_OK) {
#pragma omp critical(ms_errand_failure)
        if (index < l->failed) {
            l->failed = index;
            l->failure = error;
        }
    }
}

static mosched_status take(const ms_errands *errands, size_t index, mosched_error *error) {
    return errands->take ? errands->take(errands->context, index, error) : MOSCHED_OK;
}

static mosched_status take_all(const ms_errands *errands, const ledger *l, mosched_notes *notes,
                               mosched_error *error) {
    for (size_t i = 0; i < errands->count; i++) {
        for (size_t j = 0; j < mosched_notes_count(l->notes[i]); j++) {
            MS_TRY(ms_note(notes, error, MS_NOWHERE, "%s", mosched_notes_get(l->notes[i], j)));
        }
        MS_TRY(i == l->failed
                   ? MS_FAIL(error, l->failure.status, MS_NOWHERE, "%s", l->failure.message)
                   : take(errands, i, error));
    }
    return MOSCHED_OK;
}

static mosched_status run_side_by_side(const ms_errands *errands, mosched_notes *notes,
                                       mosched_error *error) {
    const size_t count = errands->count;
    /* cppcheck-suppress pointerSize ; it is an array of pointers */
    ledger l = {.notes = calloc(count, sizeof(mosched_notes *)), .failed = count};
    if (!l.notes) {
        return MS_NO_MEMORY(error);
    }
#pragma omp parallel for schedule(dynamic) num_threads((int)ms_min_size(errands->threads, count))
    for (size_t i = 0; i < count; i++) {
        if (i < l.failed) {
            work(errands, i, &l);
        }
    }
    const mosched_status status = take_all(errands, &l, notes, error);
    for (size_t i = 0; i < count; i++) {
        mosched_notes_free(l.notes[i]);
    }
    free(l.notes);
    return status;
}

mosched_status ms_errands_run(const ms_errands *errands, mosched_notes *notes,
                              mosched_error *error) {
    if (errands->threads > 1 && errands->count > 1) {
        return run_side_by_side(errands, notes, error);
    }
    for (size_t i = 0; i < errands->count; i++) {
        MS_TRY(errands->work(errands->context, i, notes, error));
        MS_TRY(take(errands, i, error));
    }
    return MOSCHED_OK;
}
