/* Telling the user something that is neither a result nor an error, from code that cannot print. */
#pragma once

#include "base/memory.h"

/* Hears one sentence, from any thread. */
typedef void Listener(const char *sentence);

/* `listener` may be NULL. */
PRINTF_LIKE(2, 3) void listener_tell(Listener *listener, const char *format, ...);
