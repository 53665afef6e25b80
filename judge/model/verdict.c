#include "model/verdict.h"

#include <strings.h>

static const struct {
    const char *code, *title;
} VERDICTS[VERDICT_COUNT] = {
    [VERDICT_SKIP] = {"SKIP", "Not run"},
    [VERDICT_AC] = {"AC", "Accepted"},
    [VERDICT_WA] = {"WA", "Wrong answer"},
    [VERDICT_TLE] = {"TLE", "Time limit exceeded"},
    [VERDICT_MLE] = {"MLE", "Memory limit exceeded"},
    [VERDICT_OLE] = {"OLE", "Output limit exceeded"},
    [VERDICT_RE] = {"RE", "Runtime error"},
    [VERDICT_RF] = {"RF", "Restricted function"},
    [VERDICT_CE] = {"CE", "Compile error"},
    [VERDICT_JE] = {"JE", "Judge error"},
};

const char *verdict_code(Verdict verdict)
{
    return VERDICTS[verdict].code;
}

const char *verdict_title(Verdict verdict)
{
    return VERDICTS[verdict].title;
}

bool verdict_parse(const char *code, Verdict *verdict)
{
    for (*verdict = 0; *verdict < VERDICT_COUNT; ++*verdict)
        if (strcasecmp(code, VERDICTS[*verdict].code) == 0)
            return true;
    return false;
}

bool verdict_is_failure(Verdict verdict)
{
    return verdict != VERDICT_AC && verdict != VERDICT_SKIP;
}
