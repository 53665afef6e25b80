/* Sinks that keep a bounded part of a program's output, or all of it in a file. */
#pragma once

#include "sandbox/sandbox.h"

typedef struct {
    Buffer buffer;
    size_t limit;
    bool cut; /* there was more */
} Kept;

#define SCOPED_KEPT(name, bytes) SCOPED(kept_free) Kept name = {.limit = (bytes)}

SandboxSink sink_keep_start(Kept *kept);
SandboxSink sink_keep_end(Kept *kept);
void kept_free(Kept *kept);

typedef struct {
    int fd;
    int failure; /* errno of the first failed write */
} Spool;

SandboxSink sink_spool(Spool *spool);
