/* Finds a problem's own programs by their customary names, and tells their kinds apart. */
#pragma once

#include "config/config.h"
#include "problem/entry.h"

/* Sets `solutions`, which comes in as the folder to use if the problem has no submissions/. */
bool programs_find_solutions(Arena *arena, const Listing *top, Problem *problem, Error *error);
/* The folder that no link in a program may leave: the problem's, or else that of its solutions. */
const char *programs_root(const Problem *problem, const char *program);
/* The same for any of the solutions. */
const char *programs_solutions_root(const Problem *problem);
/* Sets whichever of the checker, the interactor, the validator, the generator and the reference
 * the problem still lacks and can be found. A package has its own places for the first three. */
bool programs_find(Arena *arena, const Config *config, const Listing *top, Problem *problem,
                   Error *error);
/* Whether a program is a folder with a `build` or a `run` script. */
bool programs_has_scripts(const char *program);
/* The name of the script that starts a tool: `run`, or a .sh file that is alone in being a program.
 * NULL if the tool is source in some language. */
const char *programs_script(Arena *arena, const Config *config, const char *program);
