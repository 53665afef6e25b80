/* Remembers the time limits that were derived for packages that state none. Each is kept in
 * ProblemFolders.time_limits under a digest of the contents that it was measured on, so it follows
 * a package that moves, and is forgotten when its tests, programs or solutions change. */
#pragma once

#include "problem/problem.h"

/* Gives a TIME_UNMEASURED problem its remembered limit, if it has one. */
void time_limit_recall(const Config *config, const ProblemFolders *folders, Problem *problem);
bool time_limit_remember(const Config *config, const ProblemFolders *folders,
                         const Problem *problem, Error *error);
/* The limit that follows from the time of the slowest accepted solution. */
int64_t time_limit_from(const Problem *problem, int64_t slowest_ns);
