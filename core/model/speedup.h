/* How a job's runtime changes with its size: Amdahl's law (1967), and Downey's model ("A model for
 * speedup of parallel programs", 1997). Logs record neither, so each job's curve is drawn. */
#ifndef MS_MODEL_SPEEDUP_H
#define MS_MODEL_SPEEDUP_H

#include <math.h>
#include <stdint.h>

#include "core/base/digest.h"

typedef enum ms_speedup_law { MS_DOWNEY, MS_AMDAHL } ms_speedup_law;

enum { MS_MOST_SIZE_RANGE = 1024 };

/* Of all the jobs of a log. */
typedef struct ms_speedup_model {
    ms_speedup_law law;
    double parallelism, variance; /* NaN where each job draws its own */
    size_t shrink, grow;          /* the most, as factors on the logged size */
    size_t seed;
} ms_speedup_model;

#define MS_USUAL_SPEEDUP ((ms_speedup_model){MS_DOWNEY, NAN, NAN, 4, 4, 1})

typedef struct ms_speedup_curve {
    ms_speedup_law law;
    double parallelism; /* the most speedup: Downey's A, or 1 over Amdahl's serial share */
    double variance;    /* Downey's sigma */
    double lot;         /* from 0 to 1: the job is moldable if the option `share` is above this */
} ms_speedup_curve;

/* It goes by the name, so a job has the same curve in any window and on any platform. */
ms_speedup_curve ms_speedup_curve_of(const ms_speedup_model *model, const char *job, size_t width);
double ms_speedup(const ms_speedup_curve *curve, double cores);
/* Adds nothing for the usual model. */
void ms_speedup_digest(const ms_speedup_model *model, ms_digest *digest);

#endif
