#include "base/machine.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/file.h"
#include "base/units.h"

/* The number after `label` in a kernel file, or `otherwise`. */
static int64_t read_number(const char *path, const char *label, int64_t otherwise)
{
    SCOPED_ARENA(arena);
    Bytes text;
    const char *at = file_read(&arena, path, MIB, &text, NULL) ? strstr(text.data, label) : NULL;
    if (!at)
        return otherwise;
    char *end;
    int64_t number = strtoll(at + strlen(label), &end, 10);
    return end == at + strlen(label) ? otherwise : number;
}

size_t machine_cores(void)
{
    SCOPED_ARENA(arena);
    cpu_set_t allowed, cores;
    CPU_ZERO(&cores);
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return 1;
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &allowed))
            continue;
        const char *siblings = arena_printf(
            &arena, "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu);
        CPU_SET(read_number(siblings, "", cpu), &cores);
    }
    const char *quota = "/sys/fs/cgroup/cpu.max";
    int64_t granted = read_number(quota, "", INT64_MAX) / MAX(1, read_number(quota, " ", 1));
    return (size_t)MAX(1, MIN(CPU_COUNT(&cores), granted));
}

int64_t machine_free_bytes(void)
{
    int64_t free_bytes = read_number("/proc/meminfo", "MemAvailable:", MIB) * KIB;
    int64_t limit_bytes = read_number("/sys/fs/cgroup/memory.max", "", INT64_MAX);
    return MIN(free_bytes, limit_bytes);
}
