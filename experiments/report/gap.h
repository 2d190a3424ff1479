/* A case's proven bounds, and how far its findings are from them. */
#ifndef MS_REPORT_GAP_H
#define MS_REPORT_GAP_H

#include "experiments/report/findings.h"

/* The caller frees the bound. */
mosched_status ms_case_bound(const ms_case *c, mosched_bound_depth depth, mosched_bound **bound,
                             mosched_error *error);

/* The bounds alone, with HEFT's schedule for scale. */
void ms_bound_write(const ms_case *c, const mosched_bound *bound, ms_text *out);
/* For the summary: the front's gap or, if there is no front, whether there could be one. */
void ms_gap_write(const ms_findings *findings, ms_text *out);

#endif
