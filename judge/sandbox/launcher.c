/* The launcher: a small program of its own that starts every confined process.
 *
 * It is separate because a child's peak memory starts from its parent's size. It drops its
 * privileges and loads the seccomp filter once, and each run inherits both, which is why a
 * confined start costs little more than a plain one. It outlives the judge just long enough to
 * kill what it started. It uses libc alone. */
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "sandbox/protocol.h"

typedef struct {
    LauncherSetup setup;
    pid_t pid;
    struct {
        LauncherRequest request;
        char text[LAUNCHER_MAX_TEXT];
    } message;
    int fds[FD_COUNT];
    char *words[LAUNCHER_MAX_WORDS + 2];
    /* The child shares this memory until its exec, and reports a failed step here. */
    LauncherReply failure;
    _Alignas(64) char child_stack[64 * 1024];
} Launcher;

/* A system call that the filter allows only to the holder of the key. */
static long keyed(const Launcher *launcher, long number, long a, long b, long c, long d)
{
    return syscall(number, a, b, c, d, 0L, launcher->setup.key);
}

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static void reply(const Launcher *launcher, LauncherReply answer, int fd)
{
    Control control = {.header = {CMSG_LEN(sizeof fd), SOL_SOCKET, SCM_RIGHTS}};
    memcpy(CMSG_DATA(&control.header), &fd, sizeof fd);
    struct iovec part = {&answer, sizeof answer};
    struct msghdr message = {.msg_iov = &part,
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = fd < 0 ? 0 : CMSG_SPACE(sizeof fd)};
    keyed(launcher, SYS_sendmsg, LAUNCHER_SOCKET, (long)&message, MSG_NOSIGNAL, 0);
}

/* False once the judge is gone. */
static bool receive(Launcher *launcher)
{
    Control control;
    struct iovec part = {&launcher->message, sizeof launcher->message};
    struct msghdr message = {.msg_iov = &part,
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    if (keyed(launcher, SYS_recvmsg, LAUNCHER_SOCKET, (long)&message, MSG_CMSG_CLOEXEC, 0) <= 0 ||
        (message.msg_flags & (MSG_TRUNC | MSG_CTRUNC)))
        return false;
    memset(launcher->fds, -1, sizeof launcher->fds);
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (header)
        memcpy(launcher->fds, CMSG_DATA(header), header->cmsg_len - CMSG_LEN(0));
    return true;
}

static LauncherReply failed_at(LauncherStep step)
{
    return (LauncherReply){.kind = REPLY_FAILED, .step = step, .cause = errno};
}

/* Sets a limit for good, or keeps a lower one that the judge was started with. */
static bool lower_limit(int resource, rlim_t value)
{
    struct rlimit limit = {value, value};
    return setrlimit(resource, &limit) == 0 || errno == EPERM;
}

static bool drop_privileges(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[2] = {{0}};
    umask(077);
    /* With no_new_privs, even root's exec regains no capability. Huge pages would let memory
     * leap between two samples. A core limit of 1, unlike 0, also stops a piped core handler. */
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(SYS_capset, &header, none) == 0 &&
           prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0 && lower_limit(RLIMIT_CORE, 1) &&
           lower_limit(RLIMIT_MEMLOCK, 0) && lower_limit(RLIMIT_SIGPENDING, 4096);
}

/* If memory runs out all the same, the kernel is to kill a run and none of the user's programs. */
static void volunteer_for_oom_kill(void)
{
    int fd = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (fd >= 0) {
        TEMP_FAILURE_RETRY(write(fd, "1000", 4));
        close(fd);
    }
}

/* The judge offers a second filter if the first fails for want of a listener. */
static bool confine_self(Launcher *launcher)
{
    LauncherSetup *setup = &launcher->setup;
    while (read(LAUNCHER_SOCKET, setup, sizeof *setup) > 0) {
        if (!drop_privileges()) {
            reply(launcher, failed_at(STEP_PRIVILEGES), -1);
            continue;
        }
        /* Kernels before 5.16 would otherwise slow every run with a speculation barrier. */
        unsigned flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW |
                         (setup->listener ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
        struct sock_fprog program = {setup->length, setup->filter};
        int listener = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
        if (listener < 0) {
            reply(launcher, failed_at(STEP_FILTER), -1);
            continue;
        }
        reply(launcher, (LauncherReply){.kind = REPLY_READY}, setup->listener ? listener : -1);
        if (setup->listener)
            close(listener);
        return true;
    }
    return false;
}

static bool join_own_group(Launcher *launcher)
{
    return keyed(launcher, SYS_setpgid, 0, 0, 0, 0) == 0 &&
           keyed(launcher, SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0) == 0 &&
           getppid() == launcher->pid;
}

/* Every other descriptor is close-on-exec. */
static bool connect_streams(Launcher *launcher)
{
    for (int stream = FD_INPUT; stream <= FD_ERRORS; stream++)
        if (dup2(launcher->fds[stream], stream) < 0)
            return false;
    return true;
}

static bool enter_folder(Launcher *launcher)
{
    return chdir(launcher->message.text) == 0;
}

static bool set_limits(Launcher *launcher)
{
    const LauncherRequest *request = &launcher->message.request;
    /* Solutions may raise their stack limit; the stack is counted as memory anyway. */
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) != 0)
        return false;
    stack.rlim_cur = request->stack_bytes;
    return setrlimit(RLIMIT_STACK, &stack) == 0 && lower_limit(RLIMIT_CPU, request->cpu_seconds) &&
           lower_limit(RLIMIT_FSIZE, request->file_bytes) &&
           lower_limit(RLIMIT_NPROC, request->user_tasks);
}

/* Each run gets a Landlock domain of its own, which also walls it off from the launcher. */
static bool restrict_files(Launcher *launcher)
{
    int rules = launcher->fds[FD_RULES];
    if (rules < 0)
        return true;
    if (launcher->message.request.own_proc) {
        struct landlock_path_beneath_attr own = {
            .allowed_access = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
            .parent_fd = open("/proc/self", O_PATH | O_CLOEXEC)};
        if (keyed(launcher, SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, (long)&own,
                  0) != 0)
            return false;
    }
    return keyed(launcher, SYS_landlock_restrict_self, rules, 0, 0, 0) == 0;
}

/* With no listener to vet signals, a second filter admits only those aimed at the run's first
 * process, whose ID is known only now. The main filter has refused foreign ABIs. */
static bool restrict_signals(Launcher *launcher)
{
    if (launcher->setup.listener)
        return true;
    const uint32_t refusal =
        launcher->message.request.tree ? SECCOMP_RET_ERRNO | EPERM : SECCOMP_RET_KILL_PROCESS;
    const uint32_t low_word = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 4 : 0;
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_kill, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tkill, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tgkill, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args) + low_word),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)getpid(), 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, refusal),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
    return keyed(launcher, SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                 (long)&program, 0) == 0;
}

static bool execute(Launcher *launcher)
{
    const LauncherRequest *request = &launcher->message.request;
    char **arguments = launcher->words, **environment = arguments + request->argument_count + 1;
    if (!lower_limit(RLIMIT_NOFILE, request->open_files))
        return false;
    /* A program just written is busy while another thread of the judge, halfway through a spawn,
     * still holds a copy of the descriptor. */
    for (int attempt = 0; attempt < 1000; attempt++) {
        keyed(launcher, SYS_execve, (long)arguments[0], (long)arguments, (long)environment, 0);
        if (errno != ETXTBSY)
            break;
        usleep(1000);
    }
    return false;
}

static int become_program(void *context)
{
    static const struct {
        LauncherStep step;
        bool (*take)(Launcher *launcher);
    } STEPS[] = {
        {STEP_PROCESS, join_own_group},
        {STEP_STREAMS, connect_streams},
        {STEP_FOLDER, enter_folder},
        {STEP_LIMITS, set_limits},
        {STEP_LANDLOCK, restrict_files},
        {STEP_FILTER, restrict_signals},
        {STEP_EXEC, execute},
    };
    Launcher *launcher = context;
    size_t next = 0;
    while (STEPS[next].take(launcher))
        next++;
    launcher->failure = failed_at(STEPS[next].step);
    return 127;
}

static void split_words(Launcher *launcher)
{
    const LauncherRequest *request = &launcher->message.request;
    const uint32_t counts[] = {request->argument_count, request->environment_count};
    char *text = launcher->message.text, **word = launcher->words;
    for (size_t list = 0; list < 2; list++) {
        for (uint32_t i = 0; i < counts[list]; i++) {
            text += strlen(text) + 1;
            *word++ = text;
        }
        *word++ = NULL;
    }
}

/* Kills the run's group and reaps all of it. The group's ID cannot have been reused, since its
 * leader is not reaped until after the kill. */
static LauncherReply collect(const Launcher *launcher, pid_t leader)
{
    LauncherReply ended = {.kind = REPLY_ENDED};
    keyed(launcher, SYS_kill, -leader, SIGKILL, 0, 0);
    struct rusage usage;
    int status;
    for (pid_t pid; (pid = wait4(-1, &status, __WALL, &usage)) > 0;) {
        if (pid == leader)
            ended.status = status;
        ended.cpu_ns += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * INT64_C(1000000000) +
                        (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
        ended.peak_kib = MAX(ended.peak_kib, usage.ru_maxrss);
    }
    return ended;
}

static void run(Launcher *launcher)
{
    split_words(launcher);
    launcher->failure = (LauncherReply){.kind = REPLY_STARTED};
    int64_t start_ns = now_ns();
    int pidfd = -1;
    /* clone has no spare argument, but ignores its last two without the flags that use them. */
    void *key = (void *)(uintptr_t)launcher->setup.key;
    pid_t pid = clone(become_program, launcher->child_stack + sizeof launcher->child_stack,
                      CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD, launcher, &pidfd, key, key);
    LauncherReply answer = pid < 0 ? failed_at(STEP_PROCESS) : launcher->failure;
    for (int i = 0; i < FD_COUNT; i++)
        close(launcher->fds[i]);
    if (answer.kind == REPLY_STARTED) {
        answer.pid = pid;
        reply(launcher, answer, -1);
        /* The program's end, a kill request and the judge's death all lead to the same step. */
        struct pollfd events[] = {{pidfd, POLLIN, 0}, {LAUNCHER_SOCKET, POLLIN, 0}};
        TEMP_FAILURE_RETRY(poll(events, 2, -1));
        answer = collect(launcher, pid);
        answer.wall_ns = now_ns() - start_ns;
    } else if (pid > 0) {
        collect(launcher, pid);
    }
    close(pidfd);
    reply(launcher, answer, -1);
}

int main(void)
{
    static Launcher launcher;
    launcher.pid = getpid();
    volunteer_for_oom_kill();
    if (fcntl(LAUNCHER_SOCKET, F_SETFD, FD_CLOEXEC) != 0 || !confine_self(&launcher))
        return 1;
    while (receive(&launcher))
        if (launcher.message.request.kind == REQUEST_START)
            run(&launcher);
    return 0;
}
