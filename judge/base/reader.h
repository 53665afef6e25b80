/* Streams a text file as if it had been saved cleanly: no BOM, LF line ends, and a final newline
 * unless it is empty. Every test input, answer and output is read through this, in constant
 * memory. The Reader does not own its descriptor. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/units.h"

typedef struct {
    int fd;
    int failure; /* errno of a failed read, which ends the stream */
    bool ended;
    bool started;
    bool held_return; /* the last byte was a CR, so an LF now belongs to it */
    bool line_open;
    const char *next, *end;
    char chunk[32 * KIB + 2];
} Reader;

/* Reads from the descriptor's current position. */
void reader_start(Reader *reader, int fd);
/* The unread bytes of the current chunk, refilling it if need be; empty at the end. */
Bytes reader_view(Reader *reader);

/* The next byte, or -1 at the end. Advance with `reader->next++`. */
static inline int reader_peek(Reader *reader)
{
    return reader->next < reader->end || reader_view(reader).size ? (unsigned char)*reader->next
                                                                  : -1;
}

/* Copies cleanly from one descriptor to another. Refuses more than `limit` bytes, and what is
 * not text. */
bool reader_copy(int from, const char *name, int to, int64_t limit, Error *error);
/* The start of a file, clean and safe to show; see text_head. "" if it cannot be read. */
NEVER_NULL char *reader_excerpt(Arena *arena, int fd, size_t lines, size_t width);
NEVER_NULL char *reader_excerpt_file(Arena *arena, const char *path, size_t lines, size_t width);
