#include "core/text/calendar.h"

#include <time.h>

#include "core/text/words.h"

typedef struct date {
    int year, month, day;
    double time; /* of the day, less any offset */
} date;

static bool take_char(ms_span *text, char wanted) {
    const bool found = text->length && text->data[0] == wanted;
    *text = (ms_span){text->data + found, text->length - found};
    return found;
}

/* Returns how many digits it took, which is at most 9. */
static size_t take_digits(ms_span *text, int *number) {
    size_t count = 0;
    *number = 0;
    while (count < text->length && count < 9 && text->data[count] >= '0' &&
           text->data[count] <= '9') {
        *number = 10 * *number + (text->data[count++] - '0');
    }
    *text = (ms_span){text->data + count, text->length - count};
    return count;
}

static double take_decimals(ms_span *text) {
    int digits = 0;
    double scale = 1;
    if (take_char(text, '.') || take_char(text, ',')) {
        for (size_t count = take_digits(text, &digits); count; count--) {
            scale *= 10;
        }
    }
    return digits / scale;
}

/* Up to three numbers between colons; returns how many. */
static size_t take_parts(ms_span *text, int parts[3]) {
    size_t count = 0;
    do {
        if (!take_digits(text, &parts[count++])) {
            return 0;
        }
    } while (count < 3 && take_char(text, ':'));
    return count;
}

bool ms_clock_parse(ms_span text, double *seconds) {
    ms_span after_days = text;
    int days = 0;
    int parts[3] = {0};
    const bool has_days = take_digits(&after_days, &days) && take_char(&after_days, '-');
    text = has_days ? after_days : text;
    const size_t count = take_parts(&text, parts);
    const bool has_hours = has_days || count == 3;
    *seconds =
        has_hours ? parts[0] * 3600.0 + parts[1] * 60.0 + parts[2] : parts[0] * 60.0 + parts[1];
    *seconds += has_days ? days * MS_SECONDS_PER_DAY : 0;
    *seconds += take_decimals(&text);
    return count + has_days >= 2 && text.length == 0 && parts[1] < 60 && parts[2] < 60;
}

static bool take_time(ms_span *text, double *time) {
    int parts[3] = {0};
    const size_t count = take_parts(text, parts);
    *time = parts[0] * 3600.0 + parts[1] * 60.0 + parts[2] + take_decimals(text);
    return count >= 2 && parts[0] <= 24 && parts[1] < 60 && parts[2] <= 60;
}

/* All that may follow a time: nothing, a half of the day, or a zone. */
static bool read_suffix(ms_span text, double *time) {
    const double noon = MS_SECONDS_PER_DAY / 2;
    text = ms_trimmed(text);
    const bool afternoon = ms_span_is_ignoring_case(text, "pm");
    if (afternoon || ms_span_is_ignoring_case(text, "am")) {
        *time = fmod(*time, noon) + (afternoon ? noon : 0);
        return true;
    }
    const bool east = take_char(&text, '+');
    if (!east && !take_char(&text, '-')) {
        return text.length == 0 || ms_span_is(text, "Z") || ms_span_is(text, "UTC");
    }
    int hours = 0;
    int minutes = 0;
    const size_t digits = take_digits(&text, &hours);
    if (digits == 4) {
        minutes = hours % 100;
        hours /= 100;
    } else if (take_char(&text, ':')) {
        take_digits(&text, &minutes);
    }
    *time += (east ? -60.0 : 60.0) * (60.0 * hours + minutes);
    return digits && hours < 24 && minutes < 60 && text.length == 0;
}

static bool read_numeric(ms_span text, date *d) {
    int first = 0;
    int last = 0;
    const bool year_first = take_digits(&text, &first) == 4;
    if (text.length == 0) {
        return false;
    }
    const char mark = text.data[0];
    if (!(mark == '.' || (year_first && (mark == '-' || mark == '/'))) || !take_char(&text, mark) ||
        !take_digits(&text, &d->month) || !take_char(&text, mark) ||
        take_digits(&text, &last) < (year_first ? 1U : 4U)) {
        return false;
    }
    d->year = year_first ? first : last;
    d->day = year_first ? last : first;
    return text.length == 0 ||
           ((take_char(&text, 'T') || take_char(&text, ' ') || take_char(&text, '-')) &&
            take_time(&text, &d->time) && read_suffix(text, &d->time));
}

static bool read_worded(ms_span text, date *d) {
    static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    ms_take_word(&text);
    const ms_span month = ms_take_word(&text);
    ms_span day = ms_take_word(&text);
    ms_span time = ms_take_word(&text);
    ms_span year = ms_take_word(&text);
    if (ms_count_words(text) == 1) {
        year = ms_take_word(&text);
    }
    d->month = 0;
    for (int i = 0; i < (int)MS_COUNT(months); i++) {
        d->month = ms_span_is(month, months[i]) ? i + 1 : d->month;
    }
    return take_digits(&day, &d->day) && take_time(&time, &d->time) &&
           take_digits(&year, &d->year) == 4 && day.length + time.length + year.length == 0;
}

/* Years begin in March here, which puts the leap day last. `month` may be 13. */
static int days_before(int year, int month) {
    const int years = year - (month <= 2);
    const int months = (month + 9) % 12;
    const int days_to_1970 = 719468;
    return 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 -
           days_to_1970;
}

bool ms_date_parse(ms_span text, double *seconds) {
    date d = {0};
    if ((!read_numeric(text, &d) && !read_worded(text, &d)) || d.year < 1 || d.year > 9999 ||
        d.month < 1 || d.month > 12 || d.day < 1) {
        return false;
    }
    const int day = days_before(d.year, d.month) + d.day - 1;
    *seconds = day * MS_SECONDS_PER_DAY + d.time;
    return day < days_before(d.year, d.month + 1);
}

ms_digits ms_date_text(double seconds) {
    ms_digits result = {""};
    struct tm parts;
    if (seconds >= days_before(1, 1) * MS_SECONDS_PER_DAY &&
        seconds < days_before(10000, 1) * MS_SECONDS_PER_DAY) {
        const time_t whole = (time_t)floor(seconds);
        if (gmtime_r(&whole, &parts)) {
            (void)strftime(result.text, sizeof result.text, "%Y-%m-%dT%H:%M:%S", &parts);
        }
    }
    return result;
}
