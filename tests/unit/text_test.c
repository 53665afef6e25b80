#include "unit.h"

/* Pieces of valid and invalid characters, controls and a direction override. */
#define AWKWARD "ab \\\n\t\r\x1b\x7f\xea\xb0\x80\xe2\xae\xc2\x9b\xff"

static void controls_and_stray_bytes_are_escaped(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"a\tb\n", "a\tb\n"},
        {"가나", "가나"},
        {"\x1b[2J\r\x7f", "\\x1b[2J\\r\\x7f"},
        {"\xc2\x9b", "\\u009b"},
        {"\xe2\x80\xa8", "\\u2028"},
        {"\xff", "\\xff"},
        {"\xea\xb0", "\\xea\\xb0"},                   /* cut short */
        {"\xc0\xaf", "\\xc0\\xaf"},                   /* overlong */
        {"\xed\xa0\x80", "\\xed\\xa0\\x80"},          /* a surrogate */
        {"\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80"}, /* past U+10FFFF */
    };
    SCOPED_ARENA(arena);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(text_safe(&arena, bytes_of(CASES[i][0])), CASES[i][1]);
    assert_string_equal(text_safe(&arena, (Bytes){"a\0b", 3}), "a\\x00b");
}

static void a_line_is_cut_by_columns(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    assert_string_equal(text_line(&arena, bytes_of("abcdefgh"), 8), "abcdefgh");
    assert_string_equal(text_line(&arena, bytes_of("abcdefghi"), 8), "abcde...");
    assert_string_equal(text_line(&arena, bytes_of("가나다라마"), 8), "가나...");
    assert_string_equal(text_line(&arena, bytes_of("a\n\tb"), 8), "a\\n\\tb");
    assert_int_equal(text_width("a가"), 3);
}

static void head_and_tail_mark_what_they_leave_out(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    Bytes lines = bytes_of("1\n2\n3\n");
    assert_string_equal(text_head(&arena, lines, 2, 80), "1\n2\n...\n");
    assert_string_equal(text_head(&arena, lines, 3, 80), "1\n2\n3\n");
    assert_string_equal(text_tail(&arena, lines, 2, 80), "...\n2\n3\n");
    assert_string_equal(text_tail(&arena, bytes_of("1\n2\n3"), 3, 80), "1\n2\n3\n");
    assert_string_equal(text_tail(&arena, bytes_of(""), 3, 80), "");
}

static void files_that_are_not_text_are_named(void **state)
{
    (void)state;
    assert_null(text_fault(bytes_of("caf\xe9\r\n")));
    assert_null(text_fault(bytes_of("")));
    assert_contains(text_fault(bytes_of("\xff\xfe")), "UTF-16");
    assert_contains(text_fault((Bytes){"a\0", 2}), "binary");
    assert_string_equal(text_without_bom(bytes_of(TEXT_BOM "x")).data, "x");
    assert_true(text_is_blank(bytes_of(" \r\n\t")));
    assert_false(text_is_blank(bytes_of(" x")));
}

static void trimming_takes_only_the_ends(void **state)
{
    (void)state;
    assert_true(bytes_equal(text_trimmed(bytes_of("\r\n a b\t\n")), bytes_of("a b")));
    assert_int_equal(text_trimmed(bytes_of(" \n")).size, 0);
}

static void any_bytes_become_safe_and_stay_so(void **state)
{
    (void)state;
    Random random = {2};
    for (int round = 0; round < 2000; round++) {
        SCOPED_ARENA(arena);
        Bytes bytes = random_text(&random, &arena, AWKWARD, 24);
        const char *safe = text_safe(&arena, bytes);
        assert_true(text_is_utf8(bytes_of(safe)));
        assert_null(strpbrk(safe, "\r\x1b\x7f"));
        assert_string_equal(text_safe(&arena, bytes_of(safe)), safe);

        size_t width = random_below(&random, 20);
        const char *line = text_line(&arena, bytes, width);
        assert_true(text_is_plain(line));
        assert_in_range(text_width(line), 0, width);
    }
}

int main(void)
{
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_and_stray_bytes_are_escaped),
        cmocka_unit_test(a_line_is_cut_by_columns),
        cmocka_unit_test(head_and_tail_mark_what_they_leave_out),
        cmocka_unit_test(files_that_are_not_text_are_named),
        cmocka_unit_test(trimming_takes_only_the_ends),
        cmocka_unit_test(any_bytes_become_safe_and_stay_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
