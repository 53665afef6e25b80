/* Shares independent pieces of work among threads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Returns false to keep further indexes from starting. */
typedef bool ParallelWork(void *context, size_t index);

/* Calls `work` once for each index below `count`, handing them out in order to at most `threads`
 * threads, of which the caller's is one. Returns when every call has, and is false if any was. */
bool parallel_for(size_t count, size_t threads, ParallelWork *work, void *context);
