/* What this process may use of the machine. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Physical cores within its affinity mask and CPU quota; at least 1. Two threads of one core
 * slow each other, and would inflate measured times. */
size_t machine_cores(void);
/* Memory that can be had without swapping, within its cgroup's limit. */
int64_t machine_free_bytes(void);
