/* Grades what was taken from the history's backlog, with the problem and the settings as they are
 * now. */
#pragma once

#include "app/app.h"
#include "grade/grade.h"
#include "history/backlog.h"

/* As dispatch_grade, in the App's arena. */
typedef bool ClaimGrader(void *context, App *app, GradeJob *job, Judgement *judgement,
                         Error *error);

/* Records the verdict, which is JE if the problem or the language is gone. On failure the claim is
 * back in the backlog. `app` is a copy from a pool. */
bool claim_settle(App *app, const Claim *claim, ClaimGrader *grader, void *context, Error *error);
/* Through a queue, finishes what commands left there when they were killed or interrupted, as far
 * as there are workers for it. Does nothing without a queue. Trouble is only told to the user, as
 * it is no failure of the command at hand. */
void claim_abandoned(App *app);
