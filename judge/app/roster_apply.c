/* Tells who on a roster is which student: by ID, or by name if the roster has other IDs than the
 * download. */
#include <ctype.h>
#include <jansson.h>
#include <string.h>

#include "app/roster.h"

#define ABSENT "nothing was handed in"
#define MAYBE_ABSENT                                                                              \
    "nothing was handed in under this ID, but something was under this name; check the roster's " \
    "IDs"

typedef struct {
    Arena *arena;
    const Roster *roster;
    Students students;
    bool *listed;          /* for each student */
    const char **absences; /* for each person; NULL once found */
} Matching;

static const char *lowered(Arena *arena, const char *text, bool letters_only)
{
    char *result = arena_alloc(arena, strlen(text) + 1), *end = result;
    for (; *text; text++)
        if (!letters_only || isalnum((unsigned char)*text) || *text & 0x80)
            *end++ = (char)tolower((unsigned char)*text);
    return result;
}

/* A spreadsheet drops the zeros that a number starts with. */
static const char *id_key(Arena *arena, const char *id)
{
    bool is_number = !id[strspn(id, "0123456789")];
    while (is_number && id[0] == '0' && id[1])
        id++;
    return lowered(arena, id, false);
}

/* An index maps a key to an array of places. */
static void index_add(json_t *index, const char *key, size_t place)
{
    if (!*key)
        return;
    if (!json_object_get(index, key))
        json_object_set_new_nocheck(index, key, json_array());
    json_array_append_new(json_object_get(index, key), json_integer((json_int_t)place));
}

static size_t place_at(const json_t *places, size_t position)
{
    return (size_t)json_integer_value(json_array_get(places, position));
}

static json_t *index_column(Matching *job, size_t column)
{
    json_t *index = memory_checked(json_object());
    for (size_t i = 0; i < job->roster->count; i++)
        index_add(index, id_key(job->arena, job->roster->people[i].ids.items[column]), i);
    return index;
}

static size_t count_matches(const Matching *job, const json_t *index, size_t prefix)
{
    SCOPED_ARENA(arena);
    size_t count = 0;
    for (size_t i = 0; i < job->students.count; i++)
        count += !!json_object_get(index, id_key(&arena, job->students.items[i].user + prefix));
    return count;
}

/* Finds the column that the students go by, and drops the assignment's name from before their
 * logins if that is what hides them. Gives the number of students found there. */
static size_t choose_column(Matching *job, size_t *chosen)
{
    size_t shared = class_shared_prefix(job->students), most = 0, best_prefix = 0;
    for (size_t column = 0; column < job->roster->id_count; column++) {
        json_auto_t *index = index_column(job, column);
        for (size_t prefix = 0; prefix <= shared; prefix++) {
            if (prefix && job->students.items[0].user[prefix - 1] != '-')
                continue;
            size_t count = count_matches(job, index, prefix);
            if (count > most) {
                most = count;
                best_prefix = prefix;
                *chosen = column;
            }
        }
    }
    class_drop_prefix(job->students, best_prefix);
    return most;
}

static void pair_up(Matching *job, size_t student, const json_t *people)
{
    for (size_t i = 0; i < json_array_size(people); i++) {
        const Enrolled *person = &job->roster->people[place_at(people, i)];
        job->absences[place_at(people, i)] = NULL;
        job->listed[student] = true;
        if (*person->name)
            job->students.items[student].name = person->name;
    }
}

static void match_by_id(Matching *job, size_t column)
{
    json_auto_t *index = index_column(job, column);
    for (size_t i = 0; i < job->students.count; i++)
        pair_up(job, i, json_object_get(index, id_key(job->arena, job->students.items[i].user)));
}

/* Namesakes are all present if as many handed something in. Otherwise nothing says who did. */
static void match_by_name(Matching *job)
{
    json_auto_t *people = memory_checked(json_object()), *students = memory_checked(json_object());
    for (size_t i = 0; i < job->roster->count; i++) {
        const char *name = lowered(job->arena, job->roster->people[i].name, true);
        const char *sortable = lowered(job->arena, job->roster->people[i].sortable, true);
        index_add(people, name, i);
        index_add(people, string_equal(name, sortable) ? "" : sortable, i);
    }
    for (size_t i = 0; i < job->students.count; i++) {
        const Student *student = &job->students.items[i];
        if (!job->listed[i])
            index_add(students,
                      lowered(job->arena, *student->name ? student->name : student->user, true), i);
    }
    const char *name;
    json_t *present;
    json_object_foreach(students, name, present)
    {
        const json_t *enrolled = json_object_get(people, name);
        bool all_here = json_array_size(present) >= json_array_size(enrolled);
        for (size_t i = 0; all_here && i < json_array_size(present); i++)
            pair_up(job, place_at(present, i), enrolled);
        for (size_t i = 0; !all_here && i < json_array_size(enrolled); i++)
            if (job->absences[place_at(enrolled, i)])
                job->absences[place_at(enrolled, i)] = MAYBE_ABSENT;
    }
}

static const char *user_of(const Enrolled *person, size_t column)
{
    if (column < person->ids.count && *person->ids.items[column])
        return person->ids.items[column];
    for (size_t i = 0; i < person->ids.count; i++)
        if (*person->ids.items[i])
            return person->ids.items[i];
    return person->name;
}

/* Someone who is listed twice gets one row. */
static void add_absent(Matching *job, size_t column, Students *students)
{
    json_auto_t *users = memory_checked(json_object());
    for (size_t i = 0; i < students->count; i++)
        index_add(users, id_key(job->arena, students->items[i].user), i);
    for (size_t i = 0; i < job->roster->count; i++) {
        const Enrolled *person = &job->roster->people[i];
        const char *user = user_of(person, column), *key = id_key(job->arena, user);
        if (!job->absences[i] || json_object_get(users, key))
            continue;
        index_add(users, key, students->count);
        *ARENA_PUSH(job->arena, students->items, students->count) =
            (Student){.user = user, .name = person->name, .absence = job->absences[i]};
    }
}

void roster_apply(Arena *arena, const Roster *roster, Students *students, Strings *strangers)
{
    Matching job = {.arena = arena,
                    .roster = roster,
                    .students = *students,
                    .listed = arena_alloc(arena, students->count + 1),
                    .absences = arena_alloc(arena, roster->count * sizeof *job.absences)};
    size_t column = 0;
    for (size_t i = 0; i < roster->count; i++)
        job.absences[i] = ABSENT;
    if (choose_column(&job, &column))
        match_by_id(&job, column);
    else
        match_by_name(&job);
    *strangers = (Strings){0};
    for (size_t i = 0; i < students->count; i++)
        if (!job.listed[i])
            strings_add(arena, strangers, students->items[i].user);
    add_absent(&job, column, students);
}
