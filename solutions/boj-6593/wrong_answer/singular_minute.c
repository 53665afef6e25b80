/* Flaw: prints "minute" without "(s)" when the answer is 1. */
#include <stdio.h>
#include <string.h>

enum { SIDE = 32, CELLS = SIDE * SIDE * SIDE };

static const int STEP[] = {1, -1, SIDE, -SIDE, SIDE *SIDE, -(SIDE *SIDE)};
static char map[CELLS];
static int queue[CELLS], minutes[CELLS];

static int escape(int start)
{
    int head = 0, tail = 0;
    queue[tail++] = start;
    minutes[start] = 0;
    while (head < tail) {
        int cell = queue[head++];
        for (int i = 0; i < 6; i++) {
            int next = cell + STEP[i];
            if (map[next] == 'E')
                return minutes[cell] + 1;
            if (map[next] == '.') {
                map[next] = '#';
                minutes[next] = minutes[cell] + 1;
                queue[tail++] = next;
            }
        }
    }
    return 0;
}

int main(void)
{
    int levels, rows, columns, start = 0;
    while (scanf("%d %d %d", &levels, &rows, &columns) == 3 && levels > 0) {
        memset(map, '#', sizeof map);
        for (int level = 1; level <= levels; level++)
            for (int row = 1; row <= rows; row++)
                for (int column = 1; column <= columns; column++) {
                    int cell = (level * SIDE + row) * SIDE + column;
                    if (scanf(" %c", &map[cell]) == 1 && map[cell] == 'S')
                        start = cell;
                }
        int time = escape(start);
        time ? printf("Escaped in %d minute%s.\n", time, time == 1 ? "" : "(s)") : puts("Trapped!");
    }
}
