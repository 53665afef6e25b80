#include "check/capture.h"

#include <errno.h>
#include <string.h>
#include <sys/param.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/file.h"

Capture capture_start(int answer, int spool)
{
    return (Capture){.answer = answer, .spool = spool};
}

static bool continues_answer(const Capture *capture, Bytes bytes)
{
    char expected[64 * 1024];
    for (size_t done = 0; done < bytes.size;) {
        ssize_t size = pread(capture->answer, expected, MIN(sizeof expected, bytes.size - done),
                             capture->size + (off_t)done);
        if (size <= 0 || memcmp(expected, bytes.data + done, (size_t)size) != 0)
            return false;
        done += (size_t)size;
    }
    return true;
}

void capture_add(Capture *capture, Bytes bytes)
{
    if (capture->matched == capture->size && continues_answer(capture, bytes))
        capture->matched += (int64_t)bytes.size;
    else if (!capture->failure && (lseek(capture->spool, capture->size, SEEK_SET) < 0 ||
                                   !fd_write(capture->spool, bytes)))
        capture->failure = errno;
    capture->size += (int64_t)bytes.size;
}

bool capture_is_identical(const Capture *capture)
{
    char next;
    return capture->matched == capture->size &&
           pread(capture->answer, &next, 1, capture->size) == 0;
}

bool capture_complete(Capture *capture, Error *error)
{
    if (!capture->failure &&
        (ftruncate(capture->spool, capture->size) != 0 || lseek(capture->spool, 0, SEEK_SET) != 0))
        capture->failure = errno;
    for (off_t at = 0; !capture->failure && at < capture->matched;) {
        ssize_t size = TEMP_FAILURE_RETRY(
            sendfile(capture->spool, capture->answer, &at, (size_t)(capture->matched - at)));
        if (size <= 0)
            capture->failure = size ? errno : ENODATA;
    }
    return !capture->failure ||
           fail_system(error, "cannot store the program's output: %s; make room in TMPDIR",
                       strerror(capture->failure));
}
