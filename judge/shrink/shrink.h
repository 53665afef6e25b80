/* Makes a failing input smaller and simpler. It knows no problem and runs no program: it guesses at
 * the input's structure from its lines and numbers, and asks the caller about each guess. The same
 * input and the same answers give the same questions in the same order. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* A larger input is left as it is. */
enum { SHRINK_MAX_BYTES = 4 << 20 };

typedef enum {
    SHRINK_ILLEGAL, /* it is no input of the problem */
    SHRINK_PASSES,  /* it is legal, but does not show the failure */
    SHRINK_FAILS,   /* it shows the failure, and takes the place of the best so far */
    SHRINK_STOP,    /* ask no more */
} ShrinkAnswer;

/* Is asked only about candidates that are simpler than the best so far, and once about each. A NUL
 * follows the candidate, which is valid only during the call. */
typedef ShrinkAnswer ShrinkPredicate(void *context, Bytes candidate);

/* Gives the last candidate that failed, or else a copy of `input`, whose lines end in LF. */
Bytes shrink(Arena *arena, Bytes input, ShrinkPredicate *predicate, void *context);
/* Whether `a` is shorter than `b`, or as long and plainer at the first byte that differs. */
bool shrink_is_simpler(Bytes a, Bytes b);
