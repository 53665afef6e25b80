#include "base/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/interrupt.h"
#include "base/library.h"
#include "base/path.h"
#include "base/text.h"
#include "base/units.h"

#define SONAME "libarchive.so.13"
#define ZIP_MAGIC "PK\3\4"

/* The seekable reader goes by the central directory, which alone tells a link from a file. */
#define FUNCTIONS(X)                    \
    X(read_new)                         \
    X(read_support_format_zip_seekable) \
    X(read_open_fd)                     \
    X(read_next_header)                 \
    X(read_data)                        \
    X(read_free)                        \
    X(error_string)                     \
    X(entry_pathname)                   \
    X(entry_filetype)                   \
    X(entry_size)                       \
    X(entry_is_encrypted)

typedef struct {
#define DECLARE(name) __typeof__(archive_##name) *(name);
    FUNCTIONS(DECLARE)
#undef DECLARE
} Library;

typedef struct {
    Library library;
    struct archive *archive;
    const char *folder;
    ArchiveLimits limits;
    int64_t total_bytes;
} Unpacking;

static bool load_library(Library *library, Error *error)
{
#define ENTRY(name) {"archive_" #name, (void *)&library->name},
    const LibraryFunction functions[] = {FUNCTIONS(ENTRY)};
#undef ENTRY
    return library_load(SONAME, functions, COUNT_OF(functions),
                        "install libarchive, or unpack the zip yourself", error);
}

static void finish_unpacking(Unpacking *job)
{
    if (job->archive)
        job->library.read_free(job->archive);
}

static bool fail_damaged(const Unpacking *job, Error *error)
{
    const char *cause = job->library.error_string(job->archive);
    cause = cause ? cause : "unknown cause";
    return fail_input(error, "it is damaged or not a zip (%.*s); make or download it again",
                      (int)strcspn(cause, "\n"), cause);
}

static bool check_size(const Unpacking *job, int64_t size, Error *error)
{
    SCOPED_ARENA(arena);
    if (size > job->limits.file_bytes)
        return fail_input(error, "it is larger than the limit of %s",
                          units_size(&arena, job->limits.file_bytes));
    return size <= job->limits.total_bytes - job->total_bytes ||
           fail_input(error, "it takes the archive past the limit of %s unpacked",
                      units_size(&arena, job->limits.total_bytes));
}

static bool write_contents(Unpacking *job, const char *path, Error *error)
{
    SCOPED_FD fd = file_create(path, 0666, error);
    if (fd < 0)
        return false;
    char chunk[32 * KIB];
    for (int64_t written = 0; !interrupt_requested();) {
        la_ssize_t size = job->library.read_data(job->archive, chunk, sizeof chunk);
        if (size < 0)
            return fail_damaged(job, error);
        if (size == 0) {
            job->total_bytes += written;
            return true;
        }
        written += size;
        if (!check_size(job, written, error))
            return false;
        if (!fd_write(fd, (Bytes){chunk, (size_t)size}))
            return fail_system(error, "cannot unpack it: %m");
    }
    return fail_interrupted(error);
}

/* In Big5, GBK and Shift JIS, the second byte of a character may be that of a backslash. */
static char *with_forward_slashes(Arena *arena, const char *stored)
{
    char *name = arena_string(arena, stored);
    bool legacy = !text_is_utf8(bytes_of(name));
    for (char *at = name; *at; at++) {
        if (legacy && *at & 0x80 && at[1])
            at++;
        else if (*at == '\\')
            *at = '/';
    }
    return name;
}

/* Drops what archivers add to a relative path: Windows's slashes, "./" and a folder's last "/". */
static const char *plain_name(Arena *arena, const char *stored)
{
    char *name = with_forward_slashes(arena, stored);
    while (string_starts(name, "./"))
        name += strlen("./");
    if (strlen(name) > 1 && string_ends(name, "/"))
        name[strlen(name) - 1] = '\0';
    return name;
}

static bool check_new_name(const Unpacking *job, const char *name, Error *error)
{
    SCOPED_ARENA(arena);
    for (size_t at = 0, depth = 1;; at++, depth++) {
        size_t length = strcspn(name + at, "/");
        at += length;
        const char *path = path_join(&arena, job->folder, arena_copy(&arena, name, at));
        if (depth > FOLDER_MAX_DEPTH || length > NAME_MAX || strlen(path) >= PATH_MAX)
            return fail_input(error, "its name is too long, or past %d nested folders",
                              FOLDER_MAX_DEPTH);
        if (path_exists(path) && !(name[at] && path_is_folder(path)))
            return fail_input(error, "the archive uses this name twice; keep one");
        if (!name[at])
            return true;
    }
}

/* An empty folder can mean something, such as a student who handed in nothing. */
static bool keep_folder(const Unpacking *job, const char *name, Error *error)
{
    SCOPED_ARENA(arena);
    while (path_is_clutter(name) && strchr(name, '/'))
        name = path_parent(&arena, name);
    return path_is_clutter(name) || !check_new_name(job, name, NULL) ||
           folder_make(path_join(&arena, job->folder, name), error);
}

static bool mark_link(const Unpacking *job, const char *name, Error *error)
{
    SCOPED_ARENA(arena);
    const char *path = path_join(&arena, job->folder, name);
    return check_new_name(job, name, error) && folder_make(path_parent(&arena, path), error) &&
           (mkfifo(path, 0600) == 0 || fail_system(error, "cannot unpack it: %m"));
}

static bool unpack_entry(Unpacking *job, struct archive_entry *entry, const char *stored,
                         Error *error)
{
    SCOPED_ARENA(arena);
    const char *name = plain_name(&arena, stored);
    mode_t type = job->library.entry_filetype(entry);
    if (type == AE_IFDIR && (!*name || string_equal(name, ".")))
        return true;
    bool has_drive = isalpha((unsigned char)name[0]) && string_starts(name + 1, ":/");
    if (has_drive || !path_stays_inside(name))
        return fail_input(error, "this path leads outside the archive; zip with relative paths");
    if (type == AE_IFDIR || path_is_clutter(name))
        return keep_folder(job, name, error);
    if (type != AE_IFREG && job->limits.marks_links)
        return mark_link(job, name, error);
    if (type != AE_IFREG)
        return fail_input(error, "it is a link or a special file; zip the file itself");
    if (job->library.entry_is_encrypted(entry))
        return fail_input(error, "it is encrypted; zip it without a password");
    return check_new_name(job, name, error) &&
           check_size(job, job->library.entry_size(entry), error) &&
           write_contents(job, path_join(&arena, job->folder, name), error);
}

static bool unpack_entries(Unpacking *job, Error *error)
{
    for (size_t count = 1;; count++) {
        struct archive_entry *entry;
        int result = job->library.read_next_header(job->archive, &entry);
        if (result == ARCHIVE_EOF)
            return true;
        const char *name = result >= ARCHIVE_WARN ? job->library.entry_pathname(entry) : NULL;
        if (!name)
            return fail_damaged(job, error);
        if (count > job->limits.entries)
            return fail_input(error, "it is past the limit of %zu entries", job->limits.entries);
        if (!unpack_entry(job, entry, name, error))
            return fail_within(error, "%s", name);
    }
}

static bool unpack(int fd, const char *folder, ArchiveLimits limits, Error *error)
{
    SCOPED(finish_unpacking) Unpacking job = {.folder = folder, .limits = limits};
    if (!load_library(&job.library, error))
        return false;
    job.archive = memory_checked(job.library.read_new());
    job.library.read_support_format_zip_seekable(job.archive);
    if (job.library.read_open_fd(job.archive, fd, 64 * KIB) != ARCHIVE_OK)
        return fail_damaged(&job, error);
    return folder_make(folder, error) && unpack_entries(&job, error);
}

bool archive_unpack(const char *path, const char *folder, ArchiveLimits limits, Error *error)
{
    SCOPED_ARENA(arena);
    SCOPED_FD fd = file_open(path, error);
    if (fd < 0)
        return false;
    /* The list of entries is read whole, so the archive's own size is bounded too. */
    int64_t most = limits.total_bytes + (int64_t)limits.entries * KIB;
    if (file_size(path) > most)
        return fail_input(error, "%s: it is larger than the limit of %s", path,
                          units_size(&arena, limits.total_bytes));
    return unpack(fd, folder, limits, error) || fail_within(error, "%s", path);
}

bool archive_is_zip(const char *path)
{
    if (!path_is_file(path))
        return false;
    char start[sizeof ZIP_MAGIC - 1];
    SCOPED_FD fd = file_open(path, NULL);
    return string_ends(path, ".zip") || (fd >= 0 && read(fd, start, sizeof start) == sizeof start &&
                                         memcmp(start, ZIP_MAGIC, sizeof start) == 0);
}
