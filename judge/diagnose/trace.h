/* Picks the exception, or the compiler's first error, and the author's own line out of what a
 * toolchain printed. The text is safe and has the author's file names (see program_translate). */
#pragma once

#include "base/error.h"
#include "diagnose/clue.h"

/* The last match of the language's `exception`. Fails only if that is not a regular expression. */
bool trace_exception(Arena *arena, const Source *source, const char *errors, Clue *clue,
                     Error *error);
bool trace_compile_error(Arena *arena, const Source *source, const char *output, Clue *clue,
                         Error *error);
