/*
 * Every move takes a minute, so breadth-first search reaches each cell first by a quickest route.
 * The dungeon sits in one flat array inside a shell of rock, which makes bounds checks needless.
 * A cell turns to rock as it enters the queue, so it enters only once.
 */
#include <stdio.h>
#include <string.h>

enum { SIDE = 30 + 2, CELLS = SIDE * SIDE * SIDE, TRAPPED = -1 };

static const int STEP[] = {1, -1, SIDE, -SIDE, SIDE *SIDE, -(SIDE *SIDE)};

static int escape_time(char dungeon[CELLS], int start)
{
    static int queue[CELLS], minutes[CELLS];
    int head = 0, tail = 0;
    queue[tail++] = start;
    minutes[start] = 0;
    dungeon[start] = '#';
    while (head < tail) {
        int cell = queue[head++];
        for (int direction = 0; direction < 6; direction++) {
            int next = cell + STEP[direction];
            if (dungeon[next] == 'E')
                return minutes[cell] + 1;
            if (dungeon[next] == '.') {
                dungeon[next] = '#';
                minutes[next] = minutes[cell] + 1;
                queue[tail++] = next;
            }
        }
    }
    return TRAPPED;
}

/* Returns the start cell, or -1 if there is none. */
static int read_dungeon(char dungeon[CELLS], int levels, int rows, int columns)
{
    int start = -1;
    memset(dungeon, '#', CELLS);
    for (int level = 1; level <= levels; level++) {
        for (int row = 1; row <= rows; row++) {
            for (int column = 1; column <= columns; column++) {
                int cell = (level * SIDE + row) * SIDE + column;
                if (scanf(" %c", &dungeon[cell]) == 1 && dungeon[cell] == 'S')
                    start = cell;
            }
        }
    }
    return start;
}

int main(void)
{
    static char dungeon[CELLS];
    int levels, rows, columns;
    while (scanf("%d %d %d", &levels, &rows, &columns) == 3 && levels > 0) {
        int start = read_dungeon(dungeon, levels, rows, columns);
        if (start < 0)
            return 1;
        int minutes = escape_time(dungeon, start);
        if (minutes == TRAPPED)
            puts("Trapped!");
        else
            printf("Escaped in %d minute(s).\n", minutes);
    }
    return 0;
}
