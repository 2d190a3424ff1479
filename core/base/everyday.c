/* A double is a whole number over a power of two. Times a power of ten that still fits in 128 bits,
 * so both the rounding and the test that the digits read back are exact. */
#include "core/base/everyday.h"

#include <float.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 wide;

#define LEAST_OF_15 UINT64_C(100000000000000) /* digits */
#define LEAST_OF_17 (100 * LEAST_OF_15)

/* digits / 10^places */
typedef struct decimal {
    uint64_t digits;
    size_t places;
} decimal;

/* The shortest of 15, 16 and 17 digits that is nearer to the number than to any other double. */
static decimal shortest(double number) {
    int exponent = 0;
    const uint64_t whole = (uint64_t)(frexp(number, &exponent) * 0x1p53);
    const unsigned shift = (unsigned)(DBL_MANT_DIG - exponent);
    const wide one = (wide)1 << shift;
    uint64_t scale = 1;
    for (size_t places = 0;; places++, scale *= 10) {
        const wide scaled = (wide)whole * scale;
        const uint64_t below = (uint64_t)(scaled >> shift);
        const wide rest = scaled & (one - 1);
        const bool up = 2 * rest > one || (2 * rest == one && below % 2);
        /* Doubles are `scale` apart here, but half of that just below a power of two. */
        const wide doubled_error = up ? 2 * (one - rest) : rest * (whole == 1ULL << 52U ? 4 : 2);
        if (rest == 0 || below >= LEAST_OF_17 || (below >= LEAST_OF_15 && doubled_error < scale)) {
            return (decimal){below + up, places};
        }
    }
}

bool ms_write_everyday(double number, char *text) {
    if (!(fabs(number) >= 1e-3 && fabs(number) < 1e15)) {
        return false;
    }
    decimal d = shortest(fabs(number));
    for (; d.places && d.digits % 10 == 0; d.places--) {
        d.digits /= 10;
    }
    char backward[24];
    size_t count = 0;
    for (; d.digits || count <= d.places; d.digits /= 10) {
        backward[count++] = (char)('0' + d.digits % 10);
    }
    *text = '-';
    text += number < 0;
    while (count) {
        *text = '.';
        text += count == d.places;
        *text++ = backward[--count];
    }
    *text = '\0';
    return true;
}
#else
bool ms_write_everyday(double number, char *text) {
    (void)number;
    (void)text;
    return false;
}
#endif
