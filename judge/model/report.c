#include "model/report.h"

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
