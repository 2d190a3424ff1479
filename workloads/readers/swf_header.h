/* The comments of an SWF file that mean something. */
#ifndef MS_READERS_SWF_HEADER_H
#define MS_READERS_SWF_HEADER_H

#include "workloads/swf.h"

/* The numbers of a field stand for names, and in one more table jobs' numbers for their workflows.
 */
enum { MS_SWF_WORKFLOWS = MS_SWF_FIELDS, MS_SWF_TABLES };

/* Zero is an empty header. */
typedef struct ms_swf_header {
    size_t processors, nodes;
    double local_start, unix_start, time_zone;
    bool has_local_start, has_unix_start;
    ms_names numbers[MS_SWF_TABLES];            /* those that stand for a name, by field */
    MS_ARRAY(uint32_t) meanings[MS_SWF_TABLES]; /* for each of those, an index into `names` */
    ms_names names;
} ms_swf_header;

/* Undoes what a spreadsheet does to a comment: it quotes it, adds empty cells, and may put each
 * word in a cell of its own. */
void ms_swf_comment_restore(ms_span comment, ms_text *restored);
/* `comment` is what follows the ';'. One that is not understood is ignored. */
mosched_status ms_swf_header_read(ms_swf_header *header, ms_span comment, mosched_error *error);
/* The name that a field's text stands for, or else that text. */
ms_span ms_swf_header_name(const ms_swf_header *header, ms_swf_field field, ms_span text);
/* Of the job with this text in its first field; empty if it has none. */
ms_span ms_swf_header_workflow(const ms_swf_header *header, ms_span id);
/* Gives the log, with its rows read, its machine and its calendar. */
void ms_swf_header_apply(const ms_swf_header *header, mosched_log *log);
void ms_swf_header_free(ms_swf_header *header);

#endif
