#include "check/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool number_parse(Bytes text, double *number)
{
    if (!text.size || text.size > NUMBER_MAX_LENGTH ||
        strspn(text.data, "0123456789+-.eE") != text.size)
        return false;
    char *end;
    *number = strtod(text.data, &end);
    return end == text.data + text.size && isfinite(*number);
}
