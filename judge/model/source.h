/* A program's files, exactly as they were handed in. */
#pragma once

#include "base/buffer.h"
#include "model/language.h"

typedef struct {
    const char *name; /* a relative path, as the author named it */
    Bytes contents;
} SourceFile;

typedef struct {
    const Language *language;
    SourceFile *files; /* the first is the entry point */
    size_t file_count;
} Source;
