/* The streaming Reader agrees with cleaning a whole file at once, wherever its chunks end. */
#include "base/reader.h"
#include "fuzz.h"

static void clean_whole(Bytes raw, Buffer *clean)
{
    raw = text_without_bom(raw);
    while (raw.size) {
        Bytes part = take_until(&raw, '\r');
        buffer_add(clean, part.data, part.size);
        if (raw.data > part.data + part.size) {
            buffer_add_text(clean, "\n");
            if (raw.size && raw.data[0] == '\n')
                take_byte(&raw);
        }
    }
    if (clean->size && clean->data[clean->size - 1] != '\n')
        buffer_add_text(clean, "\n");
}

static void fuzz_one(Arena *arena, Bytes input)
{
    /* Padding puts the end of the first chunk inside the input. */
    int before_end = take_byte(&input);
    SCOPED_BUFFER(raw);
    buffer_printf(&raw, "%*s", before_end < 32 ? (int)(32 * KIB) - before_end : 0, "");
    buffer_add(&raw, input.data, input.size);

    SCOPED_BUFFER(expected);
    SCOPED_BUFFER(streamed);
    clean_whole(buffer_bytes(&raw), &expected);
    SCOPED_FD fd = open_bytes(buffer_bytes(&raw));
    Reader reader;
    reader_start(&reader, fd);
    for (Bytes part; (part = reader_view(&reader)).size; reader.next = reader.end)
        buffer_add(&streamed, part.data, part.size);
    require(!reader.failure);
    require(same_bytes(buffer_bytes(&streamed), buffer_bytes(&expected)));
    require(text_is_utf8(bytes_of(reader_excerpt(arena, fd, 3, 20))));
}
