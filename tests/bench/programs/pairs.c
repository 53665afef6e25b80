/* A generator for sum.c: two small numbers from the seed and the size. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    long seed = strtol(argv[1], NULL, 10), size = strtol(argv[2], NULL, 10);
    printf("%ld %ld\n", seed % 1000, size);
    return 0;
}
