/* What the three optimizers share: rounds of matches that fill an elite. A round's matches run in
 * parallel on the elite as it stood, each from its own random stream, and their results join it in
 * a fixed order. So the number of threads changes nothing. */
#ifndef MS_OPTIMIZERS_CONTEST_H
#define MS_OPTIMIZERS_CONTEST_H

#include "schedulers/search/elite.h"
#include "schedulers/search/operators.h"
#include "schedulers/toolkit/listing.h"

enum { MS_MATCHES = 16, MS_MOST_RESULTS = 4 };

/* One thread's. */
typedef struct ms_court {
    ms_arena arena;
    size_t number;
    ms_listing listing;
    mosched_evaluator *evaluator;
    ms_volume_meter meter;
    ms_breeder breeder;
} ms_court;

typedef struct ms_match {
    const struct ms_contest *contest;
    ms_court *court;
    uint64_t number; /* among all of the contest's matches */
    mosched_random random;
    size_t left; /* evaluations, at least 1 at first */
    ms_individual trial;
    bool supersedes; /* the last trial replaces any member with the same score */
    /* The trials that add most to the elite. */
    ms_individual results[MS_MOST_RESULTS];
    double gains[MS_MOST_RESULTS];
} ms_match;

typedef struct ms_contest {
    ms_arena arena;
    mosched_run *run;
    ms_setting setting;
    ms_elite elite;
    ms_court courts[MS_MATCHES];
    size_t threads;
    ms_match matches[MS_MATCHES];
    uint64_t played;
    double closing_seconds; /* that the optimizer needs after its last round */
} ms_contest;

/* Here an individual's genes hold a certificate, and then the optimizer's own notes. */
static inline mosched_certificate *ms_certificate_of(const ms_individual *individual) {
    return (mosched_certificate *)(void *)individual->genes;
}

static inline void *ms_notes_of(const ms_individual *individual) {
    return ms_certificate_of(individual) + 1;
}

/* Scores HEFT's schedule and the sparing ones, and starts the elite with them; their notes are
 * zero. It holds `per_point` members for each of the run's points. Close it even after a failure.
 */
mosched_status ms_contest_open(ms_contest *contest, mosched_run *run, size_t note_bytes,
                               size_t per_point, mosched_error *error);
void ms_contest_close(ms_contest *contest);
/* After allocating from its arenas. */
mosched_status ms_contest_check_memory(const ms_contest *contest, mosched_error *error);

/* It runs on several threads at once. */
typedef void (*ms_play)(void *context, ms_match *match);

/* Plays a round of matches, with at most `each` evaluations for one and `most` for all. */
mosched_status ms_contest_play(ms_contest *contest, ms_play play, void *context, size_t each,
                               uint64_t most, mosched_error *error);
/* The run's evaluations; 0 once its time is up. */
uint64_t ms_contest_left(const ms_contest *contest);

/* With their certificates. */
mosched_status ms_contest_propose(const ms_contest *contest, const ms_individual *individual,
                                  mosched_error *error);
mosched_status ms_contest_propose_elite(const ms_contest *contest, mosched_error *error);

/* False once the match's evaluations or the run's time are used up. */
bool ms_match_goes_on(const ms_match *match);
/* Scores the trial's plan. */
void ms_match_score(ms_match *match);
/* Offers the scored trial to the elite. */
void ms_match_submit(ms_match *match);
/* A member of the elite, which must have one. Its ends decide its reach, and so come up more often.
 */
const ms_individual *ms_match_pick(ms_match *match);

#endif
