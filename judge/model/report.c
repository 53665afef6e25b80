#include "model/report.h"

/* Scores are rounded to this. */
#define SCORE_STEP 1e-6

TestResult test_result_blank(const char *name)
{
    return (TestResult){.name = name,
                        .message = "",
                        .input = "",
                        .expected = "",
                        .got = "",
                        .errors = "",
                        .exchange = ""};
}

bool report_is_solved(const Report *report)
{
    return report->verdict == VERDICT_AC &&
           (report->max_score == 0 || report->score >= report->max_score - SCORE_STEP);
}

bool report_repeats(const Report *report, const TestResult *test)
{
    return test && *test->message && string_ends(report->message, test->message);
}

const char *report_title(const Report *report)
{
    return report->verdict == VERDICT_AC && !report_is_solved(report)
               ? "Partially accepted"
               : verdict_title(report->verdict);
}
