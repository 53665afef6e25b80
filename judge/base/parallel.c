#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/param.h>

#include "base/memory.h"

typedef struct {
    size_t count;
    ParallelWork *work;
    void *context;
    atomic_size_t next;
    atomic_bool stopped;
} Range;

static void *work_through(void *argument)
{
    Range *range = argument;
    for (size_t index; !range->stopped && (index = range->next++) < range->count;)
        if (!range->work(range->context, index))
            range->stopped = true;
    return NULL;
}

bool parallel_for(size_t count, size_t threads, ParallelWork *work, void *context)
{
    SCOPED_ARENA(arena);
    Range range = {.count = count, .work = work, .context = context};
    size_t wanted = MIN(count, threads), started = 0;
    pthread_t *others = arena_alloc(&arena, (wanted + 1) * sizeof *others);
    /* A thread that cannot start only leaves more for the rest. */
    while (started + 1 < wanted && !pthread_create(&others[started], NULL, work_through, &range))
        started++;
    work_through(&range);
    while (started)
        pthread_join(others[--started], NULL);
    return !range.stopped;
}
