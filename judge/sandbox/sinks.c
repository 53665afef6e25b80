#include "sandbox/sinks.h"

#include <errno.h>
#include <sys/param.h>

#include "base/file.h"

static void keep_start(void *context, Bytes bytes)
{
    Kept *kept = context;
    size_t room = kept->limit - kept->buffer.size;
    buffer_add(&kept->buffer, bytes.data, MIN(bytes.size, room));
    kept->cut |= bytes.size > room;
}

static void keep_end(void *context, Bytes bytes)
{
    Kept *kept = context;
    buffer_add(&kept->buffer, bytes.data, bytes.size);
    kept->cut |= kept->buffer.size > kept->limit;
    buffer_keep_end(&kept->buffer, kept->limit);
}

static void write_spool(void *context, Bytes bytes)
{
    Spool *spool = context;
    if (!spool->failure && !fd_write(spool->fd, bytes))
        spool->failure = errno;
}

SandboxSink sink_keep_start(Kept *kept)
{
    return (SandboxSink){keep_start, kept};
}

SandboxSink sink_keep_end(Kept *kept)
{
    return (SandboxSink){keep_end, kept};
}

void kept_free(Kept *kept)
{
    buffer_free(&kept->buffer);
}

SandboxSink sink_spool(Spool *spool)
{
    return (SandboxSink){write_spool, spool};
}
