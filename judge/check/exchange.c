#include "check/exchange.h"

#include <string.h>
#include <sys/param.h>

#include "base/text.h"

enum { SHOWN_LINES = 20, SHOWN_WIDTH = 120, LINE_BYTES = 4 * SHOWN_WIDTH };
/* More than the lines shown can take, so that none of them has lost its start. */
enum { KEPT_BYTES = (SHOWN_LINES + 2) * (LINE_BYTES + 3) };

static void end_line(Exchange *exchange)
{
    buffer_add_text(&exchange->lines, "\n");
    exchange->column = 0;
    if (exchange->lines.size > 2 * (size_t)KEPT_BYTES)
        buffer_keep_end(&exchange->lines, KEPT_BYTES);
}

void exchange_add(Exchange *exchange, Speaker speaker, Bytes bytes)
{
    if (bytes.size && speaker != exchange->speaker) {
        if (exchange->column)
            end_line(exchange);
        exchange->speaker = speaker;
    }
    for (const char *at = bytes.data, *end = at + bytes.size; at < end;) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        size_t size = MIN((size_t)((line_end ?: end) - at), LINE_BYTES - exchange->column);
        if (!exchange->column)
            buffer_add_text(&exchange->lines, speaker == SPEAKER_SOLUTION ? "> " : "< ");
        buffer_add(&exchange->lines, at, size);
        exchange->column += size;
        if (line_end)
            end_line(exchange);
        at = line_end ? line_end + 1 : end;
    }
}

char *exchange_text(const Exchange *exchange, Arena *arena)
{
    return text_tail(arena, buffer_bytes(&exchange->lines), SHOWN_LINES, SHOWN_WIDTH);
}

void exchange_free(Exchange *exchange)
{
    buffer_free(&exchange->lines);
}
