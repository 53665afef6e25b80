#include "check/compare.h"

#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/reader.h"
#include "base/text.h"

/* Bytes shown on each side of a difference, within its line and within its token. */
enum { LINE_CONTEXT = 36, TOKEN_CONTEXT = 24, MAX_WIDTH = 200 };

typedef struct {
    Reader reader;
    int64_t offset; /* in the cleaned stream */
} Stream;

/* What lies around one offset of a stream. */
typedef struct {
    int64_t line;
    const char *token; /* NULL at the end of the stream */
    const char *context;
} Place;

static bool is_space(int byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static void open_stream(Stream *stream, int fd)
{
    lseek(fd, 0, SEEK_SET);
    reader_start(&stream->reader, fd);
    stream->offset = 0;
}

static void advance(Stream *stream, size_t count)
{
    stream->reader.next += count;
    stream->offset += (int64_t)count;
}

static void skip_space(Stream *stream)
{
    while (is_space(reader_peek(&stream->reader)))
        advance(stream, 1);
}

static size_t common_prefix(Bytes a, Bytes b)
{
    size_t size = MIN(a.size, b.size), same = 0;
    while (same + 16 <= size && memcmp(a.data + same, b.data + same, 16) == 0)
        same += 16;
    while (same < size && a.data[same] == b.data[same])
        same++;
    return same;
}

/* Runs of equal bytes are passed whole, so tokens matter only where the bytes part. Leaves each
 * stream within, or just after, the token that differs. */
static bool tokens_agree(Stream *answer, Stream *output)
{
    for (bool in_token = false;;) {
        Bytes expected = reader_view(&answer->reader);
        size_t same = common_prefix(expected, reader_view(&output->reader));
        if (same) {
            in_token = !is_space((unsigned char)expected.data[same - 1]);
            advance(answer, same);
            advance(output, same);
            continue;
        }
        /* A Reader ends every line, so a token is always followed by a space. */
        if (in_token &&
            !(is_space(reader_peek(&answer->reader)) && is_space(reader_peek(&output->reader))))
            return false;
        skip_space(answer);
        skip_space(output);
        int next = reader_peek(&answer->reader);
        if (next != reader_peek(&output->reader) || next < 0)
            return next == reader_peek(&output->reader);
        in_token = false;
    }
}

/* The part of `line` within `reach` bytes of `at`, stopping at spaces for a token. */
static const char *excerpt(Arena *arena, Bytes line, size_t at, size_t reach, bool token)
{
    size_t start = at, end = at;
    while (start > 0 && at - start < reach && !(token && is_space(line.data[start - 1])))
        start--;
    while (end < line.size && end - at < reach && !(token && is_space(line.data[end])))
        end++;
    /* Never split a UTF-8 character. */
    for (int i = 0; i < 3 && start > 0 && (line.data[start] & 0xC0) == 0x80; i++)
        start -= !is_space(line.data[start - 1]);
    for (int i = 0; i < 3 && end < line.size && (line.data[end] & 0xC0) == 0x80; i++)
        end++;
    bool more_before = start > 0 && !(token && is_space(line.data[start - 1]));
    bool more_after = end < line.size && !(token && is_space(line.data[end]));
    return arena_printf(arena, "%s%s%s", more_before ? "..." : "",
                        text_line(arena, (Bytes){line.data + start, end - start}, MAX_WIDTH),
                        more_after ? "..." : "");
}

/* Reads the stream again up to `offset`. Only a failure pays for counting lines. */
static Place locate(Arena *arena, Stream *stream)
{
    const size_t kept = LINE_CONTEXT + 8;
    int64_t offset = stream->offset;
    Place place = {.line = 1, .context = ""};
    SCOPED_BUFFER(line);
    open_stream(stream, stream->reader.fd);
    for (Bytes part; stream->offset < offset && (part = reader_view(&stream->reader)).size;) {
        part.size = MIN(part.size, (size_t)(offset - stream->offset));
        const char *end = memchr(part.data, '\n', part.size);
        advance(stream, end ? (size_t)(end - part.data) + 1 : part.size);
        buffer_add(&line, part.data, end ? 0 : part.size);
        buffer_keep_end(&line, end ? 0 : kept);
        place.line += end != NULL;
    }
    if (reader_peek(&stream->reader) < 0)
        return place;
    size_t at = line.size;
    for (int byte;
         line.size < at + kept && (byte = reader_peek(&stream->reader)) >= 0 && byte != '\n';
         advance(stream, 1))
        buffer_add(&line, stream->reader.next, 1);
    place.token = excerpt(arena, buffer_bytes(&line), at, TOKEN_CONTEXT, true);
    place.context =
        arena_printf(arena, "%s\n", excerpt(arena, buffer_bytes(&line), at, LINE_CONTEXT, false));
    return place;
}

static Difference describe(Arena *arena, Stream *answer, Stream *output)
{
    Place expected = locate(arena, answer), got = locate(arena, output);
    int64_t line = got.token ? got.line : MIN(got.line, expected.line);
    const char *nothing = output->offset ? "the end of the output" : "no output";
    return (Difference){
        .found = true,
        .line = line,
        .message = arena_printf(arena, "line %lld: expected %s, got %s", (long long)line,
                                expected.token ? expected.token : "the end of the output",
                                got.token ? got.token : nothing),
        .expected = expected.context,
        .got = got.context,
    };
}

bool compare_files(int answer, int output, Arena *arena, Difference *difference, Error *error)
{
    Stream expected, got;
    open_stream(&expected, answer);
    open_stream(&got, output);
    bool agree = tokens_agree(&expected, &got);
    int failure = expected.reader.failure ? expected.reader.failure : got.reader.failure;
    if (failure)
        return fail_system(error, "cannot read the answer or the output: %s", strerror(failure));
    *difference = agree ? (Difference){.message = "", .expected = "", .got = ""}
                        : describe(arena, &expected, &got);
    return true;
}
