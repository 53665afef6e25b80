/* Flaw: charges a second for a teleport. */
#include <stdio.h>
#include <string.h>

enum { MAX = 100000 };

static int seconds[MAX + 1], queue[MAX + 1], tail;

static void reach(int x, int time)
{
    if (x >= 0 && x <= MAX && seconds[x] < 0) {
        seconds[x] = time;
        queue[tail++] = x;
    }
}

int main(void)
{
    int n, k;
    if (scanf("%d %d", &n, &k) != 2)
        return 1;
    memset(seconds, -1, sizeof seconds);
    reach(n, 0);
    for (int head = 0; head < tail; head++) {
        int x = queue[head];
        reach(2 * x, seconds[x] + 1);
        reach(x - 1, seconds[x] + 1);
        reach(x + 1, seconds[x] + 1);
    }
    printf("%d\n", seconds[k]);
}
