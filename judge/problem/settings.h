/* problem.ini. docs/problems.md explains each key. */
#pragma once

#include "config/config.h"

/* Lays the file over a problem that has its defaults, its `path` and its `solutions`. */
bool settings_read(Arena *arena, const Config *config, const char *file, Problem *problem,
                   Error *error);
