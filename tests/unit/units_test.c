#include "base/units.h"

#include "unit.h"

typedef struct {
    const char *text;
    int64_t value;
} Case;

static void durations_are_read_in_any_unit(void **state)
{
    (void)state;
    static const Case CASES[] = {
        {"2", 2 * SECOND_NS},
        {"1.5 s", 1500 * MILLISECOND_NS},
        {".25S", 250 * MILLISECOND_NS},
        {"500ms", 500 * MILLISECOND_NS},
        {"2 seconds", 2 * SECOND_NS},
        {"1440min", 86400 * SECOND_NS},
        {"1.001s", 1001 * MILLISECOND_NS},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        int64_t ns = 0;
        assert_true(units_parse_duration(CASES[i].text, &ns));
        assert_int_equal(ns, CASES[i].value);
    }
}

static void sizes_are_powers_of_1024(void **state)
{
    (void)state;
    static const Case CASES[] = {
        {"64", 64 * MIB}, {"64KiB", 64 * KIB}, {"128 MB", 128 * MIB},   {"1g", GIB},
        {"10B", 10},      {"0.5m", 512 * KIB}, {"1024GiB", 1024 * GIB},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        int64_t bytes = 0;
        assert_true(units_parse_size(CASES[i].text, &bytes));
        assert_int_equal(bytes, CASES[i].value);
    }
}

static void what_only_strtod_would_take_is_refused(void **state)
{
    (void)state;
    static const char *const TEXTS[] = {"",    ".",   "-1",  "+1",    " 1",  "0x10",
                                        "1e3", "inf", "nan", "1.2.3", "1,5", "1 parsec"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        int64_t value;
        double number;
        assert_false(units_parse_duration(TEXTS[i], &value));
        assert_false(units_parse_size(TEXTS[i], &value));
        assert_false(units_parse_number(TEXTS[i], &number));
        assert_false(units_parse_integer(TEXTS[i], 0, INT64_MAX, &value));
    }
}

static void values_past_their_bounds_are_refused(void **state)
{
    (void)state;
    int64_t value;
    assert_false(units_parse_duration("86401", &value));
    assert_false(units_parse_size("1025GiB", &value));
    assert_false(units_parse_integer("0", 1, 9, &value));
    assert_false(units_parse_integer("10", 1, 9, &value));
    assert_false(units_parse_integer("9223372036854775808", 0, INT64_MAX, &value));
    assert_true(units_parse_integer("9223372036854775807", 0, INT64_MAX, &value));
    assert_int_equal(value, INT64_MAX);
}

static void quantities_are_shown_briefly(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    assert_string_equal(units_duration(&arena, 1800 * MICROSECOND_NS), "1.8 ms");
    assert_string_equal(units_duration(&arena, 250 * MILLISECOND_NS), "250 ms");
    assert_string_equal(units_duration(&arena, 1500 * MILLISECOND_NS), "1.5 s");
    assert_string_equal(units_duration(&arena, 3600 * SECOND_NS), "3600 s");
    assert_string_equal(units_size(&arena, 1023), "1023 B");
    assert_string_equal(units_size(&arena, 1900 * KIB), "1.86 MiB");
    assert_string_equal(units_size(&arena, 2 * GIB), "2 GiB");
}

static void a_shown_size_reads_back_within_a_percent(void **state)
{
    (void)state;
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        SCOPED_ARENA(arena);
        int64_t bytes = random_below(&random, (size_t)1 << random_below(&random, 40)), read;
        assert_true(units_parse_size(units_size(&arena, bytes), &read));
        assert_in_range(read, bytes - bytes / 100, bytes + bytes / 100);
    }
}

int main(void)
{
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(durations_are_read_in_any_unit),
        cmocka_unit_test(sizes_are_powers_of_1024),
        cmocka_unit_test(what_only_strtod_would_take_is_refused),
        cmocka_unit_test(values_past_their_bounds_are_refused),
        cmocka_unit_test(quantities_are_shown_briefly),
        cmocka_unit_test(a_shown_size_reads_back_within_a_percent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
