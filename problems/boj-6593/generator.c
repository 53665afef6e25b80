/*
 * generator SEED SIZE prints a legal input: open halls, rubble, mazes and winding corridors. Up to
 * size 10 there are at most three dungeons with sides of at most 3; size 100 reaches 30 of each.
 */
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 30, MAX_CELLS = MAX_SIDE * MAX_SIDE * MAX_SIDE, AXES = 3 };

/* Axis 0 runs along a row, axis 1 across the rows and axis 2 across the levels. */
struct dungeon {
    int side[AXES];
    int stride[AXES];
    int volume;
    char cell[MAX_CELLS];
};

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

/* The cell one step away in a direction from 0 to 5, or -1 outside the dungeon. */
static int neighbour(const struct dungeon *dungeon, int cell, int direction)
{
    int axis = direction / 2;
    int step = direction % 2 ? 1 : -1;
    int coordinate = cell / dungeon->stride[axis] % dungeon->side[axis] + step;
    if (coordinate < 0 || coordinate >= dungeon->side[axis])
        return -1;
    return cell + step * dungeon->stride[axis];
}

static void choose_sides(struct dungeon *dungeon, uint64_t *rng, int limit)
{
    bool full = chance(rng, 15);
    do {
        dungeon->volume = 1;
        for (int axis = 0; axis < AXES; axis++) {
            int side = limit;
            if (!full && chance(rng, 80))
                side = chance(rng, 20) ? 1 : between(rng, 1, limit);
            dungeon->side[axis] = side;
            dungeon->stride[axis] = dungeon->volume;
            dungeon->volume *= side;
        }
    } while (dungeon->volume < 2);
}

static void scatter(struct dungeon *dungeon, uint64_t *rng, char kind, int percent)
{
    for (int cell = 0; cell < dungeon->volume; cell++)
        if (chance(rng, percent))
            dungeon->cell[cell] = kind;
}

/* Whether digging out this cell would lengthen a passage without closing a loop. */
static bool can_dig(const struct dungeon *dungeon, int cell)
{
    if (cell < 0 || dungeon->cell[cell] != '#')
        return false;
    int open = 0;
    for (int direction = 0; direction < 2 * AXES; direction++) {
        int next = neighbour(dungeon, cell, direction);
        open += next >= 0 && dungeon->cell[next] != '#';
    }
    return open == 1;
}

/* Digs a maze depth first, and returns the cell farthest from the start. */
static int dig_maze(struct dungeon *dungeon, uint64_t *rng, int start)
{
    int path[MAX_CELLS] = {start};
    int length = 1, longest = 1, farthest = start;
    int winding = chance(rng, 50) ? 100 : 5;
    memset(dungeon->cell, '#', sizeof dungeon->cell);
    dungeon->cell[start] = '.';
    while (length > 0) {
        int first = chance(rng, winding) ? between(rng, 0, 2 * AXES - 1) : 0;
        int next = -1;
        for (int turn = 0; turn < 2 * AXES && !can_dig(dungeon, next); turn++)
            next = neighbour(dungeon, path[length - 1], (first + turn) % (2 * AXES));
        if (!can_dig(dungeon, next)) {
            length--;
            continue;
        }
        dungeon->cell[next] = '.';
        path[length++] = next;
        if (length > longest) {
            longest = length;
            farthest = next;
        }
    }
    return farthest;
}

static void wall_in(struct dungeon *dungeon, int cell)
{
    for (int direction = 0; direction < 2 * AXES; direction++) {
        int next = neighbour(dungeon, cell, direction);
        if (next >= 0)
            dungeon->cell[next] = '#';
    }
}

static int pick_cell(const struct dungeon *dungeon, uint64_t *rng)
{
    if (chance(rng, 30))
        return chance(rng, 50) ? 0 : dungeon->volume - 1;
    return between(rng, 0, dungeon->volume - 1);
}

static void furnish(struct dungeon *dungeon, uint64_t *rng)
{
    int start = pick_cell(dungeon, rng);
    int goal = pick_cell(dungeon, rng);
    memset(dungeon->cell, '.', sizeof dungeon->cell);
    if (chance(rng, 40)) {
        goal = dig_maze(dungeon, rng, start);
        if (chance(rng, 30))
            scatter(dungeon, rng, '.', between(rng, 1, 10));
    } else if (chance(rng, 75)) {
        scatter(dungeon, rng, '#', between(rng, 5, 70));
    }
    if (chance(rng, 8))
        goal = neighbour(dungeon, start, between(rng, 0, 2 * AXES - 1));
    while (goal < 0 || goal == start)
        goal = pick_cell(dungeon, rng);
    if (chance(rng, 10))
        wall_in(dungeon, chance(rng, 50) ? start : goal);
    dungeon->cell[start] = 'S';
    dungeon->cell[goal] = 'E';
}

static void print_dungeon(const struct dungeon *dungeon)
{
    int columns = dungeon->side[0], rows = dungeon->side[1], levels = dungeon->side[2];
    printf("%d %d %d\n", levels, rows, columns);
    for (int level = 0; level < levels; level++) {
        for (int row = 0; row < rows; row++)
            printf("%.*s\n", columns, &dungeon->cell[(level * rows + row) * columns]);
        putchar('\n');
    }
}

static void generate(uint64_t *rng, int size)
{
    int limit = size <= 5 ? 2 : 3;
    if (size > 10)
        limit += (size - 10) * (MAX_SIDE - 3) / 90;
    int count = between(rng, 1, size <= 5 ? 2 : 3);
    if (size > 10 && chance(rng, 15))
        count = limit;
    for (int i = 0; i < count; i++) {
        struct dungeon dungeon;
        choose_sides(&dungeon, rng, limit);
        furnish(&dungeon, rng);
        print_dungeon(&dungeon);
    }
    puts("0 0 0");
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
