/* Whatever the bytes, what is shown is valid UTF-8, has no control character, and fits. */
#include "fuzz.h"

static void require_safe(Arena *arena, const char *text)
{
    require(text_is_utf8(bytes_of(text)));
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        require((*byte >= ' ' && *byte != 0x7F) || *byte == '\n' || *byte == '\t');
        require(byte[0] != 0xC2 || byte[1] >= 0xA0);
    }
    require(string_equal(text_safe(arena, bytes_of(text)), text));
}

static void require_within(Arena *arena, const char *text, size_t lines, size_t width)
{
    require_safe(arena, text);
    size_t count = 0;
    for (Bytes rest = bytes_of(text); rest.size; count++) {
        const char *line = string_of(arena, take_until(&rest, '\n'));
        require(text_width(line) <= width || string_equal(line, "..."));
    }
    require(count <= lines + 1);
}

static void fuzz_one(Arena *arena, Bytes input)
{
    size_t width = take_byte(&input), lines = take_byte(&input) % 8;
    const char *safe = text_safe(arena, input);
    require_safe(arena, safe);
    require(strlen(safe) >= input.size);
    require(text_is_utf8(input) || !same_bytes(bytes_of(safe), input));

    const char *line = text_line(arena, input, width);
    require_safe(arena, line);
    require(text_is_plain(line) && text_width(line) <= width);

    require_within(arena, text_head(arena, input, lines, width), lines, width);
    require_within(arena, text_tail(arena, input, lines, width), lines, width);
    require(string_equal(text_head(arena, input, SIZE_MAX, SIZE_MAX),
                         text_tail(arena, input, SIZE_MAX, SIZE_MAX)));
}
