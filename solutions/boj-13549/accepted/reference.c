/*
 * Breadth-first search over the seconds. Teleports are free, so reaching x also reaches 2x, 4x, ...
 * at the same time, and all of them join the queue together. That keeps the queue in order of time.
 *
 * No quickest route goes past 100,000. Stepping back before a teleport beats two steps back after
 * it, so a teleport lands on K + 1 at most, and it lands only on even points.
 */
#include <stdio.h>
#include <string.h>

enum { MAX_POINT = 100000, UNREACHED = -1 };

struct search {
    int seconds[MAX_POINT + 1];
    int queue[MAX_POINT + 1];
    int queued;
};

/* Stopping at a point already reached loses nothing, and ends the chain 0, 0, 0, ... */
static void reach(struct search *search, int point, int seconds)
{
    while (point >= 0 && point <= MAX_POINT && search->seconds[point] == UNREACHED) {
        search->seconds[point] = seconds;
        search->queue[search->queued++] = point;
        point *= 2;
    }
}

int main(void)
{
    static struct search search;
    int start, goal;
    if (scanf("%d %d", &start, &goal) != 2)
        return 1;

    memset(search.seconds, UNREACHED, sizeof search.seconds);
    reach(&search, start, 0);
    for (int head = 0; head < search.queued; head++) {
        int point = search.queue[head];
        reach(&search, point - 1, search.seconds[point] + 1);
        reach(&search, point + 1, search.seconds[point] + 1);
    }
    printf("%d\n", search.seconds[goal]);
    return 0;
}
