/*
 * A player's next move depends only on their cell and heading, so each walk is a tail followed by
 * a cycle. Simulate as many seconds as there are states, after which everyone is on their cycle.
 * From then on, if the hunter is on a cell at times i (mod a) and a runner at times j (mod b), they
 * meet at the least time that solves both congruences. A cycle passes through a cell at most eight
 * times, once for each heading, so there are few pairs to try.
 */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SIDE = 200, HEADINGS = 8, NEVER = -1 };
enum { CLOCKWISE = 1, COUNTER_CLOCKWISE = HEADINGS - 1 };

/* Clockwise from north. */
static const int ROW_STEP[HEADINGS] = {-1, -1, 0, 1, 1, 1, 0, -1};
static const int COLUMN_STEP[HEADINGS] = {0, 1, 1, 1, 0, -1, -1, -1};

struct map {
    int rows, columns;
    char cell[MAX_SIDE][MAX_SIDE + 1];
};

struct player {
    int row, column, heading, turn;
};

static struct player find_player(const struct map *map, char letter, int heading, int turn)
{
    int row = 0;
    while (!strchr(map->cell[row], letter))
        row++;
    return (struct player){row, (int)(strchr(map->cell[row], letter) - map->cell[row]), heading,
                           turn};
}

static void step(const struct map *map, struct player *player)
{
    for (int tries = 0; tries < HEADINGS; tries++) {
        int row = player->row + ROW_STEP[player->heading];
        int column = player->column + COLUMN_STEP[player->heading];
        if (row >= 0 && row < map->rows && column >= 0 && column < map->columns &&
            map->cell[row][column] != '#') {
            player->row = row;
            player->column = column;
            return;
        }
        player->heading = (player->heading + player->turn) % HEADINGS;
    }
}

static bool same_cell(struct player a, struct player b)
{
    return a.row == b.row && a.column == b.column;
}

/* The player must already be on their cycle. */
static int cycle_length(const struct map *map, struct player start)
{
    struct player player = start;
    int length = 0;
    do {
        step(map, &player);
        length++;
    } while (!same_cell(player, start) || player.heading != start.heading);
    return length;
}

/* Returns gcd(a, b), and sets x and y so that a x + b y equals it. */
static long long extended_gcd(long long a, long long b, long long *x, long long *y)
{
    if (b == 0) {
        *x = 1;
        *y = 0;
        return a;
    }
    long long gcd = extended_gcd(b, a % b, y, x);
    *y -= a / b * *x;
    return gcd;
}

/* The least t >= 0 with t = i (mod a) and t = j (mod b), or NEVER. */
static long long solve_congruences(int i, int a, int j, int b)
{
    long long x, y;
    long long gcd = extended_gcd(a, b, &x, &y);
    if ((j - i) % gcd != 0)
        return NEVER;
    long long laps = (j - i) / gcd * x % (b / gcd);
    return i + a * (laps < 0 ? laps + b / gcd : laps);
}

/* Seconds until two players who are on their cycles meet, or NEVER. */
static long long meet_on_cycles(const struct map *map, struct player hunter, struct player runner)
{
    static int hunter_time[MAX_SIDE][MAX_SIDE][HEADINGS];
    memset(hunter_time, NEVER, sizeof hunter_time);
    int a = cycle_length(map, hunter), b = cycle_length(map, runner);
    for (int i = 0; i < a; i++, step(map, &hunter))
        hunter_time[hunter.row][hunter.column][hunter.heading] = i;

    long long first = NEVER;
    for (int j = 0; j < b; j++, step(map, &runner)) {
        for (int heading = 0; heading < HEADINGS; heading++) {
            int i = hunter_time[runner.row][runner.column][heading];
            long long time = i == NEVER ? NEVER : solve_congruences(i, a, j, b);
            if (time != NEVER && (first == NEVER || time < first))
                first = time;
        }
    }
    return first;
}

static long long catch_time(const struct map *map, struct player hunter, struct player runner)
{
    int states = map->rows * map->columns * HEADINGS;
    for (int time = 0; time < states; time++) {
        if (same_cell(hunter, runner))
            return time;
        step(map, &hunter);
        step(map, &runner);
    }
    long long wait = meet_on_cycles(map, hunter, runner);
    return wait == NEVER ? NEVER : states + wait;
}

int main(void)
{
    static struct map map;
    if (scanf("%d %d", &map.rows, &map.columns) != 2)
        return 1;
    for (int row = 0; row < map.rows; row++)
        if (scanf("%200s", map.cell[row]) != 1)
            return 1;

    struct player hunter = find_player(&map, 'N', 0, CLOCKWISE);
    for (int i = 1; i <= 3; i++) {
        struct player runner = find_player(&map, "NESW"[i], 2 * i, COUNTER_CLOCKWISE);
        long long time = catch_time(&map, hunter, runner);
        if (time == NEVER)
            puts("NEVER");
        else
            printf("%lld\n", time);
    }
    return 0;
}
