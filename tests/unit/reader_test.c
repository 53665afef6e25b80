#include "base/reader.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "base/strings.h"
#include "unit.h"

enum { CHUNK = 32 * KIB };

static int open_bytes(Bytes bytes)
{
    int fd = memfd_create("test", MFD_CLOEXEC);
    assert_true(fd_write(fd, bytes));
    lseek(fd, 0, SEEK_SET);
    return fd;
}

static const char *read_cleanly(Arena *arena, Bytes bytes)
{
    SCOPED_FD fd = open_bytes(bytes);
    SCOPED_BUFFER(text);
    Reader reader;
    reader_start(&reader, fd);
    for (; reader_peek(&reader) >= 0; reader.next++)
        buffer_add(&text, reader.next, 1);
    return buffer_copy(&text, arena);
}

static void a_file_reads_as_if_saved_cleanly(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"", ""},
        {TEXT_BOM, ""},
        {"1", "1\n"},
        {TEXT_BOM "1\r\n2", "1\n2\n"},
        {"1\r2\r", "1\n2\n"},
        {"\r\r\n\n", "\n\n\n"},
        {"1" TEXT_BOM, "1" TEXT_BOM "\n"},
    };
    SCOPED_ARENA(arena);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(read_cleanly(&arena, bytes_of(CASES[i][0])), CASES[i][1]);
}

static void line_ends_may_straddle_a_chunk(void **state)
{
    (void)state;
    Random random = {4};
    for (int round = 0; round < 100; round++) {
        SCOPED_ARENA(arena);
        const char *end = random_text(&random, &arena, "x\r\n", 6).data;
        const char *raw = arena_printf(&arena, "%*s%s", CHUNK - round % 5, "", end);
        const char *clean =
            string_replace(&arena, string_replace(&arena, raw, "\r\n", "\n"), "\r", "\n");
        if (!string_ends(clean, "\n"))
            clean = arena_printf(&arena, "%s\n", clean);
        assert_true(string_equal(read_cleanly(&arena, bytes_of(raw)), clean));
    }
}

static bool copy(Bytes bytes, int64_t limit, Error *error)
{
    SCOPED_FD from = open_bytes(bytes);
    SCOPED_FD to = open_bytes(bytes_of(""));
    return reader_copy(from, "1.in", to, limit, error);
}

static void copying_refuses_too_much_and_what_is_not_text(void **state)
{
    (void)state;
    SCOPED_ERROR(error);
    assert_true(copy(bytes_of("123\r\n"), 4, &error));
    assert_false(copy(bytes_of("1234\n"), 4, &error));
    assert_string_equal(error.message, "1.in: it is larger than the limit of 4 B");
    assert_false(copy((Bytes){"\xff\xfex\0", 4}, KIB, &error));
    assert_contains(error.message, "1.in: it is UTF-16");
}

static void a_failed_read_is_not_an_empty_file(void **state)
{
    (void)state;
    SCOPED_ERROR(error);
    assert_false(reader_copy(-1, "1.in", -1, KIB, &error));
    assert_contains(error.message, "1.in: cannot read it");
}

static void an_excerpt_is_clean_safe_and_short(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    SCOPED_FD fd = open_bytes(bytes_of(TEXT_BOM "\x1b\r\n2\r\n3"));
    assert_string_equal(reader_excerpt(&arena, fd, 2, 80), "\\x1b\n2\n...\n");
    assert_string_equal(reader_excerpt(&arena, fd, 3, 80), "\\x1b\n2\n3\n");
    assert_string_equal(reader_excerpt_file(&arena, "no such file", 3, 80), "");
}

int main(void)
{
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_reads_as_if_saved_cleanly),
        cmocka_unit_test(line_ends_may_straddle_a_chunk),
        cmocka_unit_test(copying_refuses_too_much_and_what_is_not_text),
        cmocka_unit_test(a_failed_read_is_not_an_empty_file),
        cmocka_unit_test(an_excerpt_is_clean_safe_and_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
