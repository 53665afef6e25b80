/* Flaw: turns 90 degrees at a time instead of 45. */
#include <stdio.h>

struct player {
    int row, column, heading;
};

static const int DR[] = {-1, -1, 0, 1, 1, 1, 0, -1}, DC[] = {0, 1, 1, 1, 0, -1, -1, -1};
static char free_cell[202][202];

static inline struct player step(struct player p, int turn)
{
    for (int tries = 0; tries < 8; tries++, p.heading = (p.heading + 2 * turn) & 7)
        if (free_cell[p.row + DR[p.heading]][p.column + DC[p.heading]])
            return (struct player){p.row + DR[p.heading], p.column + DC[p.heading], p.heading};
    return p;
}

static int meet(struct player a, struct player b)
{
    return a.row == b.row && a.column == b.column;
}

static int same(struct player a, struct player b)
{
    return meet(a, b) && a.heading == b.heading;
}

static long chase(struct player hunter, struct player runner)
{
    struct player old_hunter = hunter, old_runner = runner;
    for (long time = 1;; time++) {
        hunter = step(hunter, 1);
        runner = step(runner, -1);
        if (meet(hunter, runner))
            return time;
        if (same(hunter, old_hunter) && same(runner, old_runner))
            return 0;
        if ((time & (time - 1)) == 0)
            old_hunter = hunter, old_runner = runner;
    }
}

int main(void)
{
    struct player start[4] = {0};
    int rows, columns;
    char cell;
    if (scanf("%d %d", &rows, &columns) != 2)
        return 1;
    for (int row = 1; row <= rows; row++)
        for (int column = 1; column <= columns && scanf(" %c", &cell) == 1; column++) {
            free_cell[row][column] = cell != '#';
            for (int i = 0; i < 4; i++)
                if (cell == "NESW"[i])
                    start[i] = (struct player){row, column, 2 * i};
        }
    for (int i = 1; i < 4; i++) {
        long time = chase(start[0], start[i]);
        time ? printf("%ld\n", time) : puts("NEVER");
    }
}
