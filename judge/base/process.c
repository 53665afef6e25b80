#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/units.h"

pid_t process_spawn(const char *const *argv, const char *const *environment, int fd, int as)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (fd >= 0)
        posix_spawn_file_actions_adddup2(&actions, fd, as);
    for (int stream = 0; stream < 3; stream++)
        if (fd < 0 || stream != as)
            posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, MAX(as, 2) + 1);
    posix_spawn_file_actions_addchdir_np(&actions, "/");

    posix_spawnattr_t attributes;
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    pid_t pid;
    int cause = posix_spawn(&pid, argv[0], &actions, &attributes, (char *const *)argv,
                            (char *const *)environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = cause;
    return cause ? -1 : pid;
}

/* True if `fd` became readable in time. */
static bool await(int fd, int64_t deadline_ns)
{
    while (clock_now_ns() < deadline_ns && !interrupt_requested())
        if (poll(&(struct pollfd){fd, POLLIN, 0}, 1, 100) > 0)
            return true;
    return false;
}

/* True if the pipe was read to its end in time. */
static bool read_until(int fd, int64_t deadline_ns, Buffer *output)
{
    while (output->size < MIB && await(fd, deadline_ns)) {
        char chunk[4096];
        ssize_t size = read(fd, chunk, sizeof chunk);
        if (size <= 0)
            return size == 0;
        buffer_add(output, chunk, (size_t)size);
    }
    return false;
}

bool process_output(const char *const *argv, int64_t timeout_ns, Buffer *output, Error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_system(error, "cannot make a pipe: %m");
    SCOPED_FD reading = ends[0];
    pid_t pid = process_spawn(argv, (const char *const *)environ, ends[1], STDOUT_FILENO);
    fd_close(&ends[1]);
    if (pid < 0)
        return fail_system(error, "%s: cannot start it: %m", argv[0]);
    int64_t deadline_ns = clock_now_ns() + timeout_ns;
    SCOPED_FD ended = (int)syscall(SYS_pidfd_open, pid, 0);
    if (!read_until(reading, deadline_ns, output) || !await(ended, deadline_ns))
        kill(-pid, SIGKILL);
    int status = -1;
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    if (interrupt_requested())
        return fail_interrupted(error);
    return status == 0 || fail_system(error, "%s failed", argv[0]);
}
