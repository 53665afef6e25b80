/* What is kept of a run's output: the capture, and the exchange with an interactor. */
#include "check/capture.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "base/strings.h"
#include "base/units.h"
#include "check/exchange.h"
#include "unit.h"

static int open_bytes(Bytes bytes)
{
    int fd = memfd_create("test", MFD_CLOEXEC);
    assert_true(fd_write(fd, bytes));
    return fd;
}

static void the_spool_ends_up_with_the_output_however_it_came(void **state)
{
    (void)state;
    Random random = {7};
    SCOPED_FD spool = open_bytes(bytes_of("left from an earlier test"));
    for (int round = 0; round < 2000; round++) {
        SCOPED_ARENA(arena);
        Bytes answer = random_text(&random, &arena, "aaaaaaab", 8);
        Bytes output = random_text(&random, &arena, "aaaaaaab", 8);
        SCOPED_FD expected = open_bytes(answer);
        Capture capture = capture_start(expected, spool);
        for (size_t at = 0, size; at < output.size; at += size) {
            size = 1 + random_below(&random, output.size - at);
            capture_add(&capture, (Bytes){output.data + at, size});
        }
        assert_int_equal(capture_is_identical(&capture), string_equal(answer.data, output.data));
        assert_true(capture_complete(&capture, NULL));
        char kept[64] = {0};
        assert_int_equal(pread(spool, kept, sizeof kept - 1, 0), output.size);
        assert_string_equal(kept, output.data);
    }
}

static void right_output_is_never_stored_and_a_failed_write_is_told(void **state)
{
    (void)state;
    SCOPED_FD answer = open_bytes(bytes_of("12\n"));
    Capture capture = capture_start(answer, -1);
    capture_add(&capture, bytes_of("12\n"));
    assert_true(capture_is_identical(&capture));
    assert_int_equal(capture.failure, 0);
    capture_add(&capture, bytes_of("3"));
    SCOPED_ERROR(error);
    assert_false(capture_complete(&capture, &error));
    assert_contains(error.message, "cannot store");
}

static void an_exchange_marks_each_line_with_its_speaker(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    SCOPED(exchange_free) Exchange exchange = {0};
    assert_string_equal(exchange_text(&exchange, &arena), "");
    exchange_add(&exchange, SPEAKER_INTERACTOR, bytes_of("10\n\n"));
    exchange_add(&exchange, SPEAKER_SOLUTION, bytes_of("? "));
    exchange_add(&exchange, SPEAKER_SOLUTION, bytes_of("5\n\x1b"));
    exchange_add(&exchange, SPEAKER_INTERACTOR, bytes_of("no"));
    assert_string_equal(exchange_text(&exchange, &arena), "< 10\n< \n> ? 5\n> \\x1b\n< no\n");
}

static void an_exchange_keeps_only_its_end(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    SCOPED(exchange_free) Exchange exchange = {0};
    Bytes long_line = bytes_of(arena_printf(&arena, "%09000d\n", 0));
    for (int i = 0; i < 1000; i++) {
        exchange_add(&exchange, (Speaker)(i % 2), long_line);
        assert_true(exchange.lines.size < 32 * KIB);
    }
    exchange_add(&exchange, SPEAKER_SOLUTION, bytes_of("last\n"));
    const char *text = exchange_text(&exchange, &arena);
    assert_true(string_starts(text, "...\n< 000"));
    assert_true(string_ends(text, "...\n> last\n"));
}

int main(void)
{
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_spool_ends_up_with_the_output_however_it_came),
        cmocka_unit_test(right_output_is_never_stored_and_a_failed_write_is_told),
        cmocka_unit_test(an_exchange_marks_each_line_with_its_speaker),
        cmocka_unit_test(an_exchange_keeps_only_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
