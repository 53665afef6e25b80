#include "app/submit.h"

#include <inttypes.h>

#include "app/stale.h"
#include "base/interrupt.h"

static bool grade_and_record(Grader *grader, History *history, const GradeJob *job, Arena *arena,
                             Submission *submission, Error *error)
{
    Judgement *judgement = &submission->judgement;
    if (!grade(grader, job, arena, &judgement->report, error)) {
        history_interrupt(history, judgement->id, "the grading was stopped by a signal", NULL);
        error_set(error, ERROR_INTERRUPTED, "interrupted; submission %" PRId64 " has no verdict",
                  submission->id);
        return false;
    }
    if (history_finish(history, judgement, job->problem, error))
        return true;
    history_interrupt(history, judgement->id, "the result could not be recorded", NULL);
    return fail_within(error, "submission %" PRId64 " has no verdict, as it could not be recorded",
                       submission->id);
}

bool submit(App *app, const GradeJob *job, const char *user, Arena *arena, Submission *submission,
            Error *error)
{
    const Language *language = job->source->language;
    Digest fingerprint;
    if (!app_user(app, user, &user, error) || !problem_require_tests(job->problem, error) ||
        !stale_fingerprint(app, job->problem, language, &fingerprint, error))
        return false;
    Grader *grader = app_grader(app, error);
    if (!grader || !grader_require(grader, language, error))
        return false;
    if (interrupt_requested())
        return fail_interrupted(error);
    History *history = app_history_to_write(app, error);
    if (!history)
        return false;
    *submission = (Submission){
        .origin = "submit",
        .user = user,
        .name = "",
        .problem = job->problem->id,
        .problem_path = job->problem->path,
        .judgement = {.status = STATUS_RUNNING,
                      .all = job->all,
                      .worker = "",
                      .fingerprint = arena_string(arena, fingerprint.hex),
                      .report = {.max_score = problem_max_score(job->problem)}},
    };
    if (!history_add(history, submission, job->source, error))
        return fail_within(error, "the submission could not be recorded");
    return grade_and_record(grader, history, job, arena, submission, error);
}
