/* Finds a problem's own programs by their customary names. */
#pragma once

#include "config/config.h"
#include "problem/entry.h"

/* Sets `solutions`, which comes in as the folder to use if the problem has no submissions/. */
bool programs_find_solutions(Arena *arena, const Listing *top, Problem *problem, Error *error);
/* The folder that no link among the solutions may leave. */
const char *programs_solutions_root(const Problem *problem);
/* Sets whichever of the checker, the interactor, the validator, the generator and the reference
 * the problem still lacks and can be found. A package has its own places for the first three. */
bool programs_find(Arena *arena, const Config *config, const Listing *top, Problem *problem,
                   Error *error);
