#include "base/strings.h"

#include "unit.h"

static Strings words_of(Arena *arena, const char *text)
{
    Strings words;
    assert_true(strings_split(arena, text, &words));
    return words;
}

static void quotes_keep_a_word_together(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    Strings words = words_of(&arena, " gcc\t-D'a b' \"it's\" '' ");
    assert_string_equal(strings_join(&arena, words, "|"), "gcc|-Da b|it's|");
    assert_null(words.items[words.count]);
    assert_int_equal(words_of(&arena, "  ").count, 0);
    assert_false(strings_split(&arena, "a 'b", &words));
}

static void numbers_in_names_sort_by_value(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    Strings names = words_of(&arena, "b 10 a10 2 a2 09 100000000000000000000 a 9");
    strings_sort(names);
    assert_string_equal(strings_join(&arena, names, " "),
                        "2 09 9 10 100000000000000000000 a a2 a10 b");
}

static void natural_order_is_a_total_order(void **state)
{
    (void)state;
    Random random = {3};
    SCOPED_ARENA(arena);
    Strings names = {0};
    for (int i = 0; i < 300; i++)
        strings_add(&arena, &names, random_text(&random, &arena, "0019a.\xea", 5).data);
    strings_sort(names);
    for (size_t i = 0; i < names.count; i++) {
        for (size_t j = i + 1; j < names.count; j++) {
            bool differ = !string_equal(names.items[i], names.items[j]);
            assert_int_equal(string_natural_order(names.items[i], names.items[j]) < 0, differ);
            assert_int_equal(string_natural_order(names.items[j], names.items[i]) > 0, differ);
        }
    }
}

static void only_a_near_name_is_suggested(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    Strings names = words_of(&arena, "submit history boj-13549 boj-6593");
    assert_string_equal(strings_suggest(&arena, names, "sumbit"), "; did you mean 'submit'?");
    assert_contains(strings_suggest(&arena, names, "HISTORY"), "'history'");
    assert_contains(strings_suggest(&arena, names, "6593"), "'boj-6593'");
    assert_string_equal(strings_suggest(&arena, names, "elephant"), "");
    assert_string_equal(strings_suggest(&arena, names, ""), "");
}

static void replacing_does_not_rescan_what_it_wrote(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    assert_string_equal(string_replace(&arena, "{x}-{x}", "{x}", "{x}{x}"), "{x}{x}-{x}{x}");
    assert_string_equal(string_replace(&arena, "abc", "", "x"), "abc");
}

static void only_endings_ignore_letter_case(void **state)
{
    (void)state;
    assert_true(string_ends("Solution.CPP", ".cpp"));
    assert_false(string_ends("c", ".c"));
    assert_true(string_starts("secret/1", "secret/"));
    assert_false(string_starts("Secret/1", "secret/"));
}

int main(void)
{
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quotes_keep_a_word_together),
        cmocka_unit_test(numbers_in_names_sort_by_value),
        cmocka_unit_test(natural_order_is_a_total_order),
        cmocka_unit_test(only_a_near_name_is_suggested),
        cmocka_unit_test(replacing_does_not_rescan_what_it_wrote),
        cmocka_unit_test(only_endings_ignore_letter_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
