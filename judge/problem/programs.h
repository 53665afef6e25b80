/* Finds a problem's own programs by their customary names. */
#pragma once

#include "config/config.h"
#include "problem/entry.h"

/* Sets `solutions`, which comes in as the folder to use if the problem has no submissions/. */
bool programs_find_solutions(Arena *arena, const Listing *top, Problem *problem, Error *error);
/* Sets whichever of `validator`, `generator` and `reference` are still NULL and can be found. */
bool programs_find(Arena *arena, const Config *config, const Listing *top, Problem *problem,
                   Error *error);
