#include "base/scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"

#define PREFIX ".judge-scratch-"

/* Locks a folder of ours that nobody holds and that still exists; else -1. */
static int claim(const char *path)
{
    struct stat status;
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd >= 0 && (flock(fd, LOCK_EX | LOCK_NB) != 0 || fstat(fd, &status) != 0 ||
                    status.st_uid != geteuid() || !path_exists(path)))
        fd_close(&fd);
    return fd;
}

static void remove_abandoned(const char *parent)
{
    DIR *folder = opendir(parent);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (!string_starts(entry->d_name, PREFIX))
            continue;
        SCOPED_ARENA(arena);
        const char *path = path_join(&arena, parent, entry->d_name);
        SCOPED_FD lock = claim(path);
        if (lock >= 0)
            folder_remove(path);
    }
    closedir(folder);
}

bool scratch_open(Scratch *scratch, const char *parent, Error *error)
{
    SCOPED_ARENA(arena);
    const char *real = path_real(&arena, parent);
    if (real)
        remove_abandoned(real);
    /* Another judge may take a folder for abandoned between its making and its locking. */
    for (int attempt = 0; real && attempt < 100; attempt++) {
        char *path = path_join(&arena, real, PREFIX "XXXXXX");
        if (!mkdtemp(path))
            break;
        scratch->lock = claim(path);
        if (scratch->lock >= 0) {
            pthread_mutex_init(&scratch->remaking, NULL);
            scratch->path = memory_checked(strdup(path));
            return true;
        }
        rmdir(path);
    }
    return fail_system(error, "%s: cannot make a scratch folder there: %m", parent);
}

/* Someone may clean out the parent under a server or a worker. */
static void remake(Scratch *scratch)
{
    SCOPED_FD lock = mkdir(scratch->path, 0700) == 0 ? claim(scratch->path) : -1;
    if (lock >= 0)
        dup3(lock, scratch->lock, O_CLOEXEC);
}

char *scratch_folder(Scratch *scratch, Arena *arena, Error *error)
{
    char *path = arena_printf(arena, "%s/%u", scratch->path, atomic_fetch_add(&scratch->made, 1));
    /* Through the descriptor, since a stranger could take the name of a folder that is gone. */
    if (mkdirat(scratch->lock, path_name(path), 0700) == 0)
        return path;
    pthread_mutex_lock(&scratch->remaking);
    remake(scratch);
    pthread_mutex_unlock(&scratch->remaking);
    if (mkdirat(scratch->lock, path_name(path), 0700) == 0)
        return path;
    error_set(error, ERROR_SYSTEM, "%s: cannot make a scratch folder: %m", path);
    return NULL;
}

void scratch_close(Scratch *scratch)
{
    if (!scratch->path)
        return;
    folder_remove(scratch->path);
    fd_close(&scratch->lock);
    free(scratch->path);
    scratch->path = NULL;
}
