/* A private folder for temporary files. It is locked while its owner lives, so one that a killed
 * process left behind is recognised, and removed when the next is made beside it. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/error.h"

typedef struct {
    char *path; /* real; NULL while closed */
    int lock;
    atomic_uint made;
    pthread_mutex_t remaking;
} Scratch;

/* Makes a hidden folder in `parent`. */
bool scratch_open(Scratch *scratch, const char *parent, Error *error);
/* Makes a new folder inside it, and itself again if it was removed; NULL on failure. Any thread may
 * call this. */
char *scratch_folder(Scratch *scratch, Arena *arena, Error *error);
/* Removes it all. Harmless on a zeroed Scratch. */
void scratch_close(Scratch *scratch);
