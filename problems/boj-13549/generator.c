/*
 * generator SEED SIZE prints a legal input. Up to size 10 both numbers have one digit; at size 100
 * they reach 100,000.
 */
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_POINT = 100000 };

/*
 * A number from low to high, by SplitMix64. Callers draw at most once in an expression: C leaves
 * the order of operands open, and the output must not depend on the compiler.
 */
static int between(uint64_t *rng, int low, int high)
{
    *rng += 0x9e3779b97f4a7c15U;
    uint64_t bits = *rng;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    bits ^= bits >> 31;
    return high <= low ? low : low + (int)(bits % (uint64_t)(high - low + 1));
}

static bool chance(uint64_t *rng, int percent)
{
    return between(rng, 1, 100) <= percent;
}

static int largest_point(int size)
{
    if (size <= 10)
        return size < 7 ? size + 2 : 9;
    int limit = MAX_POINT;
    for (int step = 100; step > size; step--)
        limit = limit * 91 / 100;
    return limit;
}

/* Near an end of the range, of any magnitude, or uniform. */
static int pick_point(uint64_t *rng, int limit)
{
    switch (between(rng, 0, 5)) {
    case 0:
        return between(rng, 0, 2);
    case 1:
        return limit - between(rng, 0, 2);
    case 2:
    case 3:
        while (limit > 3 && chance(rng, 85))
            limit /= 2;
        return between(rng, 0, limit);
    default:
        return between(rng, 0, limit);
    }
}

/* The end of a route that mostly teleports, so that a single wasted step shows in the answer. */
static int follow_route(uint64_t *rng, int point, int limit)
{
    do {
        if (chance(rng, 40))
            point += between(rng, -1, 1);
        point *= 2;
    } while (point > 0 && 2 * point <= limit && chance(rng, 85));
    point += between(rng, -1, 1);
    if (point < 0)
        return 0;
    return point > limit ? limit : point;
}

static void generate(uint64_t *rng, int size)
{
    int limit = largest_point(size);
    int start = pick_point(rng, limit);
    int goal = pick_point(rng, limit);
    if (start > goal && chance(rng, 75)) {
        int larger = start;
        start = goal;
        goal = larger;
    }
    if (chance(rng, 5))
        goal = start;
    else if (chance(rng, 35))
        goal = follow_route(rng, start, limit);
    printf("%d %d\n", start, goal);
}

static bool parse_number(const char *text, uint64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && *end == '\0' && errno == 0;
}

int main(int argc, char **argv)
{
    uint64_t seed, size;
    if (argc != 3 || !parse_number(argv[1], &seed) || !parse_number(argv[2], &size) || size < 1 ||
        size > 100) {
        fputs("usage: generator SEED SIZE (SEED is 0 to 2^64-1, SIZE is 1 to 100)\n", stderr);
        return 2;
    }
    uint64_t rng = seed ^ (size << 56);
    generate(&rng, (int)size);
    return fflush(stdout) != 0 || ferror(stdout);
}
