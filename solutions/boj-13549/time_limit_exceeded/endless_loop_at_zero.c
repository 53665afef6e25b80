/* Flaw: doubles until it leaves the range, which never happens from N = 0. */
#include <stdio.h>
#include <string.h>

enum { MAX = 100000 };

static int seconds[MAX + 1], queue[MAX + 1], tail;

static void reach(int x, int time)
{
    for (;; x *= 2) {
        if (x > MAX)
            return;
        if (seconds[x] < 0) {
            seconds[x] = time;
            queue[tail++] = x;
        }
    }
}

int main(void)
{
    int n, k;
    if (scanf("%d %d", &n, &k) != 2)
        return 1;
    if (n >= k) {
        printf("%d\n", n - k);
        return 0;
    }
    memset(seconds, -1, sizeof seconds);
    reach(n, 0);
    for (int head = 0; head < tail; head++) {
        int x = queue[head];
        if (x > 1)
            reach(x - 1, seconds[x] + 1);
        reach(x + 1, seconds[x] + 1);
    }
    printf("%d\n", seconds[k]);
}
