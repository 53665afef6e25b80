/* What every fuzz target starts with. A target defines fuzz_one and states its properties with
 * `require`. It is linked with libFuzzer by `make fuzz`, and with replay.c by `make test`. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "base/strings.h"
#include "base/text.h"

#define require(property) ((property) ? (void)0 : fuzz_fail(#property, __FILE__, __LINE__))

/* No NUL follows `input`, so that reading past its end is caught. */
static void fuzz_one(Arena *arena, Bytes input);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED_ARENA(arena);
    text_init();
    fuzz_one(&arena, (Bytes){(const char *)data, size});
    return 0;
}

static inline _Noreturn void fuzz_fail(const char *property, const char *file, int line)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, property);
    abort();
}

/* Takes the first byte off the input, to steer the test with; 0 if there is none. */
static inline uint8_t take_byte(Bytes *input)
{
    if (!input->size)
        return 0;
    input->size--;
    return (uint8_t)*input->data++;
}

/* Takes off the input up to `separator`, or all of it. */
static inline Bytes take_until(Bytes *input, char separator)
{
    const char *end = memchr(input->data, separator, input->size);
    Bytes part = {input->data, end ? (size_t)(end - input->data) : input->size};
    input->data += part.size;
    input->size -= part.size;
    take_byte(input);
    return part;
}

static inline const char *string_of(Arena *arena, Bytes bytes)
{
    return arena_copy(arena, bytes.data, bytes.size);
}

static inline bool same_bytes(Bytes a, Bytes b)
{
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

/* A descriptor from which the bytes can be read. */
static inline int open_bytes(Bytes bytes)
{
    int fd = memfd_create("fuzz", MFD_CLOEXEC);
    require(fd_write(fd, bytes) && lseek(fd, 0, SEEK_SET) == 0);
    return fd;
}
