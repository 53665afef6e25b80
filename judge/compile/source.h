/* Reads a program from the disk, and refuses what cannot be one. */
#pragma once

#include "config/config.h"
#include "model/source.h"

/* `path` may be "-". `language` may be NULL, to go by the extension. A missing, empty, binary,
 * UTF-16 or oversized file, or an unknown language, is an input error. */
bool source_load(Arena *arena, const Config *config, const char *path, const char *language,
                 Source *source, Error *error);
/* The same checks, for a file already in memory. `name` and `contents` are not copied. */
bool source_from_bytes(Arena *arena, const Config *config, const char *name, Bytes contents,
                       const char *language, Source *source, Error *error);
/* The language's `hello` program; empty if it has none. */
Source source_hello(Arena *arena, const Language *language);
