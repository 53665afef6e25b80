/*
 * Flaw: a deque search that marks points on push and tries x + 1 before x - 1. From 4 it marks 6 by
 * way of 5 before the teleport from 3 is tried.
 */
#include <stdio.h>
#include <string.h>

enum { MAX = 100000 };

static int seconds[MAX + 1], deque[2 * MAX + 2], head = MAX + 1, tail = MAX + 1;

static void push(int x, int time, int in_front)
{
    if (x >= 0 && x <= MAX && seconds[x] < 0) {
        seconds[x] = time;
        deque[in_front ? --head : tail++] = x;
    }
}

int main(void)
{
    int n, k;
    if (scanf("%d %d", &n, &k) != 2)
        return 1;
    memset(seconds, -1, sizeof seconds);
    push(n, 0, 0);
    while (head < tail) {
        int x = deque[head++];
        push(2 * x, seconds[x], 1);
        push(x + 1, seconds[x] + 1, 0);
        push(x - 1, seconds[x] + 1, 0);
    }
    printf("%d\n", seconds[k]);
}
