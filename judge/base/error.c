#include "base/error.h"

#include <errno.h>
#include <stdlib.h>

#include "base/buffer.h"

void error_set(Error *error, ErrorKind kind, const char *format, ...)
{
    if (!error)
        return;
    int cause = errno;
    Buffer message = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&message, format, values);
    va_end(values);
    free(error->message);
    *error = (Error){kind, message.data};
    errno = cause;
}

void error_prefix(Error *error, const char *format, ...)
{
    if (!error || error->kind == ERROR_INTERRUPTED)
        return;
    SCOPED_BUFFER(context);
    va_list values;
    va_start(values, format);
    buffer_vprintf(&context, format, values);
    va_end(values);
    error_set(error, error->kind, "%s: %s", context.data, error->message);
}

void error_clear(Error *error)
{
    free(error->message);
    *error = (Error){0};
}
