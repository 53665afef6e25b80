/* Exits 0 if standard input is a legal input, byte for byte; else says why not and exits 1. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "SE"

enum { MAX_SIDE = 30, MAX_DUNGEONS = 30 };

/* Standard input with one character of look-ahead, and the line that character is on. */
struct reader {
    int next;
    int line;
};

static _Noreturn void reject(const struct reader *in, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fprintf(stderr, "line %d: ", in->line);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    exit(1);
}

static _Noreturn void reject_next(const struct reader *in, const char *wanted)
{
    switch (in->next) {
    case EOF:
        reject(in, "expected %s, found the end of the input", wanted);
    case '\n':
        reject(in, "expected %s, found the end of the line", wanted);
    case '\r':
        reject(in, "expected %s, found a carriage return (lines must end in LF alone)", wanted);
    case ' ':
        reject(in, "expected %s, found a space", wanted);
    default:
        if (in->next > ' ' && in->next <= '~')
            reject(in, "expected %s, found '%c'", wanted, in->next);
        reject(in, "expected %s, found the byte 0x%02x", wanted, (unsigned)in->next);
    }
}

static void advance(struct reader *in)
{
    if (in->next == '\n')
        in->line++;
    in->next = getchar();
}

static void expect(struct reader *in, int character, const char *wanted)
{
    if (in->next != character)
        reject_next(in, wanted);
    advance(in);
}

static int at_digit(const struct reader *in)
{
    return in->next >= '0' && in->next <= '9';
}

static int read_number(struct reader *in, const char *name, int min, int max)
{
    if (in->next == '-')
        reject(in, "%s must not have a minus sign", name);
    if (!at_digit(in))
        reject_next(in, name);
    int value = 0;
    for (int digits = 0; at_digit(in); digits++) {
        if (digits > 0 && value == 0)
            reject(in, "%s has a leading zero", name);
        value = value * 10 + (in->next - '0');
        if (value > max)
            reject(in, "%s must be at most %d", name, max);
        advance(in);
    }
    if (value < min)
        reject(in, "%s must be at least %d", name, min);
    return value;
}

/* Reads one row, and marks in `seen` which of the LETTERS it holds. */
static void read_row(struct reader *in, int columns, int seen[])
{
    for (int column = 0; column < columns; column++) {
        const char *letter = in->next > 0 ? strchr(LETTERS, in->next) : NULL;
        if (in->next == '\n')
            reject(in, "the row has %d characters, expected %d", column, columns);
        if (!letter && in->next != '.' && in->next != '#')
            reject_next(in, "one of the characters .#" LETTERS);
        if (letter && seen[letter - LETTERS]++)
            reject(in, "a second '%c'; there must be exactly one", *letter);
        advance(in);
    }
    if (in->next > ' ')
        reject(in, "the row has more than %d characters", columns);
    expect(in, '\n', "a newline after the row");
}

static void read_dungeon(struct reader *in, int levels, int rows, int columns)
{
    struct reader header = *in;
    expect(in, '\n', "a newline after C");
    int seen[2] = {0};
    for (int level = 0; level < levels; level++) {
        for (int row = 0; row < rows; row++)
            read_row(in, columns, seen);
        expect(in, '\n', "an empty line after the level");
    }
    for (int i = 0; i < 2; i++)
        if (!seen[i])
            reject(&header, "the dungeon that starts here has no '%c'", LETTERS[i]);
}

int main(void)
{
    struct reader in = {.next = getchar(), .line = 1};
    int dungeons = 0;
    for (;;) {
        if (in.next == EOF)
            reject_next(&in, "a dungeon or the closing line 0 0 0");
        int levels = read_number(&in, "L", 0, MAX_SIDE);
        expect(&in, ' ', "a space after L");
        int rows = read_number(&in, "R", 0, MAX_SIDE);
        expect(&in, ' ', "a space after R");
        int columns = read_number(&in, "C", 0, MAX_SIDE);
        if (levels == 0 && rows == 0 && columns == 0)
            break;
        if (levels == 0 || rows == 0 || columns == 0)
            reject(&in, "L, R and C must be at least 1, except in the closing line 0 0 0");
        if (++dungeons > MAX_DUNGEONS)
            reject(&in, "there must be at most %d dungeons", MAX_DUNGEONS);
        read_dungeon(&in, levels, rows, columns);
    }
    if (dungeons == 0)
        reject(&in, "there must be at least one dungeon before 0 0 0");
    expect(&in, '\n', "a newline after 0 0 0");
    if (in.next != EOF)
        reject_next(&in, "the end of the input");
    return 0;
}
