#include "app/scores.h"

#include "app/class.h"
#include "app/lookup.h"
#include "app/report_json.h"

typedef struct {
    Pick pick;
    bool minimise;
    json_t *rows;     /* by user */
    json_t *names;    /* by user: the newest that was recorded */
    json_t *oldest;   /* by user: the ID of the first submission */
    json_t *absences; /* the users who have nothing but a roster's row */
} Tally;

static void free_tally(Tally *tally)
{
    json_decref(tally->rows);
    json_decref(tally->names);
    json_decref(tally->oldest);
    json_decref(tally->absences);
}

static bool is_better(const Tally *tally, const json_t *row, const json_t *held)
{
    const json_t *score = json_object_get(row, "score"), *other = json_object_get(held, "score");
    if (json_is_null(score) || json_is_null(other))
        return !json_is_null(score);
    int accepted = string_equal(json_string_value(json_object_get(row, "verdict")), "AC") -
                   string_equal(json_string_value(json_object_get(held, "verdict")), "AC");
    double gain = json_number_value(score) - json_number_value(other);
    /* Where less is better, a failure's 0 is no achievement. */
    if (tally->minimise)
        return accepted ? accepted > 0 : gain < 0;
    return gain != 0 ? gain > 0 : accepted > 0;
}

/* Submissions come newest first. */
static void consider(Tally *tally, Lookup *lookup, const Submission *submission)
{
    const char *user = submission->user;
    const json_t *held = json_object_get(tally->rows, user);
    if (*submission->name && !json_object_get(tally->names, user))
        json_object_set_new_nocheck(tally->names, user, json_text(submission->name));
    json_object_set_new_nocheck(tally->oldest, user, json_integer(submission->id));
    if (held && tally->pick == PICK_LATEST)
        return;
    if (!held && string_equal(submission->origin, ROSTER_ORIGIN))
        json_object_set_new_nocheck(tally->absences, user, json_true());
    json_t *row = submission_json_brief(submission, stale_check(&lookup->staleness, submission));
    if (!held || is_better(tally, row, held))
        json_object_set_nocheck(tally->rows, user, row);
    json_decref(row);
}

/* Moodle numbers students anew for each assignment, so one who was absent under the roster's ID may
 * arrive late under another. The roster's rows for a name go once as many have arrived under it. */
static void drop_settled_absences(Tally *tally)
{
    json_auto_t *absent = memory_checked(json_object()), *since = memory_checked(json_object());
    const char *user;
    json_t *value;
    json_object_foreach(tally->absences, user, value)
    {
        const char *name = json_string_value(json_object_get(tally->names, user));
        if (!name)
            continue;
        json_int_t count = json_integer_value(json_object_get(absent, name));
        json_object_set_new_nocheck(absent, name, json_integer(count + 1));
        json_object_set_nocheck(since, name, json_object_get(tally->oldest, user));
    }
    json_object_foreach(tally->names, user, value)
    {
        json_t *count = json_object_get(absent, json_string_value(value));
        if (count && !json_object_get(tally->absences, user) &&
            json_integer_value(json_object_get(tally->oldest, user)) >
                json_integer_value(json_object_get(since, json_string_value(value))))
            json_integer_set(count, json_integer_value(count) - 1);
    }
    json_object_foreach(tally->absences, user, value)
    {
        const char *name = json_string_value(json_object_get(tally->names, user));
        if (name && json_integer_value(json_object_get(absent, name)) <= 0)
            json_object_del(tally->rows, user);
    }
}

static json_t *sorted_rows(const Tally *tally)
{
    SCOPED_ARENA(arena);
    Strings users = {0};
    const char *user;
    json_t *row, *rows = memory_checked(json_array());
    json_object_foreach(tally->rows, user, row)
    {
        strings_add(&arena, &users, user);
        if (json_object_get(tally->names, user))
            json_object_set(row, "name", json_object_get(tally->names, user));
    }
    strings_sort(users);
    for (size_t i = 0; i < users.count; i++)
        json_array_append(rows, json_object_get(tally->rows, users.items[i]));
    return rows;
}

json_t *scores_collect(App *app, const char *problem, Pick pick, Error *error)
{
    SCOPED_LOOKUP(lookup);
    Problem loaded;
    if (!lookup_open(app, &(LookupQuery){.problem = problem}, &lookup, error))
        return NULL;
    SCOPED(free_tally)
    Tally tally = {.pick = pick,
                   .minimise = app_problem(app, problem, &loaded, NULL) && loaded.minimise,
                   .rows = memory_checked(json_object()),
                   .names = memory_checked(json_object()),
                   .oldest = memory_checked(json_object()),
                   .absences = memory_checked(json_object())};
    Submissions page;
    do {
        if (!lookup_next(&lookup, &page, error))
            return NULL;
        for (size_t i = 0; i < page.count; i++)
            consider(&tally, &lookup, &page.items[i]);
    } while (page.count);
    drop_settled_absences(&tally);
    return sorted_rows(&tally);
}
