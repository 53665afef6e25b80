#include "base/hash.h"

void hash_start(Hash *hash)
{
    crypto_generichash_init(&hash->state, NULL, 0, DIGEST_LENGTH / 2);
}

void hash_stream(Hash *hash, Bytes part)
{
    crypto_generichash_update(&hash->state, (const unsigned char *)part.data, part.size);
}

void hash_number(Hash *hash, int64_t field)
{
    hash_stream(hash, (Bytes){(const char *)&field, sizeof field});
}

void hash_bytes(Hash *hash, Bytes field)
{
    hash_number(hash, (int64_t)field.size);
    hash_stream(hash, field);
}

void hash_text(Hash *hash, const char *field)
{
    hash_bytes(hash, bytes_of(field ? field : ""));
}

void hash_strings(Hash *hash, Strings fields)
{
    hash_number(hash, (int64_t)fields.count);
    for (size_t i = 0; i < fields.count; i++)
        hash_text(hash, fields.items[i]);
}

void hash_identity(Hash *hash, const struct stat *file)
{
    hash_number(hash, (int64_t)file->st_ino);
    hash_number(hash, file->st_size);
    hash_number(hash, file->st_mtim.tv_sec);
    hash_number(hash, file->st_mtim.tv_nsec);
    hash_number(hash, file->st_ctim.tv_sec);
    hash_number(hash, file->st_ctim.tv_nsec);
}

Digest hash_finish(Hash *hash)
{
    unsigned char raw[DIGEST_LENGTH / 2];
    Digest digest;
    crypto_generichash_final(&hash->state, raw, sizeof raw);
    sodium_bin2hex(digest.hex, sizeof digest.hex, raw, sizeof raw);
    return digest;
}

Digest hash_of(Bytes bytes)
{
    Hash hash;
    hash_start(&hash);
    hash_stream(&hash, bytes);
    return hash_finish(&hash);
}

Digest hash_random(void)
{
    char noise[DIGEST_LENGTH];
    randombytes_buf(noise, sizeof noise);
    return hash_of((Bytes){noise, sizeof noise});
}
