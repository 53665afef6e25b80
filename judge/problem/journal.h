/* Makes several changes to a problem's files count as one, even if the judge is killed midway.
 *
 * Before the first file moves, a hidden folder appears in the problem with the list of what will
 * change. Each displaced file is moved into it, and taking that folder away is the commit. Whoever
 * locks the problem and finds the folder still there undoes the listed steps. */
#pragma once

#include "base/error.h"

#define JOURNAL_FOLDER ".judge-undo"

typedef struct {
    const char *draft;  /* a finished file on the same file system, or NULL to remove the target */
    const char *target; /* relative to the problem's folder */
} JournalStep;

/* Waits for a problem's lock, shared to read or exclusive to write, and undoes any change that was
 * cut short. Closing `*lock` releases it; the caller does so even after a failure. */
bool journal_lock(const char *root, bool exclusive, int *lock, Error *error);

/* These need the exclusive lock, and `scratch` is a folder on the same file system. Whether or not
 * it succeeds, journal_apply is followed by one of the other two. */
bool journal_apply(const char *root, const char *scratch, const JournalStep *steps, size_t count,
                   Error *error);
bool journal_commit(const char *root, const char *scratch, Error *error);
bool journal_undo(const char *root, Error *error);
