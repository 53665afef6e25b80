#include "app/report_json.h"
#include "app/submit.h"
#include "app/timing.h"
#include "cli/commands.h"
#include "cli/next.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "compile/source.h"

static bool run(const Invocation *call, int *status, Error *error)
{
    Problem problem;
    Source source;
    if (!app_problem(call->app, call->operands.items[0], &problem, error) ||
        !source_load(call->arena, &call->app->config, call->operands.items[1],
                     option_value(call, "lang"), &source, error) ||
        !timing_settle(call->app, &problem, error))
        return false;
    Progress progress = {0};
    const GradeJob job = {.problem = &problem,
                          .source = &source,
                          .all = option_given(call, "all"),
                          .progress = progress_update,
                          .context = &progress};
    Submission submission;
    bool done =
        submit(call->app, &job, option_value(call, "user"), call->arena, &submission, error);
    progress_clear(&progress);
    if (!done)
        return false;
    if (call->json) {
        print_json(submission_json(&submission, false));
    } else {
        report_print(&submission, false, job.all ? REPORT_TESTS : REPORT_SHORT);
        next_print_after_submit(call, &submission);
    }
    *status = report_status(submission.judgement.report.verdict);
    return true;
}

static const Option OPTIONS[] = {
    {"user", "NAME", "Record it under this user instead of your login name"},
    {"lang", "LANGUAGE", "Use this language, whatever the file's extension"},
    {"all", NULL, "Run and list every test, and score by the share passed"},
    {"jobs", "N", "Run this many tests at once"},
    {0},
};

const Command COMMAND_SUBMIT = {
    .name = "submit",
    .operands = "PROBLEM FILE",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Grade a solution and record it",
    .details = "PROBLEM is a name from 'judge problems', or the path of a folder. FILE may be - "
               "with --lang. Grading stops at the first failed test. The exit code is 0 if the "
               "solution is accepted, 1 if it is not, 2 for bad input and 3 for a judge error.",
    .example = "judge submit boj-13549 solution.cpp",
    .options = OPTIONS,
    .run = run,
};
