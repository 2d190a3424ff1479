/* Slurm's lists of nodes, such as "gpu[01-03,07],rack[1-2]n[1-4]". */
#ifndef MS_READERS_HOSTLIST_H
#define MS_READERS_HOSTLIST_H

#include "core/base/names.h"

enum { MS_LONGEST_HOST = 255 };

typedef struct ms_host {
    char name[MS_LONGEST_HOST + 1];
} ms_host;

/* Adds the list's nodes to the set, up to a million in all, and gives the first of them; "" if it
 * has none. Where the list is cut short or malformed, that is its end. False if memory ran out. */
bool ms_hostlist_add(ms_span list, ms_names *hosts, ms_host *first);

#endif
