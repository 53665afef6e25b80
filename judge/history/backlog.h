/* The submissions that servers have promised to grade. One joins when history_add stores it as
 * queued with the origin BACKLOG_ORIGIN, and leaves when its judgement ends. Any number of threads
 * and processes may take from it, each through its own History. */
#pragma once

#include "history/history.h"

#define BACKLOG_ORIGIN "serve"

typedef struct {
    int64_t submission; /* 0 if nothing is waiting */
    int64_t judgement;
    int64_t attempts; /* earlier gradings of it whose process died */
    bool all;
} Claim;

/* Takes the oldest that is queued or whose owner has died. It is then running, and owned by this
 * History until history_finish, history_interrupt or backlog_put_back. */
bool backlog_take(History *history, Claim *claim, Error *error);
/* Leaves it for another taker, even if the history cannot be written. */
void backlog_put_back(History *history, int64_t judgement);

/* How many of a user's are queued or running. */
bool backlog_of_user(History *history, const char *user, int64_t *count, Error *error);
/* How many that came earlier are queued or running. */
bool backlog_ahead(History *history, int64_t judgement, int64_t *count, Error *error);
bool backlog_holds(History *history, int64_t judgement, bool *held, Error *error);
