/* `judge new`: an empty problem, in the user's folder or at a path. */
#pragma once

#include "app/app.h"

/* Each limit is as the user wrote it, or NULL for the default. Loads what it made. */
bool new_problem(App *app, const char *name, const char *time_limit, const char *memory_limit,
                 Problem *problem, Error *error);
