/* The headers that lie beside a problem's program, such as testlib.h. */
#pragma once

#include "config/config.h"
#include "model/source.h"

/* Adds to `source`, which was loaded from `path`, each file that it #includes from its own folder,
 * and those that they include. A link that leaves the problem is refused. */
bool headers_add(Arena *arena, const Config *config, const Problem *problem, const char *path,
                 Source *source, Error *error);
