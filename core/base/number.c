#include "core/base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/everyday.h"

enum { LONGEST_NUMBER = 400, LARGEST_EXPONENT = 100000 };

ms_locale ms_locale_enter(void) {
    /* For "C" the C library hands out a shared object, so this does not allocate. */
    ms_locale locale = {.plain = newlocale(LC_ALL_MASK, "C", (locale_t)0)};
    locale.before = uselocale(locale.plain);
    return locale;
}

void ms_locale_leave(ms_locale locale) {
    if (locale.plain) {
        uselocale(locale.before);
        freelocale(locale.plain);
    }
}

static bool digit_at(ms_span text, size_t at) {
    return at < text.length && text.data[at] >= '0' && text.data[at] <= '9';
}

static bool one_of_at(ms_span text, size_t at, const char *characters) {
    while (at < text.length && *characters && *characters != text.data[at]) {
        characters++;
    }
    return at < text.length && *characters;
}

/* Reads "e-12" at `at`, if it is there, and returns where the number ends. */
static size_t scan_exponent(ms_span text, size_t at, int *exponent) {
    size_t end = at + 1 + one_of_at(text, at + 1, "+-");
    if (!one_of_at(text, at, "eE") || !digit_at(text, end)) {
        return at;
    }
    int size = 0;
    for (; digit_at(text, end); end++) {
        size = size < LARGEST_EXPONENT ? 10 * size + (text.data[end] - '0') : size;
    }
    *exponent += text.data[at + 1] == '-' ? -size : size;
    return end;
}

/* With few digits and a small exponent both factors are exact, so one operation rounds correctly.
 * Otherwise the digits go to strtod without a decimal point, which makes the locale irrelevant. */
static double value_of(char digits[LONGEST_NUMBER + 16], size_t count, int shift) {
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (count < MS_COUNT(powers) && (size_t)abs(shift) < MS_COUNT(powers)) {
        uint64_t whole = 0;
        for (size_t i = 0; i < count; i++) {
            whole = 10 * whole + (uint64_t)(digits[i] - '0');
        }
        return shift < 0 ? (double)whole / powers[-shift] : (double)whole * powers[shift];
    }
    (void)snprintf(digits + count, 16, "e%d", shift);
    return strtod(digits, NULL);
}

size_t ms_number_scan(ms_span text, int shift, double *number) {
    char digits[LONGEST_NUMBER + 16];
    size_t count = 0;
    size_t at = one_of_at(text, 0, "+-");
    bool fraction = false;
    for (; count < LONGEST_NUMBER; at++) {
        if (digit_at(text, at)) {
            digits[count++] = text.data[at];
            shift -= fraction;
        } else if (!fraction && one_of_at(text, at, ".")) {
            fraction = true;
        } else if (!count || !one_of_at(text, at, "_") || !digit_at(text, at + 1)) {
            break;
        }
    }
    if (count == 0 || count == LONGEST_NUMBER) {
        return 0;
    }
    at = scan_exponent(text, at, &shift);
    const double size = value_of(digits, count, shift);
    *number = text.data[0] == '-' && size != 0 ? -size : size;
    return at;
}

bool ms_number_parse(ms_span text, double *number) {
    return text.length && ms_number_scan(text, 0, number) == text.length && isfinite(*number);
}

ms_digits ms_exact(double number) {
    ms_digits result = {""};
    if (ms_write_everyday(number, result.text)) {
        return result;
    }
    const ms_locale locale = ms_locale_enter();
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(result.text, sizeof result.text, "%.*g", digits, number);
        if (strtod(result.text, NULL) == number) {
            break;
        }
    }
    ms_locale_leave(locale);
    return result;
}

ms_digits ms_rounded(double number, int digits) {
    ms_digits result;
    const ms_locale locale = ms_locale_enter();
    (void)snprintf(result.text, sizeof result.text, "%.*g", digits, number);
    if (strstr(result.text, "e+") && fabs(number) < 1e9) {
        (void)snprintf(result.text, sizeof result.text, "%.0f", number);
    }
    ms_locale_leave(locale);
    return result;
}
