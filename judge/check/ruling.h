/* What a checker or an interactor decided, read from its exit code and what it left behind. */
#pragma once

#include "base/error.h"
#include "model/problem.h"
#include "model/verdict.h"

typedef enum {
    MARK_NONE,
    MARK_SCORE,      /* score.txt, or testlib's points */
    MARK_MULTIPLIER, /* score_multiplier.txt */
} MarkKind;

/* What a checker thought an accepted output worth. */
typedef struct {
    MarkKind kind;
    double value;
} Mark;

typedef struct {
    Verdict verdict;     /* AC or WA */
    const char *message; /* with WA, one line that is safe to show; else the literal "" */
    Mark mark;
} Ruling;

bool ruling_code_accepts(Convention convention, int exit_code);
/* `said` is what the program printed, and `feedback` the folder that it was given. If it did not
 * keep to its convention, the error says how, in words that follow the program's name. */
bool ruling_read(Convention convention, int exit_code, Bytes said, const char *feedback,
                 Arena *arena, Ruling *ruling, Error *error);
