/* Summaries for a server's pages. */
#pragma once

#include "history/history.h"

/* One user's submissions to a problem, counting those with a score. */
typedef struct {
    const char *user;
    bool accepted;
    double highest;
    double lowest; /* of those that are AC, if any is: a failure's 0 is no achievement */
    int64_t tries;
} Tally;

typedef struct {
    Tally *items;
    size_t count;
} Tallies;

bool history_tallies(History *history, const char *problem, bool accounts_only, Arena *arena,
                     Tallies *tallies, Error *error);
/* The names of the tests that were samples when a judgement was made. */
bool history_sample_names(History *history, int64_t judgement, Arena *arena, Strings *names,
                          Error *error);
