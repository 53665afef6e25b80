#include "problem/load.h"

#include "problem/discover.h"
#include "problem/problem.h"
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

bool load_folder(Arena *arena, const Config *config, Problem *problem, Error *error)
{
    Listing top;
    const char *settings;
    problem->limits = config->limits;
    return listing_read(arena, problem->path, &top, error) && refuse_package(arena, &top, error) &&
           programs_find_solutions(arena, &top, problem, error) &&
           listing_find(arena, &top, "problem.ini", &settings, error) &&
           (!settings || settings_read(arena, config, settings, problem, error)) &&
           programs_find(arena, config, &top, problem, error) &&
           find_statement(arena, &top, &problem->statement, error) &&
           discover_tests(arena, &top, problem, error);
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
