/* One line on standard error that is redrawn as a grading goes on. Nothing is drawn unless that is
 * a terminal. */
#pragma once

#include "grade/grade.h"

/* Starts zeroed. */
typedef struct {
    bool drawn;
    int64_t drawn_ns;
} Progress;

/* For GradeJob.progress, with a Progress as its context. */
void progress_update(void *context, const GradeEvent *event);
/* Call it before printing anything else. */
void progress_clear(Progress *progress);
