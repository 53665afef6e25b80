/* The verdicts and their names. */
#pragma once

#include <stdbool.h>

typedef enum {
    VERDICT_SKIP, /* not run; also what a zeroed record holds */
    VERDICT_AC,
    VERDICT_WA,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RE,
    VERDICT_RF,
    VERDICT_CE,
    VERDICT_JE,
    VERDICT_COUNT,
} Verdict;

/* "WA" */
const char *verdict_code(Verdict verdict);
/* "Wrong answer" */
const char *verdict_title(Verdict verdict);
/* Takes a code in either letter case. */
bool verdict_parse(const char *code, Verdict *verdict);
/* Neither AC nor SKIP. */
bool verdict_is_failure(Verdict verdict);
