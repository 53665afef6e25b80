#include "base/listener.h"

#include "base/buffer.h"

void listener_tell(Listener *listener, const char *format, ...)
{
    SCOPED_BUFFER(sentence);
    va_list values;
    va_start(values, format);
    buffer_vprintf(&sentence, format, values);
    va_end(values);
    if (listener)
        listener(buffer_text(&sentence));
}
