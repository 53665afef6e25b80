/* Says how a wrong output differs from its answer when the difference has a pattern: letter case,
 * punctuation, rounding, characters that cannot be seen, order, a missing or an extra part. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

typedef struct {
    const char *pattern; /* one safe line, or NULL if there is none */
    bool cosmetic;       /* it is only one of form, so the values themselves are right */
    /* The first tokens that differ, or "" past the end. A character that cannot be seen, or
     * that looks like an ASCII one, is spelled out, as in <U+00A0>. */
    const char *expected;
    const char *got;
} Mismatch;

/* A NUL must follow each. */
Mismatch mismatch_describe(Arena *arena, Bytes answer, Bytes output);
