/* A problem's labelled solutions, and what their folders and submissions.yaml expect of each. */
#pragma once

#include "config/config.h"
#include "model/verdict.h"

/* A set of the four outcomes that labels tell apart. */
enum { OUTCOME_AC = 1, OUTCOME_WA = 2, OUTCOME_TLE = 4, OUTCOME_RTE = 8, OUTCOME_ANY = 15 };

typedef struct {
    const char *tests;  /* a glob for the tests or groups that it is about; NULL for all */
    unsigned permitted; /* every test has one of these */
    unsigned required;  /* and some test has one of these */
    bool scored;
    double least_score, most_score;
    const char *message; /* some test's message holds this; or NULL */
    bool untimed;        /* it has no say in the time limit */
} Expectation;

typedef struct {
    const char *name; /* "accepted/a.cpp", safe to show */
    const char *label;
    const char *path;
    const char *language; /* each may be NULL */
    const char *entry;
    const char *skipped;       /* why it cannot be run or judged, or NULL */
    bool partial;              /* it should earn some of the score, but not all */
    Expectation *expectations; /* the first is its folder's */
    size_t expectation_count;
} Solution;

typedef struct {
    Solution *items; /* the accepted ones first */
    size_t count;
} Solutions;

bool labels_list(Arena *arena, const Config *config, const Problem *problem, Solutions *solutions,
                 Error *error);
/* MLE and RF are run-time errors, and OLE a wrong answer. 0 for SKIP, CE and JE. */
unsigned labels_outcome(Verdict verdict);
/* "WA or TLE" */
NEVER_NULL const char *labels_describe(Arena *arena, unsigned outcomes);
/* Whether a glob with * and {a,b} matches a path or a folder above it. NULL matches all. */
bool labels_match(const char *glob, const char *path);
/* Whether the time that a solution takes on a test is a lower bound for the time limit. */
bool labels_bound_time(const Problem *problem, const Solution *solution, const Test *test);
