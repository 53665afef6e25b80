#include "app/stale.h"

#include <math.h>

#include "base/path.h"

enum { PAGE_ROWS = 1000 };

static Digest with_language(const char *problem_digest, const Language *language)
{
    Hash hash;
    hash_start(&hash);
    hash_text(&hash, problem_digest);
    hash_strings(&hash, language->compile);
    hash_strings(&hash, language->run);
    hash_number(&hash, llround(language->time_factor * 1e6));
    hash_number(&hash, language->extra_memory_bytes);
    return hash_finish(&hash);
}

bool stale_fingerprint(App *app, const Problem *problem, const Language *language,
                       Digest *fingerprint, Error *error)
{
    Digest digest;
    if (!problem_fingerprint(&app->config, problem, app->cache, &digest, error))
        return false;
    *fingerprint = with_language(digest.hex, language);
    return true;
}

bool stale_problem(App *app, const Submission *submission, Arena *arena, Problem *problem,
                   Error *error)
{
    /* The name finds a problem that has moved, or the user's copy of a shipped one. */
    const char *path = submission->problem_path;
    if ((!path_is_folder(path) || path_within(path, app->folders.shipped)) &&
        problem_open(arena, &app->config, &app->folders, path_name(path), problem, NULL) &&
        string_equal(problem->id, submission->problem))
        return true;
    return problem_open(arena, &app->config, &app->folders, path, problem, error);
}

static const char *problem_digest(Staleness *staleness, const Submission *submission)
{
    if (!staleness->fingerprints)
        staleness->fingerprints = memory_checked(json_object());
    json_t *known = json_object_get(staleness->fingerprints, submission->problem_path);
    if (!known) {
        SCOPED_ARENA(arena);
        App *app = staleness->app;
        Problem problem;
        Digest digest;
        bool found = stale_problem(app, submission, &arena, &problem, NULL) &&
                     problem_fingerprint(&app->config, &problem, app->cache, &digest, NULL);
        known = memory_checked(json_string(found ? digest.hex : ""));
        json_object_set_new_nocheck(staleness->fingerprints, submission->problem_path, known);
    }
    return json_string_value(known);
}

static bool differs(const App *app, const char *digest, const Submission *submission)
{
    const Language *language = config_language(&app->config, submission->language, NULL);
    if (!language)
        return false;
    const Digest now = with_language(digest, language);
    return !string_equal(now.hex, submission->judgement.fingerprint);
}

bool stale_check(Staleness *staleness, const Submission *submission)
{
    if (submission->judgement.status != STATUS_DONE || !submission->language)
        return false;
    const char *digest = problem_digest(staleness, submission);
    return *digest && differs(staleness->app, digest, submission);
}

bool stale_count_accepted(App *app, const Problem *problem, size_t *count, Error *error)
{
    *count = 0;
    History *history = app_history(app, error);
    HistoryFilter filter = {.problem = problem->id, .verdict = VERDICT_AC};
    Digest digest = {0};
    for (;;) {
        SCOPED_ARENA(arena);
        Submissions page;
        if (!history || !history_list(history, &filter, PAGE_ROWS, &arena, &page, error))
            return false;
        if (!page.count)
            return true;
        if (!*digest.hex && !problem_fingerprint(&app->config, problem, app->cache, &digest, error))
            return false;
        for (size_t i = 0; i < page.count; i++)
            *count += differs(app, digest.hex, &page.items[i]);
        filter.before = page.items[page.count - 1].id;
    }
}

void stale_free(Staleness *staleness)
{
    json_decref(staleness->fingerprints);
    staleness->fingerprints = NULL;
}
