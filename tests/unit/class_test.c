#include "unit.h"

#include "app/roster.h"
#include "base/parallel.h"

enum { ROUNDS = 2000 };

static void assert_entry(ClassEntry got, ClassEntry wanted)
{
    assert_string_equal(got.user, wanted.user);
    assert_string_equal(got.name, wanted.name);
    assert_string_equal(got.file, wanted.file);
    assert_int_equal(got.site, wanted.site);
}

static void names_are_read_as_the_sites_write_them(void **state)
{
    (void)state;
    static const struct {
        const char *entry;
        ClassEntry parsed;
    } CASES[] = {
        {"Ann Lee_12_assignsubmission_file", {SITE_MOODLE, "12", "Ann Lee", ""}},
        {"Ann Lee_12_assignsubmission_file_", {SITE_MOODLE, "12", "Ann Lee", ""}},
        {"Team 1_3_assignsubmission_file_a_1_2_b.c", {SITE_MOODLE, "3", "Team 1", "a_1_2_b.c"}},
        {"Default group_assignsubmission_file",
         {SITE_MOODLE, "Default group", "Default group", ""}},
        {"leeann_12_345_a.c", {SITE_CANVAS, "12", "leeann", "a.c"}},
        {"lee_ann_LATE_12_345_6_a.c", {SITE_CANVAS, "12", "lee_ann", "6_a.c"}},
        {"leeann_12_link.html", {SITE_CANVAS, "12", "leeann", "link.html"}},
        {"LATE_anon_x7Yz1_345_a.c", {SITE_CANVAS, "anon_x7Yz1", "", "a.c"}},
        {"ann_12_3.c", {SITE_NONE, "ann_12_3", "", "ann_12_3.c"}},
        {"ann.lee", {SITE_NONE, "ann.lee", "", ""}},
    };
    SCOPED_ARENA(arena);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_entry(class_parse_entry(&arena, CASES[i].entry, !*CASES[i].parsed.file, true),
                     CASES[i].parsed);
}

static void any_file_name_survives_a_download(void **state)
{
    (void)state;
    Random random = {7};
    for (int round = 0; round < ROUNDS; round++) {
        SCOPED_ARENA(arena);
        const char *name = arena_printf(&arena, "é%s", random_text(&random, &arena, "ab1", 6).data);
        const char *id = arena_printf(&arena, "%zu", random_below(&random, 100000));
        const char *file =
            arena_printf(&arena, "%s.c", random_text(&random, &arena, "a1_- ", 9).data);
        const char *moodle = arena_printf(&arena, "%s_%s_assignsubmission_file_%s", name, id, file);
        const char *canvas =
            arena_printf(&arena, "%s_%s%s_55_%s", name, round % 2 ? "LATE_" : "", id, file);
        assert_entry(class_parse_entry(&arena, moodle, false, true),
                     (ClassEntry){SITE_MOODLE, id, name, file});
        assert_entry(class_parse_entry(&arena, canvas, false, true),
                     (ClassEntry){SITE_CANVAS, id, name, file});
        assert_true(*class_parse_entry(&arena, file, false, true).user);
    }
}

/* "USER=NAME|..." after the roster is applied to students given the same way; ! marks the absent.
 */
static const char *applied(Arena *arena, const char *text, const char *present)
{
    Roster roster;
    Students students = {0};
    Strings rows = {0};
    SCOPED_ERROR(error);
    if (!roster_parse(arena, bytes_of(text), &roster, &error))
        return arena_string(arena, error.message);
    for (char *rest = arena_string(arena, present), *name; (name = strsep(&rest, "|")) && *name;) {
        const char *user = strsep(&name, "=");
        *ARENA_PUSH(arena, students.items, students.count) =
            (Student){.user = user, .name = name ?: ""};
    }
    roster_apply(arena, &roster, &students, &(RollCall){0});
    for (size_t i = 0; i < students.count; i++)
        strings_add(arena, &rows,
                    arena_printf(arena, "%s%s=%s", students.items[i].absence ? "!" : "",
                                 students.items[i].user, students.items[i].name));
    return strings_join(arena, rows, "|");
}

static void rosters_find_their_students(void **state)
{
    (void)state;
    static const char *const CASES[][3] = {
        {"ann\nbob\n\nbob", "ann", "ann=|!bob="},
        {"ann,Ann Lee\nbob,Bob", "Ann", "Ann=Ann Lee|!bob=Bob"},
        {"Class 2\n\nName\tStudent_ID\nLee, Ann\t7\nBob\t8\n", "007", "007=Lee, Ann|!8=Bob"},
        {"Identifier,Full name\nParticipant 1,Kim\nParticipant 2,Kim", "2=Kim", "2=Kim|!1=Kim"},
        {"Student,ID,SIS Login ID\n    Points Possible,,\n\"Lee, Ann\",1,al\n\"Ray, Bob\",2,br\n",
         "1=leeann", "1=Lee, Ann|!2=Ray, Bob"},
        {"identifier,github_username,github_id,name\ns1,ann,5,Ann\ns2,,,\ns3,bob,6,\n", "hw-1-ann",
         "hw-1-ann=Ann|!s2=|!bob="},
        {"id,name\ns1,Ann Lee\ns2,Bob Ray", "9=leeann", "9=Ann Lee|!s2=Bob Ray"},
        {"id,name\ns1,Kim\ns2,Kim", "8=Kim|9=Kim", "8=Kim|9=Kim"},
        {"id,name\ns1,Kim\ns2,Kim", "8=Kim", "8=Kim|!s1=Kim|!s2=Kim"},
        {"id,name\n1,Kim\n2,Ann", "2=Ann|3=Kim", "2=Ann|3=Kim"},
        {"id,name\n1,Mina Kim\n3,Al Kim", "3=Mina Kim", "3=Mina Kim|!3 (2)=Al Kim"},
        {"id,name\n3,Al Ray", "3=Mina Kim", "3=Mina Kim|!3 (2)=Al Ray"},
        {"id,name\n3,Robert Ray", "3=raybob", "3=Robert Ray"},
        {"id,name\n1,Ann\n2,Bob\n3,Al Kim", "7=Ann|8=Bob|3=Jo Kim",
         "7=Ann|8=Bob|3=Jo Kim|!3 (2)=Al Kim"},
        {"name\nAl Lee\nAl Lee", "", "!Al Lee=Al Lee|!Al Lee (2)=Al Lee"},
        {"id,name\n1,Ana Álvarez", "9=álvarezana", "9=Ana Álvarez"},
        {"id,name\n1,\"Kim\n2,Ann", "", "line 2: a quote is never closed"},
        {"```\nid,name\n1.0,Kim\n2.00,Ann\n```", "1", "1=Kim|!2=Ann"},
        {"id\n2.02E+11", "",
         "line 2: a spreadsheet has rounded an ID to 2.02E+11; format the column as text and save "
         "it again"},
        {"id,name\n", "", "it lists nobody"},
        {"id\nJos\xE9", "", "it is not UTF-8 text; save it as CSV UTF-8"},
    };
    SCOPED_ARENA(arena);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(applied(&arena, CASES[i][0], CASES[i][1]), CASES[i][2]);
}

static void any_name_survives_any_dialect(void **state)
{
    (void)state;
    static const char *const ENDS[] = {"\n", "\r\n", "\r"};
    Random random = {11};
    for (int round = 0; round < ROUNDS; round++) {
        SCOPED_ARENA(arena);
        SCOPED_BUFFER(text);
        Strings names = {0};
        Roster roster;
        char separator = ",;\t"[random_below(&random, 3)];
        const char *end = ENDS[random_below(&random, COUNT_OF(ENDS))];
        buffer_printf(&text, "%sName%cID", round % 2 ? TEXT_BOM : "", separator);
        for (size_t i = 0, count = 1 + random_below(&random, 5); i < count; i++) {
            strings_add(
                &arena, &names,
                arena_printf(&arena, "é%s", random_text(&random, &arena, "x,;\"'", 6).data));
            buffer_printf(&text, "%s\"%s\"%c%zu", end,
                          string_replace(&arena, names.items[i], "\"", "\"\""), separator, i);
        }
        assert_true(roster_parse(&arena, buffer_bytes(&text), &roster, NULL));
        assert_int_equal(roster.count, names.count);
        for (size_t i = 0; i < names.count; i++) {
            assert_string_equal(roster.people[i].name, names.items[i]);
            assert_string_equal(roster.people[i].ids.items[0], arena_printf(&arena, "%zu", i));
        }
    }
}

static void noise_is_refused_or_gives_plain_text(void **state)
{
    (void)state;
    Random random = {13};
    for (int round = 0; round < ROUNDS; round++) {
        SCOPED_ARENA(arena);
        const char *noise = random_text(&random, &arena, "id,;\t\" \r\n\33-", 30).data;
        assert_true(text_is_plain(applied(&arena, noise, "d-i|d-d")));
    }
}

static bool visit(void *context, size_t index)
{
    return ++((int *)context)[index] > 0;
}

static void a_parallel_loop_visits_each_index_once_or_stops(void **state)
{
    (void)state;
    int visits[ROUNDS] = {0};
    assert_true(parallel_for(ROUNDS, 4, visit, visits));
    for (size_t i = 0; i < ROUNDS; i++)
        assert_int_equal(visits[i], 1);
    visits[5] = -1;
    assert_false(parallel_for(ROUNDS, 1, visit, visits));
    assert_int_equal(visits[6], 1);
}

int main(void)
{
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_read_as_the_sites_write_them),
        cmocka_unit_test(any_file_name_survives_a_download),
        cmocka_unit_test(rosters_find_their_students),
        cmocka_unit_test(any_name_survives_any_dialect),
        cmocka_unit_test(noise_is_refused_or_gives_plain_text),
        cmocka_unit_test(a_parallel_loop_visits_each_index_once_or_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
