/*
 * generator SEED SIZE prints a legal input. Up to size 10 the sides are at most 5; size 100 reaches
 * 200. Walks among random pallets soon fall into short cycles, so late catches come from maps with
 * two separate tracks of different lengths.
 */
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PLAYERS "NESW"

enum { MAX_SIDE = 200, MIN_TRACK_SIDE = 8 };

struct map {
    int rows, columns;
    char cell[MAX_SIDE][MAX_SIDE];
};

/* A rectangle of cells, borders included. */
struct box {
    int top, left, bottom, right;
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

static bool is_player(char cell)
{
    return cell != '.' && cell != '#';
}

/* Sets every cell of the box that is on the map and holds no player. */
static void fill(struct map *map, struct box box, char kind)
{
    for (int row = box.top; row <= box.bottom; row++)
        for (int column = box.left; column <= box.right; column++)
            if (row >= 0 && row < map->rows && column >= 0 && column < map->columns &&
                !is_player(map->cell[row][column]))
                map->cell[row][column] = kind;
}

/* Puts a player on a cell of the box, which must have room, and returns that cell. */
static struct box place(struct map *map, uint64_t *rng, char player, struct box box)
{
    int row, column;
    do {
        row = between(rng, box.top, box.bottom);
        column = between(rng, box.left, box.right);
    } while (is_player(map->cell[row][column]));
    map->cell[row][column] = player;
    return (struct box){row, column, row, column};
}

static struct box whole(const struct map *map)
{
    return (struct box){0, 0, map->rows - 1, map->columns - 1};
}

/* The side of the box that lies to the north, east, south or west. */
static struct box side(struct box box, char which)
{
    return (struct box){
        .top = which == 'S' ? box.bottom : box.top,
        .left = which == 'E' ? box.right : box.left,
        .bottom = which == 'N' ? box.top : box.bottom,
        .right = which == 'W' ? box.left : box.right,
    };
}

static void dig_ring(struct map *map, struct box box)
{
    for (const char *which = "NESW"; *which; which++)
        fill(map, side(box, *which), '.');
}

/*
 * The hunter can only turn right and a runner only left, so a long track is a spiral. This one
 * winds inwards from its outer side and returns there by a straight cut across its own turns.
 */
static void dig_spiral(struct map *map, struct box box, int turns, bool clockwise)
{
    struct box cut = box;
    for (int turn = 1;; turn++) {
        struct box inner = {box.top + 2, box.left + 2, box.bottom - 2, box.right - 2};
        dig_ring(map, box);
        if (turn >= turns || inner.bottom - inner.top < 2 || inner.right - inner.left < 2)
            break;
        int gap = clockwise ? box.left + 1 : box.right - 1;
        int link = clockwise ? inner.left : inner.right;
        map->cell[box.bottom][gap] = '#';
        map->cell[box.bottom - 1][link] = '.';
        box = inner;
    }
    cut.top = cut.bottom = box.bottom;
    if (clockwise)
        cut.right = box.right;
    else
        cut.left = box.left;
    fill(map, cut, '.');
}

static void place_on_tracks(struct map *map, uint64_t *rng, struct box hunter, struct box runners)
{
    place(map, rng, 'N', side(hunter, 'W'));
    place(map, rng, 'E', side(runners, 'S'));
    place(map, rng, 'S', side(runners, 'W'));
    place(map, rng, 'W', side(runners, 'N'));
}

static void make_crossing_rings(struct map *map, uint64_t *rng)
{
    struct box hunter = whole(map), runners = whole(map);
    hunter.bottom -= between(rng, 2, map->rows / 4);
    hunter.right -= between(rng, 2, map->columns / 4);
    runners.top += between(rng, 2, map->rows / 4);
    runners.left += between(rng, 2, map->columns / 4);
    fill(map, whole(map), '#');
    dig_ring(map, hunter);
    dig_ring(map, runners);
    place_on_tracks(map, rng, hunter, runners);
}

/* The spirals share one column. Their few turns keep the game short enough to simulate. */
static void make_twin_spirals(struct map *map, uint64_t *rng)
{
    struct box hunter = whole(map), runners = whole(map);
    hunter.right = runners.left = between(rng, map->columns / 3 + 1, 2 * map->columns / 3 - 1);
    runners.top = 2; /* If the top rows joined, each would walk straight onto the other track. */
    fill(map, whole(map), '#');
    dig_spiral(map, hunter, between(rng, 1, 4), true);
    dig_spiral(map, runners, between(rng, 1, 4), false);
    place_on_tracks(map, rng, hunter, runners);
}

static void make_corridors(struct map *map, uint64_t *rng)
{
    fill(map, whole(map), '#');
    for (const char *player = PLAYERS; *player; player++) {
        struct box corridor = place(map, rng, *player, whole(map));
        for (int i = between(rng, 1, 4); i > 0; i--) {
            struct box ring = corridor;
            int row = between(rng, 0, map->rows - 1);
            int column = between(rng, 0, map->columns - 1);
            *(row < ring.top ? &ring.top : &ring.bottom) = row;
            *(column < ring.left ? &ring.left : &ring.right) = column;
            dig_ring(map, ring);
        }
    }
}

static void make_pallets(struct map *map, uint64_t *rng)
{
    int percent = between(rng, 0, chance(rng, 50) ? 10 : 55);
    for (int row = 0; row < map->rows; row++)
        for (int column = 0; column < map->columns; column++)
            map->cell[row][column] = chance(rng, percent) ? '#' : '.';

    /* Players who start far apart on a crowded floor never meet. */
    struct box area = whole(map);
    if (map->rows > 5 && map->columns > 5 && chance(rng, 60)) {
        area.top = between(rng, 0, map->rows - 5);
        area.left = between(rng, 0, map->columns - 5);
        area.bottom = area.top + 4;
        area.right = area.left + 4;
    }
    for (const char *player = PLAYERS; *player; player++) {
        struct box at = place(map, rng, *player, area);
        if (chance(rng, 5))
            fill(map, (struct box){at.top - 1, at.left - 1, at.bottom + 1, at.right + 1}, '#');
    }
}

static int pick_side(uint64_t *rng, int limit)
{
    if (chance(rng, 10))
        return between(rng, 1, 2);
    return chance(rng, 45) ? limit : between(rng, 1, limit);
}

static void generate(uint64_t *rng, int size)
{
    int limit = size <= 10 ? 3 + (size - 1) / 4 : 5 + (size - 10) * (MAX_SIDE - 5) / 90;
    struct map map;
    memset(map.cell, '.', sizeof map.cell);
    do {
        map.rows = pick_side(rng, limit);
        map.columns = pick_side(rng, limit);
    } while (map.rows * map.columns < 4);

    bool roomy = map.rows >= MIN_TRACK_SIDE && map.columns >= MIN_TRACK_SIDE;
    if (roomy && chance(rng, 30))
        make_twin_spirals(&map, rng);
    else if (roomy && chance(rng, 30))
        make_crossing_rings(&map, rng);
    else if (chance(rng, 20))
        make_corridors(&map, rng);
    else
        make_pallets(&map, rng);

    printf("%d %d\n", map.rows, map.columns);
    for (int row = 0; row < map.rows; row++)
        printf("%.*s\n", map.columns, map.cell[row]);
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
