#include "unit.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/strings.h"
#include "shrink/shrink.h"

enum { MAX_NUMBERS = 4096, MAX_SIDE = 64 };

/* Reads an input as a strict validator would. Any slip makes it illegal for good. */
typedef struct {
    const char *at;
    bool illegal;
} Scan;

static bool take(Scan *scan, char byte)
{
    scan->illegal = scan->illegal || *scan->at != byte;
    scan->at += !scan->illegal;
    return !scan->illegal;
}

static long number(Scan *scan, long least, long most, char after)
{
    char *end = NULL;
    scan->illegal = scan->illegal || !*scan->at || !strchr("-0123456789", *scan->at);
    long value = scan->illegal ? least : strtol(scan->at, &end, 10);
    scan->illegal = scan->illegal || value < least || value > most;
    if (scan->illegal)
        return least;
    scan->at = end;
    take(scan, after);
    return value;
}

static void numbers(Scan *scan, long count, long least, long most, long *into)
{
    for (long i = 0; i < count; i++)
        into[i] = number(scan, least, most, i + 1 < count ? ' ' : '\n');
}

static const char *row(Scan *scan, long width)
{
    const char *start = scan->at;
    scan->illegal = scan->illegal || strcspn(start, " \n") != (size_t)width;
    scan->at += scan->illegal ? 0 : width;
    return take(scan, '\n') ? start : "";
}

/* Reads a whole input, and says whether a made-up solution fails on it. */
typedef bool Flaw(Scan *scan);

typedef struct {
    Flaw *flaw;
    size_t questions;
} Oracle;

static ShrinkAnswer ask(void *context, Bytes candidate)
{
    Oracle *oracle = context;
    oracle->questions++;
    Scan scan = {.at = candidate.data};
    bool fails = oracle->flaw(&scan);
    return scan.illegal || *scan.at ? SHRINK_ILLEGAL : fails ? SHRINK_FAILS : SHRINK_PASSES;
}

/* Gives the number of questions. */
static size_t assert_shrinks(Flaw *flaw, const char *input, const char *expected)
{
    SCOPED_ARENA(arena);
    Oracle oracle = {.flaw = flaw};
    assert_int_equal(ask(&oracle, bytes_of(input)), SHRINK_FAILS);
    assert_string_equal(shrink(&arena, bytes_of(input), ask, &oracle).data, expected);
    return oracle.questions;
}

static bool large_element(Scan *scan)
{
    long values[MAX_NUMBERS], count = number(scan, 1, MAX_NUMBERS, '\n');
    numbers(scan, count, -1000000, 1000000, values);
    bool fails = false;
    for (long i = 0; i < count; i++)
        fails = fails || values[i] >= 777;
    return fails;
}

static bool repeated_element(Scan *scan)
{
    long values[MAX_NUMBERS], count = number(scan, 1, MAX_NUMBERS, ' ');
    numbers(scan, count, 5, 1000000, values);
    return count > 1 && values[0] == values[count - 1];
}

static void an_array_loses_elements_with_its_length(void **state)
{
    (void)state;
    assert_shrinks(large_element, "6\n5 -40 123456 9 0 31\n", "1\n777\n");
    assert_shrinks(repeated_element, "5 90210 7 12 800 90210\n", "2 5 5\n");
}

static void a_long_array_takes_few_questions(void **state)
{
    (void)state;
    SCOPED_BUFFER(input);
    buffer_printf(&input, "%d\n", MAX_NUMBERS);
    for (int i = 1; i <= MAX_NUMBERS; i++)
        buffer_printf(&input, "%d%c", i == 3001 ? 999999 : i % 700, i < MAX_NUMBERS ? ' ' : '\n');
    assert_true(assert_shrinks(large_element, buffer_text(&input), "1\n777\n") < 200);
}

static bool large_sum(Scan *scan)
{
    long values[MAX_NUMBERS], count = number(scan, 1, MAX_NUMBERS, '\n'), sum = 0;
    numbers(scan, count, 1, 1000, values);
    for (long i = 0; i < count; i++)
        sum += values[i];
    return sum > 1000;
}

static void a_sum_gathers_in_few_elements(void **state)
{
    (void)state;
    assert_shrinks(large_sum, "11\n91 91 91 91 91 91 91 91 91 91 91\n", "2\n1 1000\n");
}

static bool large_element_in_a_case(Scan *scan)
{
    bool fails = false;
    for (long cases = number(scan, 1, 100, '\n'); cases > 0; cases--)
        fails = large_element(scan) || fails;
    return fails;
}

static bool large_element_before_the_end(Scan *scan)
{
    bool fails = false;
    while (!scan->illegal && !string_equal(scan->at, "0\n"))
        fails = large_element(scan) || fails;
    number(scan, 0, 0, '\n');
    return fails;
}

static void cases_go_with_their_count_or_before_their_end_mark(void **state)
{
    (void)state;
    assert_shrinks(large_element_in_a_case, "3\n2\n1 2\n3\n4 900 6\n2\n7 8\n", "1\n1\n777\n");
    assert_shrinks(large_element_in_a_case, "4\n1\n5\n1\n6\n1\n900\n1\n8\n", "1\n1\n777\n");
    assert_shrinks(large_element_before_the_end, "2\n1 2\n3\n4 900 6\n2\n7 8\n0\n", "1\n777\n0\n");
}

/* Fails with an X anywhere but in the first layer, row and column. */
static bool inner_mark(Scan *scan)
{
    long sides[3];
    numbers(scan, 3, 1, MAX_SIDE, sides);
    bool fails = false;
    for (long layer = 0; layer < sides[0]; layer++) {
        for (long line = 0; line < sides[1]; line++) {
            const char *cells = row(scan, sides[2]);
            fails = fails || (layer && line && *cells && memchr(cells + 1, 'X', sides[2] - 1));
        }
        take(scan, '\n');
    }
    return fails;
}

static void a_grid_loses_layers_rows_and_columns(void **state)
{
    (void)state;
    assert_shrinks(inner_mark,
                   "3 3 4\n#.#.\n.##.\n####\n\n....\n#..#\n.#.#\n\n##..\n.#.#\n#.X#\n\n",
                   "2 2 2\n..\n..\n\n..\n.X\n\n");
}

static bool asymmetric(Scan *scan)
{
    long cells[MAX_SIDE][MAX_SIDE], side = number(scan, 1, MAX_SIDE, '\n');
    bool fails = false;
    for (long i = 0; i < side; i++) {
        numbers(scan, side, 0, 99, cells[i]);
        for (long j = 0; j < i; j++)
            fails = fails || cells[i][j] > cells[j][i];
    }
    return fails;
}

static void a_square_loses_a_row_and_a_column_at_once(void **state)
{
    (void)state;
    assert_shrinks(asymmetric, "4\n9 2 3 4\n2 9 5 6\n3 5 9 7\n4 60 7 9\n", "2\n0 0\n1 0\n");
}

static bool wide_query(Scan *scan)
{
    long sizes[2], values[MAX_SIDE], query[2];
    numbers(scan, 2, 1, MAX_SIDE, sizes);
    numbers(scan, sizes[0], 1, 99, values);
    bool fails = false;
    for (long i = 0; i < sizes[1]; i++) {
        numbers(scan, 2, 1, sizes[0], query);
        fails = fails || query[1] - query[0] >= 2;
    }
    return fails;
}

static void queries_go_with_a_count_that_stands_far_above(void **state)
{
    (void)state;
    assert_shrinks(wide_query, "7 4\n5 6 7 8 9 10 11\n1 1\n7 2\n3 7\n4 5\n", "3 1\n1 1 1\n1 3\n");
}

static bool has_descent(Scan *scan)
{
    long values[MAX_SIDE], count = number(scan, 1, MAX_SIDE, '\n');
    numbers(scan, count, 1, count, values);
    bool seen[MAX_SIDE + 1] = {0}, fails = false;
    for (long i = 0; i < count; i++) {
        scan->illegal = scan->illegal || seen[values[i]];
        seen[values[i]] = true;
        fails = fails || (i > 0 && values[i] < values[i - 1]);
    }
    return fails;
}

static void a_permutation_stays_one(void **state)
{
    (void)state;
    assert_shrinks(has_descent, "8\n1 2 3 4 5 6 8 7\n", "2\n2 1\n");
}

static bool rare_pair(Scan *scan)
{
    long pair[2];
    numbers(scan, 2, 0, 100000, pair);
    return (pair[0] == 4 && pair[1] == 6) || (pair[0] == 313 && pair[1] == 9001);
}

static bool very_negative(Scan *scan)
{
    return number(scan, -999999999999999999, 0, '\n') < -4242;
}

static void numbers_fall_to_the_least_that_fails(void **state)
{
    (void)state;
    assert_shrinks(rare_pair, "313 9001\n", "4 6\n");
    assert_shrinks(very_negative, "-999999999999999999\n", "-4243\n");
}

static bool doubled_letter(Scan *scan)
{
    size_t length = strspn(scan->at, "abcdefghijklmnopqrstuvwxyz");
    const char *word = row(scan, (long)length);
    return *word && length > 2 && word[0] != word[1] && word[1] == word[2];
}

static void a_word_gets_shorter_and_plainer(void **state)
{
    (void)state;
    assert_shrinks(doubled_letter, "zookeeper\n", "abb\n");
}

/* Answers by chance, and holds the shrinker to its promises. */
typedef struct {
    Arena arena;
    Random random;
    Bytes best;
    Strings asked;
    size_t most_questions;
} Witness;

static ShrinkAnswer answer_by_chance(void *context, Bytes candidate)
{
    Witness *witness = context;
    assert_true(witness->asked.count <= witness->most_questions);
    assert_int_equal(strlen(candidate.data), candidate.size);
    assert_true(shrink_is_simpler(candidate, witness->best));
    assert_false(strings_contain(witness->asked, candidate.data));
    const char *copy = arena_string(&witness->arena, candidate.data);
    strings_add(&witness->arena, &witness->asked, copy);
    if (witness->asked.count > witness->most_questions)
        return SHRINK_STOP;
    size_t roll = random_below(&witness->random, 12);
    if (roll > 0)
        return roll % 2 ? SHRINK_ILLEGAL : SHRINK_PASSES;
    witness->best = bytes_of(copy);
    return SHRINK_FAILS;
}

static void any_text_and_answers_end_at_the_last_failure(void **state)
{
    (void)state;
    static const char *const ALPHABETS[] = {"1122334 \n\n", "0129-  \n", "123 \n\n\t.#aZ\xc3\xa9",
                                            "9999999999999999999999- \n"};
    Random random = {5};
    for (size_t round = 0; round < 600; round++) {
        SCOPED_ARENA(arena);
        Bytes input = random_text(&random, &arena, ALPHABETS[round % COUNT_OF(ALPHABETS)], 60);
        const Witness start = {
            .random = {round}, .best = input, .most_questions = random_below(&random, 300)};
        Witness first = start, second = start;
        Bytes result = shrink(&arena, input, answer_by_chance, &first);
        assert_string_equal(result.data, first.best.data);
        shrink(&arena, input, answer_by_chance, &second);
        assert_string_equal(strings_join(&arena, first.asked, "|"),
                            strings_join(&arena, second.asked, "|"));
        arena_free(&first.arena);
        arena_free(&second.arena);
    }
}

static void any_array_ends_at_the_one_least_failure(void **state)
{
    (void)state;
    Random random = {7};
    for (size_t round = 0; round < 100; round++) {
        SCOPED_BUFFER(input);
        size_t cases = 1 + random_below(&random, 6), guilty = random_below(&random, cases);
        buffer_printf(&input, "%zu\n", cases);
        for (size_t i = 0; i < cases; i++) {
            size_t count = 1 + random_below(&random, 12), place = random_below(&random, count);
            buffer_printf(&input, "%zu\n", count);
            for (size_t j = 0; j < count; j++)
                buffer_printf(&input, "%zu%c",
                              random_below(&random, 777) + (i == guilty && j == place ? 777 : 0),
                              j + 1 < count ? ' ' : '\n');
        }
        assert_shrinks(large_element_in_a_case, buffer_text(&input), "1\n1\n777\n");
    }
}

static void an_oversized_input_is_left_alone(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    Bytes input = {memset(arena_alloc(&arena, SHRINK_MAX_BYTES + 2), 'a', SHRINK_MAX_BYTES + 1),
                   SHRINK_MAX_BYTES + 1};
    Oracle oracle = {.flaw = doubled_letter};
    assert_int_equal(shrink(&arena, input, ask, &oracle).size, input.size);
    assert_int_equal(oracle.questions, 0);
}

int main(void)
{
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_loses_elements_with_its_length),
        cmocka_unit_test(a_sum_gathers_in_few_elements),
        cmocka_unit_test(a_long_array_takes_few_questions),
        cmocka_unit_test(cases_go_with_their_count_or_before_their_end_mark),
        cmocka_unit_test(a_grid_loses_layers_rows_and_columns),
        cmocka_unit_test(a_square_loses_a_row_and_a_column_at_once),
        cmocka_unit_test(queries_go_with_a_count_that_stands_far_above),
        cmocka_unit_test(a_permutation_stays_one),
        cmocka_unit_test(numbers_fall_to_the_least_that_fails),
        cmocka_unit_test(a_word_gets_shorter_and_plainer),
        cmocka_unit_test(any_text_and_answers_end_at_the_last_failure),
        cmocka_unit_test(any_array_ends_at_the_one_least_failure),
        cmocka_unit_test(an_oversized_input_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
