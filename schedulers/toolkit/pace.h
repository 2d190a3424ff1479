/* Refusing a problem that would take too long, for the schedulers whose time grows faster than the
 * graph. Their work is counted and never timed, so the answer is the same on every machine. A unit
 * is about a nanosecond of one core. */
#ifndef MS_TOOLKIT_PACE_H
#define MS_TOOLKIT_PACE_H

#include "mosched/scheduler.h"

#define MS_MOST_BYTES 4e9 /* of a scheduler's own tables */

/* Such a scheduler must have this option, which lifts the limit. A preset is a part of each run's
 * seed, so giving a scheduler one, or taking it away, changes its results. */
#define MS_PATIENT_FIELDS                                                                          \
    "patient", "go on even if the problem is so large that it takes many minutes, or hours",       \
        MOSCHED_OPTION_FLAG
#define MS_PATIENT_OPTION                                                                          \
    { MS_PATIENT_FIELDS, .preset = "false" }
#define MS_PATIENT_WITHOUT_PRESET                                                                  \
    { MS_PATIENT_FIELDS, .preset = NULL }
extern const mosched_option MS_PATIENT;

typedef struct ms_pace {
    mosched_run *run;
    const char *cause;  /* why it is slow */
    const char *advice; /* what to do instead */
    bool is_vague;      /* the foreseen work is too unsure to quote */
    double work;        /* so far; the scheduler adds to it */
    double work_at_look;
    size_t done_at_look;
} ms_pace;

/* For work that is known beforehand. */
mosched_status ms_pace_afford(const ms_pace *pace, double work, mosched_error *error);
/* Now and then foresees the whole work, from that of the latest tasks. `done` never falls. */
mosched_status ms_pace_keep(ms_pace *pace, size_t done, mosched_error *error);

#endif
