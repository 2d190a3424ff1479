#include <stdio.h>

#include "core/base/quantity.h"
#include "tests/support/check.h"

static mosched_status parse(const char *text, ms_quantity quantity, double *number) {
    return ms_quantity_parse(text, quantity, "x", (ms_place){"f", 3}, number, &error);
}

TEST(units_convert_exactly) {
    static const struct {
        const char *text;
        ms_dimension dimension;
        double value;
    } cases[] = {
        {"1e6", MS_WHOLE, 1e6},
        {"100_000", MS_WHOLE, 1e5},
        {".5", MS_PLAIN, 0.5},
        {"+2.", MS_PLAIN, 2},
        {"99.9%", MS_PLAIN, 0.999},
        {"2 h", MS_SECONDS, 7200},
        {"90min", MS_SECONDS, 5400},
        {"3 hours", MS_SECONDS, 10800},
        {"0.1 ms", MS_SECONDS, 0.0001},
        {"5 kWh", MS_JOULES, 1.8e7},
        {"2100 MHz", MS_GIGAHERTZ, 2.1},
        {"10 Gbit/s", MS_BYTES_PER_SECOND, 1.25e9},
        {"1Gbps", MS_BYTES_PER_SECOND, 1.25e8},
        {"2 MiB/s", MS_BYTES_PER_SECOND, 2097152},
        {"1.5 GB", MS_BYTES, 1.5e9},
        {"85 °C", MS_CELSIUS, 85},
        {"273.15 K", MS_CELSIUS, 0},
        {"0.7eV", MS_ELECTRONVOLTS, 0.7},
        {"-20 /MWh", MS_MONEY_PER_KWH, -0.02},
    };
    for (size_t i = 0; i < MS_COUNT(cases); i++) {
        double number = NAN;
        OK(parse(cases[i].text, MS_ANY(cases[i].dimension), &number));
        SAME(number, cases[i].value);
    }
}

TEST(what_is_no_quantity_is_refused) {
    double number = 0;
    REFUSED(parse("nan", MS_ANY(MS_PLAIN), &number), "f:3: x must be a finite number");
    REFUSED(parse(".inf", MS_ANY(MS_PLAIN), &number), "finite");
    REFUSED(parse("1e999", MS_ANY(MS_PLAIN), &number), "finite");
    REFUSED(parse("", MS_ANY(MS_PLAIN), &number), "finite");
    REFUSED(parse("0x10", MS_ANY(MS_PLAIN), &number), "plain number");
    REFUSED(parse("1,5", MS_ANY(MS_SECONDS), &number), "decimal point");
    REFUSED(parse("5 kW", MS_ANY(MS_JOULES), &number),
            "the unit 'kW'; it can have J, mJ, kJ, MJ, GJ, Wh, kWh, MWh");
    REFUSED(parse("5 GB", MS_ANY(MS_BYTES_PER_SECOND), &number), "Gbit/s");
    REFUSED(parse("-1", MS_NOT_NEGATIVE(MS_SECONDS), &number), "negative");
    REFUSED(parse("0", MS_POSITIVE(MS_PLAIN), &number), "above 0");
    REFUSED(parse("2.5", MS_ANY(MS_WHOLE), &number), "whole");
    SAME(number, 0);
}

TEST(written_numbers_read_back_exactly) {
    mosched_random random = mosched_random_seeded(3, 3);
    for (int i = 0; i < 50000; i++) {
        const double number = ldexp(mosched_random_unit(&random) - 0.5,
                                    (int)mosched_random_below(&random, 2090) - 1070);
        double read = NAN;
        assert_true(ms_number_parse(ms_span_of(ms_exact(number).text), &read));
        SAME(read, number);
    }
    for (int i = 0; i < 50000; i++) { /* short ones take a quicker way */
        const ms_digits text =
            ms_rounded(ldexp(mosched_random_unit(&random), i % 90 - 45), 1 + i % 15);
        double read = NAN;
        assert_true(ms_number_parse(ms_span_of(text.text), &read));
        SAME(read, strtod(text.text, NULL));
    }
    assert_string_equal(ms_exact(0.1).text, "0.1");
    assert_string_equal(ms_exact(100000).text, "100000");
}

static void expect_text_of_printf(double number) {
    char text[32];
    for (int digits = 15; digits == 15 || strtod(text, NULL) != number; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, number);
    }
    assert_string_equal(ms_exact(number).text, text);
}

static void expect_neighbours_too(double number) {
    expect_text_of_printf(number);
    expect_text_of_printf(nextafter(number, 0));
    expect_text_of_printf(-nextafter(number, INFINITY));
}

TEST(everyday_numbers_are_written_as_printf_does) {
    mosched_random random = mosched_random_seeded(4, 4);
    for (int power = -20; power < 60; power++) {
        expect_neighbours_too(ldexp(1, power));
        expect_neighbours_too(pow(10, power % 17));
    }
    for (int i = 0; i < 10000; i++) {
        const double number = ldexp(mosched_random_unit(&random), i % 67 - 12);
        expect_text_of_printf(number);
        expect_neighbours_too(strtod(ms_rounded(number, 1 + i % 17).text, NULL));
        /* A short binary fraction ends in a 5, so its rounding is a tie. */
        expect_text_of_printf(ldexp(floor(ldexp(number, i % 23)), -(i % 23)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_convert_exactly),
        cmocka_unit_test(what_is_no_quantity_is_refused),
        cmocka_unit_test(written_numbers_read_back_exactly),
        cmocka_unit_test(everyday_numbers_are_written_as_printf_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
