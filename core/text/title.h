/* A column's title, and the unit that it gives. */
#ifndef MS_TEXT_TITLE_H
#define MS_TEXT_TITLE_H

#include "core/text/words.h"

/* Of "Run time (in ms) per task": "Run time", "ms" and " per task". */
typedef struct ms_title {
    ms_span name;
    ms_span unit; /* empty without brackets */
    const char *rest;
} ms_title;

/* Brackets are round or square, and may be the full-width ones of East Asian keyboards. */
ms_title ms_title_parts(const char *title);

typedef struct ms_unit_name {
    char text[32];
} ms_unit_name;

/* As quantities spell it: titles also say "Hours", "hrs" or "MIN". */
ms_unit_name ms_time_unit_name(ms_span text);
/* NaN if it is no unit of this dimension. */
double ms_unit_size(ms_unit_name name, ms_dimension dimension);

#endif
