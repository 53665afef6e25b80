/*
 * Flaw: checks only the ends of a flat array, so a step off the end of a row or a level lands at
 * the start of the next.
 */
#include <stdio.h>

enum { CELLS = 30 * 30 * 30 };

static char map[CELLS];
static int queue[CELLS], minutes[CELLS];

static int escape(int start, int columns, int area, int volume)
{
    const int step[] = {1, -1, columns, -columns, area, -area};
    int head = 0, tail = 0;
    queue[tail++] = start;
    minutes[start] = 0;
    while (head < tail) {
        int cell = queue[head++];
        for (int i = 0; i < 6; i++) {
            int next = cell + step[i];
            if (next < 0 || next >= volume)
                continue;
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
        int area = rows * columns, volume = levels * area;
        for (int cell = 0; cell < volume; cell++)
            if (scanf(" %c", &map[cell]) == 1 && map[cell] == 'S')
                start = cell;
        int time = escape(start, columns, area, volume);
        time ? printf("Escaped in %d minute(s).\n", time) : puts("Trapped!");
    }
}
