/* Tells people what `add-test` and `tests` did. */
#pragma once

#include <stdio.h>

#include "app/tests.h"

/* One line for each change. */
void print_test_changes(FILE *stream, const TestChanges *result);
/* The whole account on stdout: those lines and the number of tests, or JSON. */
void print_test_result(const TestChanges *result, bool json);
