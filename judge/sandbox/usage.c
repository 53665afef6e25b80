#include "sandbox/usage.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/strings.h"
#include "base/units.h"

/* Reads /proc/PID/task/TID/NAME. False if the task is gone. */
static bool read_entry(pid_t pid, pid_t tid, const char *name, Buffer *text)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", pid, tid, name);
    SCOPED_FD fd = open(path, O_RDONLY | O_CLOEXEC);
    return fd >= 0 && fd_read(fd, path, MIB, text, NULL) && text->size;
}

/* The kernel escapes newlines in the process's name, so a field cannot be forged. */
static int64_t field(const Buffer *status, const char *label)
{
    const char *found = strstr(buffer_text(status), label);
    return found ? strtoll(found + strlen(label), NULL, 10) : 0;
}

static void close_list(DIR **list)
{
    if (*list)
        closedir(*list);
}

static DIR *list_entry(pid_t pid, const char *name)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return opendir(path);
}

/* The next numbered entry, or 0. */
static pid_t next_id(DIR *list)
{
    for (const struct dirent *entry; list && (entry = readdir(list));) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id > 0)
            return id;
    }
    return 0;
}

static void read_status(pid_t pid, pid_t tid, Usage *usage)
{
    SCOPED_BUFFER(status);
    read_entry(pid, tid, "status", &status);
    /* Page tables count where they exceed what the resident memory explains: reading a huge
     * untouched map fills them and nothing else. */
    int64_t resident_kib = field(&status, "\nVmRSS:") + field(&status, "\nVmSwap:");
    usage->memory_kib =
        resident_kib + MAX(0, field(&status, "\nVmPTE:") - resident_kib / 256 - 512);
    usage->tasks = MAX(usage->tasks, field(&status, "\nThreads:"));
}

Usage usage_of_process(pid_t pid)
{
    Usage usage = {0};
    clockid_t clock;
    struct timespec spent;
    if (clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &spent) == 0)
        usage.cpu_ns = spent.tv_sec * SECOND_NS + spent.tv_nsec;
    read_status(pid, pid, &usage);
    if (usage.memory_kib == 0 && usage.tasks > 1) {
        /* A first thread that has ended shows no memory, while the others go on using it. */
        SCOPED(close_list) DIR *threads = list_entry(pid, "task");
        for (pid_t tid; usage.memory_kib == 0 && (tid = next_id(threads));)
            read_status(pid, tid, &usage);
    }
    return usage;
}

/* The time of the children that a process has already reaped: fields 16 and 17 of `stat`. */
static int64_t reaped_cpu_ns(pid_t pid)
{
    SCOPED_BUFFER(text);
    char *at = read_entry(pid, pid, "stat", &text) ? strrchr(text.data, ')') : NULL;
    for (int column = 2; at && column < 16; column++)
        at = strchr(at + 1, ' ');
    if (!at)
        return 0;
    int64_t ticks = strtoll(at, &at, 10);
    ticks += strtoll(at, NULL, 10);
    return ticks * (SECOND_NS / sysconf(_SC_CLK_TCK));
}

static pid_t next_member(DIR *processes, pid_t group)
{
    pid_t pid;
    do
        pid = next_id(processes);
    while (pid && getpgid(pid) != group);
    return pid;
}

Usage usage_of_group(pid_t group, int64_t most_tasks)
{
    Usage total = {0};
    SCOPED(close_list) DIR *processes = opendir("/proc");
    for (pid_t pid; total.tasks <= most_tasks && (pid = next_member(processes, group));) {
        Usage usage = usage_of_process(pid);
        total.cpu_ns += usage.cpu_ns + reaped_cpu_ns(pid);
        total.memory_kib += usage.memory_kib;
        total.tasks += usage.tasks;
    }
    return total;
}

static int64_t nameless_bytes(pid_t pid, dev_t device)
{
    int64_t bytes = 0;
    SCOPED(close_list) DIR *files = list_entry(pid, "fd");
    for (const struct dirent *entry; files && (entry = readdir(files));) {
        struct stat file;
        if (fstatat(dirfd(files), entry->d_name, &file, 0) == 0 && file.st_nlink == 0 &&
            file.st_dev == device)
            bytes += file.st_blocks * 512;
    }
    return bytes;
}

int64_t usage_nameless_bytes(pid_t group, dev_t device)
{
    int64_t bytes = 0;
    SCOPED(close_list) DIR *processes = opendir("/proc");
    for (pid_t pid; (pid = next_member(processes, group));)
        bytes += nameless_bytes(pid, device);
    return bytes;
}

int64_t usage_waiting_ns(pid_t pid)
{
    int64_t longest_ns = 0;
    SCOPED(close_list) DIR *threads = list_entry(pid, "task");
    for (pid_t tid; (tid = next_id(threads));) {
        SCOPED_BUFFER(text);
        read_entry(pid, tid, "schedstat", &text);
        longest_ns = MAX(longest_ns, field(&text, " "));
    }
    return longest_ns;
}

int64_t usage_group_waiting_ns(pid_t group)
{
    int64_t longest_ns = 0;
    SCOPED(close_list) DIR *processes = opendir("/proc");
    for (pid_t pid; (pid = next_member(processes, group));) {
        int64_t waiting_ns = usage_waiting_ns(pid);
        longest_ns = MAX(longest_ns, waiting_ns);
    }
    return longest_ns;
}

/* The state follows the name, which may itself hold brackets. */
static bool is_asleep(pid_t pid)
{
    SCOPED(close_list) DIR *threads = list_entry(pid, "task");
    for (pid_t tid; (tid = next_id(threads));) {
        SCOPED_BUFFER(text);
        const char *state = read_entry(pid, tid, "stat", &text) ? strrchr(text.data, ')') : NULL;
        if (state && (string_starts(state, ") R") || string_starts(state, ") D")))
            return false;
    }
    return true;
}

bool usage_group_is_asleep(pid_t group)
{
    SCOPED(close_list) DIR *processes = opendir("/proc");
    for (pid_t pid; (pid = next_member(processes, group));)
        if (!is_asleep(pid))
            return false;
    return true;
}
