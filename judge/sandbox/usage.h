/* What a running program holds, has spent and is doing, read from /proc. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    int64_t cpu_ns;
    int64_t memory_kib; /* 0 once it has begun to exit */
    int64_t tasks;
} Usage;

/* One process with its threads. */
Usage usage_of_process(pid_t pid);
/* The sum over a process group. Gives up once it has counted more than `most_tasks`. */
Usage usage_of_group(pid_t group, int64_t most_tasks);
/* The space on one device taken by files that a group holds open and that have no name. */
int64_t usage_nameless_bytes(pid_t group, dev_t device);
/* The longest that any of a process's threads has waited for a free core. */
int64_t usage_waiting_ns(pid_t pid);
/* The same, for the processes of a group. */
int64_t usage_group_waiting_ns(pid_t group);
/* No thread in the group is running, waiting for a core or waiting for the disk. */
bool usage_group_is_asleep(pid_t group);
