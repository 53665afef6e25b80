/* A quantity that is accepted is within its bounds, and reads back as it is shown. */
#include <inttypes.h>
#include <math.h>

#include "base/units.h"
#include "fuzz.h"

static void fuzz_one(Arena *arena, Bytes input)
{
    const char *text = string_of(arena, input);
    int64_t value, again;
    double number;
    if (units_parse_duration(text, &value)) {
        require(value >= 0 && value <= 86400 * SECOND_NS);
        require(units_parse_duration(units_duration(arena, value), &again));
        require(llabs(again - value) <= value / 20 + 50 * MICROSECOND_NS);
    }
    if (units_parse_size(text, &value)) {
        require(value >= 0 && value <= 1024 * GIB);
        require(units_parse_size(units_size(arena, value), &again));
        require(llabs(again - value) <= value / 100);
    }
    if (units_parse_number(text, &number))
        require(isfinite(number) && number >= 0 && !text[strspn(text, "0123456789.")]);
    if (units_parse_integer(text, 1, INT64_MAX, &value))
        require(string_equal(arena_printf(arena, "%" PRId64, value), text + strspn(text, "0")));
}
