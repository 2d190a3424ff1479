/* The library's version. */
#ifndef MOSCHED_VERSION_H
#define MOSCHED_VERSION_H

#include "mosched/export.h"

#define MOSCHED_VERSION "0.7.1"

MOSCHED_BEGIN

/* The version of the library in use, which may be newer than MOSCHED_VERSION. Static storage. */
MOSCHED_API const char *mosched_version(void);

MOSCHED_END
#endif
