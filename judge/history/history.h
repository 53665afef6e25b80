/* Every submission and each grading of it, in SQLite; docs/history.md has the design. Any number of
 * processes may share a history, and one thread may use a History. Whatever is read belongs to the
 * arena passed in. A damaged, foreign or newer database is a system error, and is left as it is. */
#pragma once

#include "base/error.h"
#include "model/report.h"
#include "model/source.h"

typedef struct History History;

typedef enum {
    HISTORY_READ, /* creates nothing: a missing database reads as an empty one */
    HISTORY_WRITE,
} HistoryAccess;

typedef enum {
    STATUS_QUEUED,
    STATUS_RUNNING,
    STATUS_DONE,
    STATUS_INTERRUPTED, /* also how one reads that was running when its owner died */
    STATUS_MISSING,     /* a student handed in no source */
    STATUS_AMBIGUOUS,   /* or several, with nothing to choose by */
    STATUS_COUNT,
} Status;

/* One grading. When writing one, a NULL string counts as "". */
typedef struct {
    int64_t id;
    Status status;
    bool unclaimed;     /* when adding a queued one: leave it to whoever takes from the backlog */
    bool all;           /* see GradeJob */
    const char *worker; /* "" for this machine */
    const char *fingerprint; /* of all that could change the verdict */
    Report report;           /* unless it is done, only `message` and `max_score` mean anything */
} Judgement;

typedef struct {
    int64_t id;
    int64_t submitted_at; /* Unix seconds */
    const char *origin;   /* the command that took it in */
    const char *user;
    const char *name;    /* the person's, or "" */
    const char *problem; /* Problem.id */
    const char *problem_path;
    const char *language; /* both are NULL if there is no source */
    const char *entry;
    Judgement judgement; /* the one that counts: the newest with a score, else the newest */
} Submission;

/* A zeroed field lets everything through. */
typedef struct {
    const char *problem;
    const char *user;
    Verdict verdict;
    int64_t before; /* only smaller IDs, for the next page */
} HistoryFilter;

typedef struct {
    Submission *items;
    size_t count;
} Submissions;

typedef struct {
    int64_t started_at; /* Unix seconds */
    Judgement judgement;
} Grading;

typedef struct {
    Grading *items;
    size_t count;
} Gradings;

/* `path` is absolute. NULL on failure. */
History *history_open(const char *path, HistoryAccess access, Error *error);
/* Takes NULL too. Judgements still running read as interrupted from here on. */
void history_close(History *history);
HistoryAccess history_access(const History *history);
/* The database and the files that accompany it. */
Strings history_files(Arena *arena, const char *path);
/* "done" */
const char *status_name(Status status);
/* Whether it is done, with a verdict other than JE. */
bool judgement_has_score(const Judgement *judgement);

/* Each of these is one transaction. A running or queued judgement is owned by the History that
 * added it. */

/* Stores a submission and its first judgement, which is not yet done. Fills in both IDs, the time,
 * the language and the entry point. `source` is NULL for a missing or ambiguous one. */
bool history_add(History *history, Submission *submission, const Source *source, Error *error);
/* Begins another grading of a submission, and fills in its ID. */
bool history_add_judgement(History *history, int64_t submission, Judgement *judgement,
                           Error *error);
/* Makes a queued or running judgement done, with its report on `problem`. On success that is on
 * the disk. A judgement can end only once. */
bool history_finish(History *history, Judgement *judgement, const Problem *problem, Error *error);
/* Ends a judgement with no verdict. A running one reads as interrupted even if this fails. */
bool history_interrupt(History *history, int64_t judgement, const char *why, Error *error);

/* At most `limit` submissions, newest first, without their tests and compiler output. */
bool history_list(History *history, const HistoryFilter *filter, size_t limit, Arena *arena,
                  Submissions *page, Error *error);
/* One submission in full. An unknown ID is an input error. */
bool history_get(History *history, int64_t id, Arena *arena, Submission *submission, Error *error);
/* Every judgement of a submission, oldest first, without tests and compiler output. */
bool history_gradings(History *history, int64_t id, Arena *arena, Gradings *all, Error *error);
/* A user's accepted or else best-scoring submission, the newest among equals, as history_list
 * gives it. Its ID is 0 if none has a score. */
bool history_best(History *history, const Problem *problem, const char *user, Arena *arena,
                  Submission *best, Error *error);
/* The files of a submission. Leaves `source->language` NULL. */
bool history_source(History *history, int64_t id, Arena *arena, Source *source, Error *error);
