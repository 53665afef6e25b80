/* The judgements that are promised: those of a server, and those that a command sent to a queue.
 * One joins when it is stored as queued, and leaves when it ends. Any number of threads and
 * processes may take from it, each through its own History. */
#pragma once

#include "history/history.h"

#define BACKLOG_ORIGIN "serve"

typedef struct {
    int64_t submission; /* 0 if nothing is waiting */
    int64_t judgement;
    int64_t attempts; /* earlier gradings of it whose process died */
    bool all;
    bool of_command; /* a command queued it, not a server */
} Claim;

typedef struct {
    Claim *items;
    size_t count;
} Claims;

/* Takes the oldest that has no living owner, of the judgements with an ID above `after`. It is then
 * owned by this History until history_finish, history_interrupt or backlog_put_back. `status` is
 * running, or queued if it is only going on to a worker. */
bool backlog_take(History *history, int64_t after, Status status, Claim *claim, Error *error);
/* Lists those that commands queued, and that have no living owner; only with `regrades`, those
 * of submissions that have a verdict already. */
bool backlog_abandoned(History *history, bool regrades, Arena *arena, Claims *claims, Error *error);
/* Takes one judgement as it is, unless it has ended or has a living owner. */
bool backlog_adopt(History *history, int64_t judgement, bool *adopted, Error *error);
/* As history_add_judgement, but if such a grading was left queued, it adopts that one instead. */
bool backlog_adopt_or_add(History *history, int64_t submission, Judgement *judgement, Error *error);
/* Leaves it for another taker, even if the history cannot be written. */
void backlog_put_back(History *history, int64_t judgement);

/* How many of a user's are queued or running. */
bool backlog_of_user(History *history, const char *user, int64_t *count, Error *error);
/* How many that came earlier are queued or running. */
bool backlog_ahead(History *history, int64_t judgement, int64_t *count, Error *error);
bool backlog_holds(History *history, int64_t judgement, bool *held, Error *error);
