#include "cli/progress.h"

#include "base/text.h"
#include "base/units.h"
#include "cli/style.h"

#define ERASE_LINE "\r\033[K"
#define REDRAW_NS (40 * MILLISECOND_NS)

enum { BAR_COLUMNS = 24 };

void progress_update(void *context, const GradeEvent *event)
{
    Progress *progress = context;
    int64_t now = clock_now_ns();
    if (now - progress->drawn_ns < REDRAW_NS)
        return;
    /* The first test is always drawn: it may be a long one. */
    progress->drawn_ns = event->step == GRADE_COMPILING || event->step == GRADE_COMPILED ? 0 : now;
    if (event->step == GRADE_COMPILED || !style_is_terminal(stderr))
        return;
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(line);
    if (event->step == GRADE_COMPILING) {
        buffer_add_text(&line, "Compiling...");
    } else {
        buffer_add_text(&line, "Testing [");
        for (size_t i = 0; i < BAR_COLUMNS; i++)
            buffer_add_text(&line, i * event->total < event->done * BAR_COLUMNS ? "#" : ".");
        buffer_printf(&line, "] %zu/%zu", event->done, event->total);
    }
    /* A line that wrapped could not be erased. */
    fprintf(stderr, ERASE_LINE "%s",
            text_line(&arena, buffer_bytes(&line), style_columns(stderr) - 1));
    progress->drawn = true;
}

void progress_clear(Progress *progress)
{
    if (progress->drawn)
        fputs(ERASE_LINE, stderr);
    progress->drawn = false;
}

void progress_count(Progress *progress, const char *label, size_t done, size_t total)
{
    if (!style_is_terminal(stderr))
        return;
    fprintf(stderr, ERASE_LINE "%s %zu/%zu", label, done, total);
    progress->drawn = true;
}
