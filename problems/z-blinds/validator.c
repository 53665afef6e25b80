/* Exits 0 if standard input is a legal input, byte for byte; else says why not and exits 1. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "NESW"

enum { MAX_SIDE = 200, PLAYERS = 4 };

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

int main(void)
{
    struct reader in = {.next = getchar(), .line = 1};
    int rows = read_number(&in, "N", 1, MAX_SIDE);
    expect(&in, ' ', "a space after N");
    int columns = read_number(&in, "M", 1, MAX_SIDE);
    expect(&in, '\n', "a newline after M");

    int seen[PLAYERS] = {0};
    for (int row = 0; row < rows; row++) {
        if (in.next == EOF)
            reject(&in, "the grid has %d rows, expected %d", row, rows);
        read_row(&in, columns, seen);
    }
    if (in.next != EOF)
        reject_next(&in, "the end of the input");

    in.line--;
    for (int player = 0; player < PLAYERS; player++)
        if (!seen[player])
            reject(&in, "the grid ends without the player '%c'", LETTERS[player]);
    return 0;
}
