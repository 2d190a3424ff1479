#include "workloads/readers/hostlist.h"

enum { MOST_HOSTS = 1 << 20, MOST_IN_A_LIST = 1 << 16, MOST_DIGITS = 9 };

typedef struct expansion {
    ms_names *hosts;
    ms_host *first;
    char name[MS_LONGEST_HOST + 1];
    size_t count;
    bool failed;
} expansion;

/* Returns how many digits it took. */
static size_t take_number(const char **at, const char *end, uint32_t *number) {
    size_t digits = 0;
    for (*number = 0; *at < end && **at >= '0' && **at <= '9' && digits < MOST_DIGITS; digits++) {
        *number = 10 * *number + (uint32_t)(*(*at)++ - '0');
    }
    return digits;
}

/* With leading zeros up to `width`. Returns the name's new length. */
static size_t put_number(char *name, size_t length, uint32_t number, size_t width) {
    size_t digits = 1;
    for (uint32_t rest = number / 10; rest; rest /= 10) {
        digits++;
    }
    digits = digits > width ? digits : width;
    for (size_t i = digits; i; i--, number /= 10) {
        name[length + i - 1] = (char)('0' + number % 10);
    }
    return length + digits;
}

static bool add_host(expansion *e, size_t length) {
    if (e->count++ == 0) {
        memcpy(e->first->name, e->name, length);
        e->first->name[length] = '\0';
    }
    e->failed = ms_names_count(e->hosts) < MOST_HOSTS &&
                ms_names_add(e->hosts, (ms_span){e->name, length}) == MS_NONE;
    return !e->failed && e->count < MOST_IN_A_LIST;
}

/* Adds the names that begin with `length` bytes of `name`, and go on as the pattern says. False
 * ends the list. */
static bool expand(expansion *e, size_t length, const char *at, const char *end) {
    for (; at < end && *at != '['; at++) {
        if (length == MS_LONGEST_HOST || *at == '+' || *at == ' ' || *at == '(') {
            return false;
        }
        e->name[length++] = *at;
    }
    if (at == end) {
        return length && add_host(e, length);
    }
    if (length > MS_LONGEST_HOST - MOST_DIGITS) {
        return false;
    }
    const char *close = memchr(at, ']', (size_t)(end - at));
    const char *rest = close ? close + 1 : end;
    do {
        uint32_t low = 0;
        at++;
        const size_t width = take_number(&at, end, &low);
        uint32_t high = low;
        if (width == 0 || at == end || *at == '+') {
            return false;
        }
        if (*at == '-') {
            at++;
            take_number(&at, end, &high);
        }
        do {
            if (!expand(e, put_number(e->name, length, low, width), rest, end)) {
                return false;
            }
        } while (low++ < high);
    } while (at < end && *at == ',');
    return true;
}

bool ms_hostlist_add(ms_span list, ms_names *hosts, ms_host *first) {
    expansion e = {.hosts = hosts, .first = first};
    size_t start = 0;
    bool inside = false;
    first->name[0] = '\0';
    for (size_t at = 0; at <= list.length; at++) {
        if (at < list.length && (list.data[at] != ',' || inside)) {
            inside = list.data[at] == '[' || (inside && list.data[at] != ']');
        } else if (expand(&e, 0, list.data + start, list.data + at)) {
            start = at + 1;
        } else {
            break;
        }
    }
    return !e.failed;
}
