/* Flaw: never goes above K (or N, if larger), so it misses routes that overshoot and step back. */
#include <stdio.h>
#include <string.h>

enum { MAX = 100000 };

static int seconds[MAX + 1], queue[MAX + 1], tail, limit;

static void reach(int x, int time)
{
    for (; x >= 0 && x <= limit && seconds[x] < 0; x *= 2) {
        seconds[x] = time;
        queue[tail++] = x;
    }
}

int main(void)
{
    int n, k;
    if (scanf("%d %d", &n, &k) != 2)
        return 1;
    limit = n > k ? n : k;
    memset(seconds, -1, sizeof seconds);
    reach(n, 0);
    for (int head = 0; head < tail; head++) {
        int x = queue[head];
        reach(x - 1, seconds[x] + 1);
        reach(x + 1, seconds[x] + 1);
    }
    printf("%d\n", seconds[k]);
}
