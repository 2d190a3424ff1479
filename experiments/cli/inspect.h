/* What `inspect` shares between graphs and logs. */
#ifndef MS_CLI_INSPECT_H
#define MS_CLI_INSPECT_H

#include "core/text/writer.h"
#include "experiments/cli/cli.h"

mosched_status cli_inspect_log(cli_call *call, const ms_workload *workload, mosched_error *error);
void cli_write_warnings(const mosched_notes *notes, ms_json *json);
/* Prints the file's name, these rows of tab-separated cells, and a count of warnings. Frees them.
 */
void cli_write_inspection(cli_call *call, ms_text *rows);

#endif
