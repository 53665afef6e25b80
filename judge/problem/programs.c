#include "problem/programs.h"

#include <string.h>

#include "base/path.h"

bool programs_find_solutions(Arena *arena, const Listing *top, Problem *problem, Error *error)
{
    const char *own;
    if (!listing_find(arena, top, "submissions", &own, error))
        return false;
    const char *folder = own ? own : problem->solutions;
    problem->solutions = folder && path_is_folder(folder) ? path_real(arena, folder) : NULL;
    return true;
}

static bool is_source(const Config *config, const char *name)
{
    return !path_is_clutter(name) && config_language_of(config, name);
}

/* Looks for ROLE.EXTENSION in any configured language. */
static bool find_named(Arena *arena, const Config *config, const Listing *listing, const char *role,
                       const char **path, Error *error)
{
    size_t length = strlen(role);
    for (size_t i = 0; i < listing->names.count; i++) {
        const char *name = listing->names.items[i];
        if (strncasecmp(name, role, length) != 0 || path_extension(name) != name + length ||
            !is_source(config, name))
            continue;
        if (*path)
            return fail_input(error,
                              "%s and %s: either could be the %s; remove one, or choose with "
                              "'%s = FILE' in problem.ini",
                              *path, name, role, role);
        *path = path_join(arena, listing->path, name);
    }
    return true;
}

static bool find_tool(Arena *arena, const Config *config, const Listing *top, const char *role,
                      const char **path, Error *error)
{
    return *path || (find_named(arena, config, top, role, path, error) &&
                     (!*path || entry_require_inside(*path, top->path, error)));
}

static bool find_reference(Arena *arena, const Config *config, Problem *problem, Error *error)
{
    Listing solutions, accepted;
    const char *folder, **path = &problem->reference;
    if (!listing_read(arena, problem->solutions, &solutions, error) ||
        !listing_find(arena, &solutions, "accepted", &folder, error))
        return false;
    if (!folder || !path_is_folder(folder))
        return true;
    if (!listing_read(arena, folder, &accepted, error) ||
        !find_named(arena, config, &accepted, "reference", path, error))
        return false;
    for (size_t i = 0; i < accepted.names.count && !*path; i++)
        if (is_source(config, accepted.names.items[i]))
            *path = path_join(arena, folder, accepted.names.items[i]);
    bool own = path_within(problem->solutions, problem->path);
    return !*path || entry_require_inside(*path, own ? problem->path : problem->solutions, error);
}

bool programs_find(Arena *arena, const Config *config, const Listing *top, Problem *problem,
                   Error *error)
{
    return find_tool(arena, config, top, "validator", &problem->validator, error) &&
           find_tool(arena, config, top, "generator", &problem->generator, error) &&
           (problem->reference || !problem->solutions ||
            find_reference(arena, config, problem, error));
}
