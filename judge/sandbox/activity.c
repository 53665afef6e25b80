#include "sandbox/activity.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/units.h"

static bool is_asleep(Arena *arena, const char *process)
{
    const char *folder = arena_printf(arena, "/proc/%s/task", process);
    Strings threads = {0};
    folder_list(arena, folder, &threads, NULL);
    for (size_t i = 0; i < threads.count; i++) {
        const char *path = arena_printf(arena, "%s/%s/stat", folder, threads.items[i]);
        Bytes text;
        /* The state follows the name, which may itself hold brackets. */
        const char *state =
            file_read(arena, path, MIB, &text, NULL) ? strrchr(text.data, ')') : NULL;
        if (state && (string_starts(state, ") R") || string_starts(state, ") D")))
            return false;
    }
    return true;
}

bool activity_group_is_asleep(pid_t group)
{
    SCOPED_ARENA(arena);
    Strings names = {0};
    folder_list(&arena, "/proc", &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        pid_t pid = (pid_t)strtol(names.items[i], NULL, 10);
        if (pid > 0 && getpgid(pid) == group && !is_asleep(&arena, names.items[i]))
            return false;
    }
    return true;
}
