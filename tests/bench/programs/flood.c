/* Prints 100 MB of numbers, so cheaply that checking them is most of the work. */
#include <stdio.h>

enum { LINE_BYTES = 10, BLOCK_LINES = 10000, BLOCKS = 1000 };

int main(void)
{
    static char block[LINE_BYTES * BLOCK_LINES + 1];
    for (int line = 0; line < BLOCK_LINES; line++)
        snprintf(block + line * LINE_BYTES, LINE_BYTES + 1, "%d\n", 100000000 + line * 7919);
    for (int i = 0; i < BLOCKS; i++)
        fwrite(block, LINE_BYTES, BLOCK_LINES, stdout);
    return 0;
}
