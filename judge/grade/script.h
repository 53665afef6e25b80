/* A problem's program that is a folder with `build` and `run` scripts. Both run confined, in a copy
 * of the folder, and may use the installed toolchains. */
#pragma once

#include "grade/shared.h"

bool script_is_folder(const char *path);
/* As program_build, through the same cache. The program runs as any other does. */
bool script_build(Grader *grader, Station *station, const Problem *problem, const char *path,
                  Arena *arena, Program *program, Error *error);
