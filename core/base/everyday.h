/* ms_exact's text for numbers of everyday size, without printf, which would take most of the time
 * of writing a large graph or schedule. */
#ifndef MS_BASE_EVERYDAY_H
#define MS_BASE_EVERYDAY_H

#include <stdbool.h>

/* `text` has room for 24 bytes. It is false for 0, and for a size below 0.001 or from 1e15 on. */
bool ms_write_everyday(double number, char *text);

#endif
