/* Unpacks zip files that strangers made. A bad archive is an input error that names it and the
 * entry at fault. libarchive is loaded when first needed, since linking it would slow the start of
 * every command. */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* Sizes are of the bytes that come out, whatever the archive claims. */
typedef struct {
    size_t entries;
    int64_t file_bytes;
    int64_t total_bytes;
    /* For an archive of several people's work: a link or a device becomes a FIFO, which whoever
     * reads that part must refuse, so that it does not cost everyone else their turn. */
    bool marks_links;
} ArchiveLimits;

/* Whether a regular file is a zip, by its name or its first bytes. */
bool archive_is_zip(const char *path);
/* Writes the archive's files and folders, without clutter, into a new folder. Refuses an entry that
 * leads outside it, is a link or a device, is encrypted or repeats a name, and an archive that is
 * damaged or past the limits. After a failure the caller removes the folder. */
bool archive_unpack(const char *path, const char *folder, ArchiveLimits limits, Error *error);
