/* Prints a sum after 50 ms of CPU time. */
#include <stdio.h>
#include <time.h>

int main(void)
{
    long a, b;
    if (scanf("%ld %ld", &a, &b) != 2)
        return 1;
    while (clock() < CLOCKS_PER_SEC / 20)
        for (volatile int step = 0; step < 10000; step++)
            continue;
    printf("%ld\n", a + b);
    return 0;
}
