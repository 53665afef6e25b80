/* Whether a running program is doing anything, read from /proc. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* No thread in the process group is running, waiting for a core or waiting for the disk. */
bool activity_group_is_asleep(pid_t group);
