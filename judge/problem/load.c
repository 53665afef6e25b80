#include "problem/load.h"

#include "base/file.h"
#include "problem/discover.h"
#include "problem/find.h"
#include "problem/journal.h"
#include "problem/programs.h"
#include "problem/settings.h"

static bool refuse_package(Arena *arena, const Listing *top, Error *error)
{
    const char *package;
    if (!listing_find(arena, top, "problem.yaml", &package, error))
        return false;
    return !package ||
           fail_input(error,
                      "%s: Kattis packages are not supported; if comparing tokens is right for "
                      "this problem, replace the file with a problem.ini",
                      package);
}

static bool find_statement(Arena *arena, const Listing *top, const char **path, Error *error)
{
    return listing_find(arena, top, "statement.md", path, error) &&
           (*path || listing_find(arena, top, "statement.txt", path, error));
}

static bool load_native(Arena *arena, const Config *config, Problem *problem, Error *error)
{
    Listing top;
    const char *settings;
    return listing_read(arena, problem->path, &top, error) && refuse_package(arena, &top, error) &&
           programs_find_solutions(arena, &top, problem, error) &&
           listing_find(arena, &top, "problem.ini", &settings, error) &&
           (!settings || settings_read(arena, config, settings, problem, error)) &&
           programs_find(arena, config, &top, problem, error) &&
           find_statement(arena, &top, &problem->statement, error) &&
           discover_tests(arena, &top, problem, error);
}

bool load_folder(Arena *arena, const Config *config, const Problem *found, Problem *problem,
                 Error *error)
{
    *problem = *found;
    problem->limits = config->limits;
    if (!load_native(arena, config, problem, error))
        return false;
    problem->id = problem->id ? problem->id : found->id;
    problem->title = entry_label(arena, problem->title ? problem->title : found->title);
    return true;
}

bool problem_open(Arena *arena, const Config *config, const ProblemFolders *folders,
                  const char *name, Problem *problem, Error *error)
{
    Problem found;
    SCOPED_FD lock = -1;
    return find_problem(arena, folders, name, &found, error) &&
           journal_lock(found.path, false, &lock, error) &&
           load_folder(arena, config, &found, problem, error);
}

bool problem_require_tests(const Problem *problem, Error *error)
{
    if (!problem->test_count)
        return fail_input(error, "%s has no tests; add one with 'judge add-test %s'", problem->path,
                          problem->name);
    for (size_t i = 0; i < problem->test_count; i++) {
        if (problem->tests[i].answer)
            continue;
        if (problem->reference)
            return fail_input(error,
                              "%s: this test has no answer; make it with 'judge tests %s "
                              "--refresh-answers'",
                              problem->tests[i].input, problem->name);
        return fail_input(error, "%s: this test has no answer; put its .ans or .out file beside it",
                          problem->tests[i].input);
    }
    return true;
}
