#include "history/tally.h"

#include "history/database.h"

bool history_tallies(History *history, const char *problem, bool accounts_only, Arena *arena,
                     Tallies *tallies, Error *error)
{
    *tallies = (Tallies){0};
    SCOPED_QUERY query = database_query(history, "tallies", error);
    if (!query)
        return false;
    bind_text(query, ":problem", problem);
    bind_integer(query, ":accounts_only", accounts_only);
    Row row = {.query = query, .arena = arena};
    while (row_next(&row)) {
        Tally *tally = ARENA_PUSH(arena, tallies->items, tallies->count);
        tally->user = row_text(&row);
        tally->accepted = row_integer(&row);
        tally->highest = row_real(&row);
        tally->lowest = row_real(&row);
        tally->tries = row_integer(&row);
    }
    return row_end(history, &row, error);
}

bool history_sample_names(History *history, int64_t judgement, Arena *arena, Strings *names,
                          Error *error)
{
    *names = (Strings){0};
    SCOPED_ROW row = database_rows(history, "sample_names", judgement, arena);
    while (row_next(&row))
        strings_add(arena, names, row_text(&row));
    return row_end(history, &row, error);
}
