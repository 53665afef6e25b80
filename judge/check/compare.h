/* Compares an output with its answer, token by token, in constant memory. Both are read through
 * base/reader.h, from their starts. */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* Its strings are safe to show. */
typedef struct {
    bool found;
    int64_t line;         /* in the output */
    const char *message;  /* "line 1: expected 2, got 4" */
    const char *expected; /* the answer's line there, shortened, with its newline; "" at its end */
    const char *got;      /* the output's */
} Difference;

/* False only if a file cannot be read. */
bool compare_files(int answer, int output, Arena *arena, Difference *difference, Error *error);
