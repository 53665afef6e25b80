/* Arenas, and the buffers, errors and hashes that everything else is made from. */
#include <errno.h>

#include "base/error.h"
#include "base/hash.h"
#include "unit.h"

static void a_growing_array_keeps_its_items_and_a_zero_after_them(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    size_t *items = NULL, count = 0;
    while (count < 1000) {
        size_t *item = ARENA_PUSH(&arena, items, count);
        *item = count;
        assert_int_equal(items[count], 0);
    }
    for (size_t i = 0; i < count; i++)
        assert_int_equal(items[i], i + 1);
}

static void adopted_memory_outlives_its_first_arena(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    Arena brief = {0};
    const char *text = arena_printf(&brief, "%s %d", "test", 7);
    arena_adopt(&arena, &brief);
    arena_free(&brief);
    assert_string_equal(text, "test 7");
}

static void a_buffer_is_always_a_string(void **state)
{
    (void)state;
    SCOPED_BUFFER(buffer);
    buffer_truncate(&buffer, 0);
    assert_string_equal(buffer_text(&buffer), "");
    buffer_printf(&buffer, "%*d", 1000, 12345);
    assert_int_equal(buffer.size, 1000);
    buffer_keep_end(&buffer, 4);
    assert_string_equal(buffer_text(&buffer), "2345");
    buffer_truncate(&buffer, 2);
    buffer_add_text(&buffer, "!");
    assert_string_equal(buffer_text(&buffer), "23!");
}

static void an_error_gathers_context_and_keeps_its_kind(void **state)
{
    (void)state;
    SCOPED_ERROR(error);
    errno = ENOENT;
    error_set(&error, ERROR_INPUT, "cannot open it: %m");
    error_prefix(&error, "%s", "100%s.c");
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_string_equal(error.message, "100%s.c: cannot open it: No such file or directory");

    error_set(&error, ERROR_INTERRUPTED, "interrupted");
    error_prefix(&error, "a.c");
    assert_string_equal(error.message, "interrupted");
}

static Digest hash_pair(const char *first, const char *second)
{
    Hash hash;
    hash_start(&hash);
    hash_text(&hash, first);
    hash_text(&hash, second);
    return hash_finish(&hash);
}

static void a_hash_tells_where_its_fields_end(void **state)
{
    (void)state;
    assert_string_not_equal(hash_pair("ab", "c").hex, hash_pair("a", "bc").hex);
    assert_string_equal(hash_pair(NULL, "a").hex, hash_pair("", "a").hex);
    /* As `printf abc | b2sum -l 160` prints it. */
    assert_string_equal(hash_of(bytes_of("abc")).hex, "384264f676f39536840523f284921cdc68b6846b");
}

int main(void)
{
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_growing_array_keeps_its_items_and_a_zero_after_them),
        cmocka_unit_test(adopted_memory_outlives_its_first_arena),
        cmocka_unit_test(a_buffer_is_always_a_string),
        cmocka_unit_test(an_error_gathers_context_and_keeps_its_kind),
        cmocka_unit_test(a_hash_tells_where_its_fields_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
