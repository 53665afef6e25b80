/* Shared libraries that are loaded only when they are needed. */
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct {
    const char *name;
    void *pointer; /* the address of the function pointer to set */
} LibraryFunction;

/* The library stays loaded for good. `remedy` ends the message if it or a function is missing. */
bool library_load(const char *soname, const LibraryFunction *functions, size_t count,
                  const char *remedy, Error *error);
