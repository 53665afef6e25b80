#include "base/path.h"

#include <stdlib.h>

#include "unit.h"

static void names_are_joined_and_taken_apart(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    assert_string_equal(path_join(&arena, "a", "b"), "a/b");
    assert_string_equal(path_join(&arena, "/", "b"), "/b");
    assert_string_equal(path_join(&arena, "", "b"), "b");
    assert_string_equal(path_parent(&arena, "a/b/"), "a");
    assert_string_equal(path_parent(&arena, "a"), ".");
    assert_string_equal(path_name("a/b.c"), "b.c");
    assert_string_equal(path_extension("a.tar.gz"), ".gz");
    assert_string_equal(path_extension("a.d/.hidden"), "");
    assert_string_equal(path_without_extension(&arena, "a.d/1.in"), "a.d/1");
}

static void within_compares_whole_names(void **state)
{
    (void)state;
    assert_true(path_within("/usr/lib", "/usr"));
    assert_true(path_within("/usr", "/usr"));
    assert_true(path_within("/usr", "/"));
    assert_false(path_within("/usr2", "/usr"));
    assert_false(path_within("/usr", "/usr/lib"));
}

static void a_path_that_could_leave_its_folder_is_spotted(void **state)
{
    (void)state;
    static const char *const LEAVING[] = {"", ".", "..", "/a", "../a", "a/..", "a//b", "a/./b"};
    for (size_t i = 0; i < COUNT_OF(LEAVING); i++)
        assert_false(path_stays_inside(LEAVING[i]));
    assert_true(path_stays_inside("a/..b/..."));
}

static void clutter_is_told_from_content(void **state)
{
    (void)state;
    static const char *const CLUTTER[] = {".DS_Store", "a/.git/x", "__MACOSX/1.in", "1.in~",
                                          "a/THUMBS.DB"};
    for (size_t i = 0; i < COUNT_OF(CLUTTER); i++)
        assert_true(path_is_clutter(CLUTTER[i]));
    assert_false(path_is_clutter("a.b/1.in"));
}

static void a_program_is_never_taken_from_the_current_folder(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    setenv("PATH", "tests::.", 1);
    assert_null(path_find_program(&arena, "run"));
    assert_null(path_find_program(&arena, "tests/run"));
    setenv("PATH", path_real(&arena, "tests"), 1);
    assert_string_equal(path_find_program(&arena, "run"), path_real(&arena, "tests/run"));
    assert_null(path_find_program(&arena, "rules.mk"));
}

int main(void)
{
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_joined_and_taken_apart),
        cmocka_unit_test(within_compares_whole_names),
        cmocka_unit_test(a_path_that_could_leave_its_folder_is_spotted),
        cmocka_unit_test(clutter_is_told_from_content),
        cmocka_unit_test(a_program_is_never_taken_from_the_current_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
