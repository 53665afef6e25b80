/* Turns a SandboxAccess into a Landlock ruleset. */
#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "sandbox/host.h"

/* Newer than the oldest kernel headers that we build with. */
enum { FS_REFER = 1 << 13, FS_TRUNCATE = 1 << 14, FS_IOCTL_DEVICE = 1 << 15 };
enum { NET_BIND_AND_CONNECT = 3, SCOPE_SOCKETS_AND_SIGNALS = 3 };

typedef struct {
    uint64_t files, network, scopes;
} Handled;

enum {
    FILE_RIGHTS = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                  LANDLOCK_ACCESS_FS_WRITE_FILE | FS_TRUNCATE,
    READ_RIGHTS =
        LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    WRITE_RIGHTS = READ_RIGHTS | FILE_RIGHTS | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                   LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                   LANDLOCK_ACCESS_FS_MAKE_REG | FS_REFER,
};

typedef struct {
    int fd;
    Handled handled;
    Strings hidden;
} Ruleset;

static Handled handled_by(int abi)
{
    return (Handled){
        .files = (FS_REFER - 1) | (abi >= 2 ? FS_REFER : 0) | (abi >= 3 ? FS_TRUNCATE : 0) |
                 (abi >= 5 ? FS_IOCTL_DEVICE : 0),
        .network = abi >= 4 ? NET_BIND_AND_CONNECT : 0,
        .scopes = abi >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0,
    };
}

/* `path` is real, so a link here is one met while narrowing; what it names needs its own grant. */
static bool grant(const Ruleset *ruleset, const char *path, uint64_t rights, Error *error)
{
    struct stat status;
    SCOPED_FD fd = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0 && (errno == ENOENT || errno == EACCES))
        return true;
    if (fd < 0 || fstat(fd, &status) != 0)
        return fail_system(error, "%s: cannot open it for the sandbox: %m", path);
    if (S_ISLNK(status.st_mode))
        return true;
    struct landlock_path_beneath_attr rule = {
        .allowed_access =
            rights & ruleset->handled.files & (S_ISDIR(status.st_mode) ? UINT64_MAX : FILE_RIGHTS),
        .parent_fd = fd};
    return syscall(SYS_landlock_add_rule, ruleset->fd, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0 ||
           fail_system(error, "%s: Landlock cannot grant it: %m", path);
}

/* Landlock can only grant. So a tree that holds something hidden is granted piece by piece. */
static bool grant_around_hidden(const Ruleset *ruleset, const char *path, Error *error)
{
    bool holds_hidden = false;
    for (size_t i = 0; i < ruleset->hidden.count; i++)
        holds_hidden |= path_within(ruleset->hidden.items[i], path);
    if (!holds_hidden)
        return grant(ruleset, path, READ_RIGHTS, error);
    SCOPED_ARENA(arena);
    Strings names = {0};
    if (!strings_contain(ruleset->hidden, path))
        folder_list(&arena, path, &names, NULL);
    for (size_t i = 0; i < names.count; i++)
        if (!grant_around_hidden(ruleset, path_join(&arena, path, names.items[i]), error))
            return false;
    return true;
}

static bool grant_all(const Ruleset *ruleset, const SandboxAccess *access, Error *error)
{
    SCOPED_ARENA(arena);
    for (size_t i = 0; i < access->read.count; i++) {
        const char *path = path_real(&arena, access->read.items[i]);
        if (path && strings_contain(access->hidden, path))
            return fail_system(error,
                               "%s holds problems, history or the cache, but programs need to "
                               "read it; move them to a folder of their own",
                               path);
        if (path && !grant_around_hidden(ruleset, path, error))
            return false;
    }
    for (size_t i = 0; i < access->write.count; i++) {
        const char *path = path_real(&arena, access->write.items[i]);
        if (path && !grant(ruleset, path, WRITE_RIGHTS, error))
            return false;
    }
    return grant(ruleset, "/dev/null", WRITE_RIGHTS, error);
}

bool sandbox_rules(const SandboxHost *host, const SandboxAccess *access, int *rules, Error *error)
{
    *rules = -1;
    if (host->landlock_abi == 0)
        return true;
    Ruleset ruleset = {.handled = handled_by(host->landlock_abi), .hidden = access->hidden};
    ruleset.fd =
        (int)syscall(SYS_landlock_create_ruleset, &ruleset.handled, sizeof ruleset.handled, 0);
    if (ruleset.fd < 0)
        return fail_system(error, "cannot make a Landlock ruleset: %m");
    if (!grant_all(&ruleset, access, error))
        fd_close(&ruleset.fd);
    *rules = ruleset.fd;
    return *rules >= 0;
}
