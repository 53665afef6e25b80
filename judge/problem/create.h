/* Starts an empty problem. */
#pragma once

#include "base/error.h"

/* `folder` must be new or empty. Each limit is a valid value for problem.ini, or NULL for the
 * default. A failure leaves no part of the problem behind. */
bool problem_create(const char *folder, const char *time_limit, const char *memory_limit,
                    Error *error);
