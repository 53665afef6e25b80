/* Compares an output with its answer, by the rules of a Comparison, in constant memory. Both are
 * read through base/reader.h, from their starts. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "model/problem.h"

/* Its strings are safe to show. */
typedef struct {
    bool found;
    int64_t line;         /* in the output */
    const char *message;  /* "line 1: expected 2, got 4" */
    const char *expected; /* the answer's line there, shortened, with its newline; "" at its end */
    const char *got;      /* the output's */
} Difference;

/* False only if a file cannot be read. */
bool compare_files(const Comparison *rules, int answer, int output, Arena *arena,
                   Difference *difference, Error *error);
