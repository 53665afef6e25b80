/* BLAKE2b over a sequence of fields. Each field is prefixed with its length, so ("ab", "c") and
 * ("a", "bc") differ. */
#pragma once

#include <sodium.h>
#include <stdint.h>
#include <sys/stat.h>

#include "base/buffer.h"
#include "base/strings.h"

enum { DIGEST_LENGTH = 40 };

typedef struct {
    char hex[DIGEST_LENGTH + 1];
} Digest;

typedef struct {
    crypto_generichash_state state;
} Hash;

void hash_start(Hash *hash);
void hash_bytes(Hash *hash, Bytes field);
/* NULL counts as "". */
void hash_text(Hash *hash, const char *field);
void hash_strings(Hash *hash, Strings fields);
void hash_number(Hash *hash, int64_t field);
/* What changes whenever a file is rewritten or replaced: its inode, size and times. */
void hash_identity(Hash *hash, const struct stat *file);
/* Part of a stream, with no length prefix. */
void hash_stream(Hash *hash, Bytes part);
Digest hash_finish(Hash *hash);
Digest hash_of(Bytes bytes);
/* A name that nothing else has. */
Digest hash_random(void);
