/* The unit that a column's title gives. */
#ifndef MS_TEXT_UNIT_NAME_H
#define MS_TEXT_UNIT_NAME_H

#include "core/text/words.h"

typedef struct ms_unit_name {
    char text[32];
} ms_unit_name;

/* As quantities spell it: titles also say "Hours", "hrs" or "MIN". */
ms_unit_name ms_time_unit_name(ms_span text);
/* NaN if it is no unit of this dimension. */
double ms_unit_size(ms_unit_name name, ms_dimension dimension);

#endif
