/* Dates as seconds from 1970, with no time zone database: a date with no offset is taken as UTC. */
#ifndef MS_TEXT_CALENDAR_H
#define MS_TEXT_CALENDAR_H

#include "core/base/number.h"

#define MS_SECONDS_PER_DAY 86400.0

/* Takes "2021-07-02", "2021/07/02" or "02.07.2021", then perhaps a time such as "T10:27",
 * " 10:27:56.5" or "T10:27:56+02:00"; and "Fri Jul 02 10:27:56 CEST 2021", ignoring that zone.
 * "07/02/2021" could be either of two days, and is refused. */
bool ms_date_parse(ms_span text, double *seconds);
/* Such as "2021-07-02T10:27:56"; "" outside the years 1 to 9999. */
ms_digits ms_date_text(double seconds);

/* A length of time as Slurm writes it: "D-HH:MM:SS", "D-HH:MM", "D-HH", "HH:MM:SS" or "MM:SS", with
 * any decimals. */
bool ms_clock_parse(ms_span text, double *seconds);

#endif
