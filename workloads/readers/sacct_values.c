#include "workloads/readers/sacct_values.h"

#include "core/base/bounds.h"
#include "core/text/calendar.h"
#include "core/text/fields.h"
#include "core/text/words.h"

#define EARLIEST_UNIX_TIME 1e8 /* smaller numbers are counts, or a spreadsheet's days */
#define PER_CORE_FLAG 0x1p31   /* some versions leave this bit in the megabytes */

static bool starts_with_digit(ms_span text) {
    return text.length && text.data[0] >= '0' && text.data[0] <= '9';
}

static ms_span after(ms_span text, size_t length) {
    return (ms_span){text.data + length, text.length - length};
}

/* Fixed-width output ends a word that it cuts short in '+'. */
static bool is_word(ms_span text, const char *word) {
    const bool cut = text.length > 1 && text.data[text.length - 1] == '+';
    return cut ? text.length <= strlen(word) + 1 && memcmp(text.data, word, text.length - 1) == 0
               : ms_span_is_ignoring_case(text, word);
}

static bool is_absent(ms_span text) {
    if (starts_with_digit(text)) {
        return false;
    }
    for (const char *const *word = MS_KEYS("", "Unknown", "None", "UNLIMITED", "Partition_Limit",
                                           "INVALID", "N/A", "NA", "NaN", "NaT", "NULL", "-");
         *word; word++) {
        if (is_word(text, *word)) {
            return true;
        }
    }
    return false;
}

/* sacct prints no "1.200": a spreadsheet did, and may have meant thousands. */
static bool may_be_grouped(ms_span text) {
    const char *point = text.length >= 5 && text.length <= 7 ? memchr(text.data, '.', 4) : NULL;
    return point && point == text.data + text.length - 4 && text.data[0] != '0' &&
           ms_all_numbers(text, false);
}

bool ms_sacct_date(ms_span text, double *seconds) {
    if (is_absent(text) || ms_span_is(text, "0")) {
        *seconds = NAN;
        return true;
    }
    return ms_date_parse(text, seconds) ||
           (ms_number_parse(text, seconds) && *seconds >= EARLIEST_UNIX_TIME &&
            *seconds <= MS_MAX_JOB_SECONDS / 10);
}

bool ms_sacct_duration(ms_span text, double unit, double *seconds) {
    if (is_absent(text)) {
        *seconds = NAN;
        return true;
    }
    if (!ms_clock_parse(text, seconds)) {
        if (!ms_number_parse(text, seconds) || may_be_grouped(text)) {
            return false;
        }
        *seconds *= unit;
    }
    return *seconds >= 0 && *seconds <= MS_MAX_JOB_SECONDS;
}

/* Cuts a number and its K, M, G, T or P off the text. `unit` is that of a number with no letter. */
static double take_amount(ms_span *text, double unit) {
    static const char letters[] = "KMGTP";
    double number = 0;
    const size_t length = starts_with_digit(*text) ? ms_number_scan(*text, 0, &number) : 0;
    *text = after(*text, length);
    const char *letter = text->length && text->data[0] ? strchr(letters, text->data[0]) : NULL;
    *text = after(*text, letter != NULL);
    return length == 0 ? NAN
           : letter    ? ldexp(number, 10 * (int)(letter - letters + 1))
                       : number * unit;
}

bool ms_sacct_count(ms_span text, double *count) {
    const bool absent = is_absent(text);
    const bool in_doubt = may_be_grouped(text);
    *count = round(take_amount(&text, 1));
    return absent || (text.length == 0 && isfinite(*count) && !in_doubt);
}

double ms_sacct_memory(ms_span text, double cores, double nodes) {
    const double flag = PER_CORE_FLAG * MS_MIB;
    const double bytes = take_amount(&text, MS_MIB);
    const double each = bytes >= flag           ? bytes - flag
                        : ms_span_is(text, "c") ? bytes
                        : ms_span_is(text, "n") ? bytes * nodes / cores
                                                : bytes / cores;
    return each > 0 && each < flag ? each : NAN;
}

ms_sacct_state ms_sacct_state_of(ms_span text) {
    static const struct {
        const char *name, *code;
        ms_sacct_state state;
    } states[] = {
        {"COMPLETED", "CD", {MS_SACCT_ENDED, MOSCHED_JOB_COMPLETED}},
        {"FAILED", "F", {MS_SACCT_ENDED, MOSCHED_JOB_FAILED}},
        {"CANCELLED", "CA", {MS_SACCT_ENDED, MOSCHED_JOB_CANCELLED}},
        {"TIMEOUT", "TO", {MS_SACCT_ENDED, MOSCHED_JOB_TIMED_OUT}},
        {"OUT_OF_MEMORY", "OOM", {MS_SACCT_ENDED, MOSCHED_JOB_FAILED}},
        {"NODE_FAIL", "NF", {MS_SACCT_ENDED, MOSCHED_JOB_FAILED}},
        {"BOOT_FAIL", "BF", {MS_SACCT_ENDED, MOSCHED_JOB_FAILED}},
        {"DEADLINE", "DL", {MS_SACCT_ENDED, MOSCHED_JOB_CANCELLED}},
        {"PREEMPTED", "PR", {MS_SACCT_ENDED, MOSCHED_JOB_CANCELLED}},
        {"REVOKED", "RV", {MS_SACCT_ENDED, MOSCHED_JOB_CANCELLED}},
        {"REQUEUED", "RQ", {MS_SACCT_ENDED, MOSCHED_JOB_CANCELLED}},
        {"RESIZING", "RS", {MS_SACCT_ENDED, MOSCHED_JOB_UNKNOWN}},
        {"PENDING", "PD", {MS_SACCT_PENDING, MOSCHED_JOB_UNKNOWN}},
        {"RUNNING", "R", {MS_SACCT_RUNNING, MOSCHED_JOB_UNKNOWN}},
        {"SUSPENDED", "S", {MS_SACCT_RUNNING, MOSCHED_JOB_UNKNOWN}},
    };
    const ms_span word = ms_take_word(&text); /* "CANCELLED by 1234" */
    for (size_t i = 0; i < MS_COUNT(states); i++) {
        if (is_word(word, states[i].name) || ms_span_is(word, states[i].code)) {
            return states[i].state;
        }
    }
    return (ms_sacct_state){MS_SACCT_UNSTATED, MOSCHED_JOB_UNKNOWN};
}

bool ms_sacct_fits(ms_sacct_kind kind, ms_span text) {
    double number = 0;
    switch (kind) {
    case MS_SACCT_TRES:
        return text.length == 0 || memchr(text.data, '=', text.length);
    case MS_SACCT_ID:
        return starts_with_digit(text) && !memchr(text.data, ' ', text.length);
    case MS_SACCT_COUNT:
        return ms_sacct_count(text, &number);
    case MS_SACCT_DATE:
        return ms_sacct_date(text, &number);
    case MS_SACCT_DURATION:
        return ms_sacct_duration(text, 1, &number);
    case MS_SACCT_STATE:
        return ms_sacct_state_of(text).phase != MS_SACCT_UNSTATED;
    default:
        return true;
    }
}

/* Cuts the text off up to its next comma, and returns that. */
static ms_span take_item(ms_span *list) {
    const char *comma = memchr(list->data, ',', list->length);
    const ms_span item = {list->data, comma ? (size_t)(comma - list->data) : list->length};
    *list = after(*list, item.length + (comma != NULL));
    return item;
}

ms_span ms_sacct_resource(ms_span list, const char *key) {
    const size_t length = strlen(key);
    while (list.length) {
        const ms_span item = take_item(&list);
        if (item.length > length && memcmp(item.data, key, length) == 0) {
            return after(item, length);
        }
    }
    return list;
}

/* Takes the number after this mark, if that comes next. */
static void take_marked(ms_span *text, char mark, double *number) {
    if (text->length && text->data[0] == mark) {
        *text = after(*text, 1);
        *text = after(*text, ms_number_scan(*text, 0, number));
    }
}

size_t ms_sacct_array_size(ms_span id) {
    const char *bracket = memchr(id.data, '[', id.length);
    ms_span list = after(id, bracket ? (size_t)(bracket - id.data) + 1 : id.length);
    double size = 0;
    while (list.length) { /* of items such as "9", "9-11", "1-9:2" or "1-99%5]" */
        ms_span item = take_item(&list);
        double first = 0;
        double step = 1;
        item = after(item, ms_number_scan(item, 0, &first));
        double last = first;
        take_marked(&item, '-', &last);
        take_marked(&item, ':', &step);
        size += last >= first && step >= 1 ? floor((last - first) / step) + 1 : 1;
    }
    return size >= 1 && size <= MS_MAX_JOBS ? (size_t)size : 1;
}
