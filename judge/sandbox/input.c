/* Standard input as a sealed memory file. */
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "base/reader.h"
#include "sandbox/sandbox.h"

static int open_memory(Error *error)
{
    int fd = memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (fd < 0)
        error_set(error, ERROR_SYSTEM, "cannot make a memory file for the input: %m");
    return fd;
}

/* F_SEAL_WRITE would also refuse the read-only shared map that fast input code makes. */
static bool seal(int fd, Error *error)
{
    const int seals = F_SEAL_FUTURE_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
    return (fcntl(fd, F_ADD_SEALS, seals) == 0 && lseek(fd, 0, SEEK_SET) == 0) ||
           fail_system(error, "cannot seal the input: %m");
}

int sandbox_input(int from, const char *name, int64_t limit, Error *error)
{
    int fd = open_memory(error);
    if (fd >= 0 && !(reader_copy(from, name, fd, limit, error) && seal(fd, error)))
        fd_close(&fd);
    return fd;
}

int sandbox_input_bytes(Bytes bytes, Error *error)
{
    int fd = open_memory(error);
    if (fd >= 0 && !((fd_write(fd, bytes) || fail_system(error, "cannot store the input: %m")) &&
                     seal(fd, error)))
        fd_close(&fd);
    return fd;
}
