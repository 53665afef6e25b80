/* Takes a program's output as it comes. While it equals the answer byte for byte, which right
 * output mostly does, nothing is stored. From the first other byte it goes to a spool file. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

/* Owns neither descriptor. */
typedef struct {
    int answer; /* -1 if there is none */
    int spool;  /* open to read and write; its old contents do not matter */
    int64_t size;
    int64_t matched; /* the length of the start that equals the answer's */
    int failure;     /* errno of a failed write */
} Capture;

Capture capture_start(int answer, int spool);
void capture_add(Capture *capture, Bytes bytes);
bool capture_is_identical(const Capture *capture);
/* Leaves the whole output, and only that, in the spool file. */
bool capture_complete(Capture *capture, Error *error);
