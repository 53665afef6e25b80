#include "problem/create.h"

#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "problem/journal.h"

#define SETTINGS "problem.ini"
#define DATA "data"

static bool require_empty(Arena *arena, const char *folder, Error *error)
{
    Strings names;
    if (!folder_list(arena, folder, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (!path_is_clutter(names.items[i]))
            return fail_input(error, "%s: it already exists and is not empty; choose another name",
                              folder);
    return true;
}

static bool fill(Arena *arena, const char *folder, const char *time_limit, const char *memory_limit,
                 Error *error)
{
    SCOPED_BUFFER(settings);
    buffer_add_text(&settings, "[problem]\n");
    if (time_limit)
        buffer_printf(&settings, "time_limit = %s\n", time_limit);
    if (memory_limit)
        buffer_printf(&settings, "memory_limit = %s\n", memory_limit);
    const char *file = path_join(arena, folder, SETTINGS);
    return file_replace(file, buffer_bytes(&settings), error) && file_sync(file, error) &&
           folder_make(path_join(arena, folder, DATA "/sample"), error) &&
           folder_make(path_join(arena, folder, DATA "/secret"), error) && file_sync(folder, error);
}

bool problem_create(const char *folder, const char *time_limit, const char *memory_limit,
                    Error *error)
{
    SCOPED_ARENA(arena);
    SCOPED_FD lock = -1;
    bool existed = path_exists(folder);
    if (existed && !path_is_folder(folder))
        return fail_input(error, "%s: a file has this name; choose another", folder);
    if (!folder_make(folder, error) || !journal_lock(folder, true, &lock, error) ||
        !require_empty(&arena, folder, error))
        return false;
    if (fill(&arena, folder, time_limit, memory_limit, error))
        return true;
    folder_remove(path_join(&arena, folder, SETTINGS));
    folder_remove(path_join(&arena, folder, DATA));
    if (!existed)
        rmdir(folder);
    return false;
}
