#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fts.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

bool folder_make(const char *path, Error *error)
{
    if (path_is_folder(path))
        return true;
    SCOPED_ARENA(arena);
    const char *parent = path_parent(&arena, path);
    if (!string_equal(parent, path) && !folder_make(parent, error))
        return false;
    return mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_folder(path)) ||
           fail_system(error, "%s: cannot make this folder: %m", path);
}

bool folder_list(Arena *arena, const char *path, Strings *names, Error *error)
{
    *names = (Strings){0};
    DIR *folder = opendir(path);
    if (!folder)
        return fail_input(error, "%s: cannot list this folder: %m", path);
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (!string_equal(entry->d_name, ".") && !string_equal(entry->d_name, ".."))
            strings_add(arena, names, arena_string(arena, entry->d_name));
    closedir(folder);
    strings_sort(*names);
    return true;
}

static void close_walk(FTS **walk)
{
    fts_close(*walk);
}

static FTS *open_walk(const char *path, int options)
{
    char *roots[] = {(char *)path, NULL};
    return memory_checked(fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR | options, NULL));
}

bool folder_files(Arena *arena, const char *path, Strings *files, Error *error)
{
    *files = (Strings){0};
    const char *root = path_join(arena, path, "");
    SCOPED(close_walk) FTS *walk = open_walk(root, FTS_NOSTAT | FTS_COMFOLLOW);
    for (FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_level > 0 && path_is_clutter(entry->fts_name)) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_errno) {
            return fail_input(error, "%s: cannot list it: %s", entry->fts_path,
                              strerror(entry->fts_errno));
        } else if (entry->fts_level > FOLDER_MAX_DEPTH || files->count > FOLDER_MAX_FILES) {
            return fail_input(error, "%s: it is past the limit of %d files or %d nested folders",
                              path, FOLDER_MAX_FILES, FOLDER_MAX_DEPTH);
        } else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP) {
            strings_add(arena, files, arena_string(arena, entry->fts_path + strlen(root)));
        }
    }
    strings_sort(*files);
    return true;
}

bool folder_copy(const char *from, const char *to, Error *error)
{
    SCOPED_ARENA(arena);
    Strings files;
    if (!folder_files(&arena, from, &files, error) || !folder_make(to, error))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (!file_copy(path_join(&arena, from, files.items[i]),
                       path_join(&arena, to, files.items[i]), error))
            return false;
    return true;
}

int64_t folder_bytes(const char *path)
{
    int64_t bytes = 0;
    SCOPED(close_walk) FTS *walk = open_walk(path, 0);
    for (const FTSENT *entry; (entry = fts_read(walk));)
        if (entry->fts_info != FTS_NS && entry->fts_info != FTS_DP)
            bytes += MAX(entry->fts_statp->st_blocks * 512, 4096);
    return bytes;
}

void folder_remove(const char *path)
{
    SCOPED(close_walk) FTS *walk = open_walk(path, 0);
    for (const FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_DP || entry->fts_info == FTS_DNR)
            rmdir(entry->fts_path);
        else if (entry->fts_info != FTS_D)
            unlink(entry->fts_path);
        else if ((entry->fts_statp->st_mode & S_IRWXU) != S_IRWXU)
            chmod(entry->fts_path, S_IRWXU);
    }
}
