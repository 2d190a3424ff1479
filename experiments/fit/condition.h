/* A condition on a table's rows, such as "cpu=4,7", "run!=*idle*" or "time>=60". */
#ifndef MS_FIT_CONDITION_H
#define MS_FIT_CONDITION_H

#include "core/text/table.h"

typedef struct ms_condition {
    const char *title;
    size_t column;                   /* for the caller to find */
    bool if_less, if_equal, if_more; /* when it holds */
    const char **values;             /* NULL ends them */
    double bound;                    /* of a comparison; NaN for = and != */
} ms_condition;

mosched_status ms_condition_parse(const char *text, const char *flag, ms_arena *arena,
                                  ms_condition *condition, mosched_error *error);
/* Numbers are compared as the file has them, in its own unit. A missing reading passes no
 * comparison. */
mosched_status ms_condition_test(const ms_condition *condition, const ms_table *table,
                                 const ms_table_row *row, bool *holds, mosched_error *error);

#endif
