/* The zips are built here byte by byte, since no archiver will write the bad ones. */
#include "unit.h"

#include <stdio.h>
#include <sys/stat.h>

#include "base/archive.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/scratch.h"

typedef struct {
    const char *name;
    const char *text;
    mode_t type; /* 0 for a regular file */
} Entry;

static const ArchiveLimits LIMITS = {.entries = 4, .file_bytes = 8, .total_bytes = 12};

static void add_number(Buffer *zip, uint64_t number, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++, number >>= 8)
        buffer_add(zip, &(char){(char)number}, 1);
}

static uint32_t checksum(const char *text)
{
    uint32_t crc = UINT32_MAX;
    for (; *text; text++) {
        crc ^= (unsigned char)*text;
        for (int bit = 0; bit < 8; bit++)
            crc = (crc >> 1) ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    return ~crc;
}

/* The part that an entry's two headers share. */
static void add_description(Buffer *zip, const Entry *entry)
{
    add_number(zip, 10, 10); /* version 1.0, then no flags, compression or time */
    add_number(zip, checksum(entry->text), 4);
    add_number(zip, strlen(entry->text), 4);
    add_number(zip, strlen(entry->text), 4);
    add_number(zip, strlen(entry->name), 4);
}

static void build_zip(Buffer *zip, const Entry *entries)
{
    SCOPED_BUFFER(directory);
    size_t count = 0;
    for (const Entry *entry = entries; entry->name; entry++, count++) {
        buffer_add_text(&directory, "PK\1\2\12\3"); /* made on Unix */
        add_description(&directory, entry);
        add_number(&directory, 0, 8);
        add_number(&directory, (entry->type ? entry->type : S_IFREG) | 0644, 2);
        add_number(&directory, zip->size, 4);
        buffer_add_text(&directory, entry->name);
        buffer_add_text(zip, "PK\3\4");
        add_description(zip, entry);
        buffer_printf(zip, "%s%s", entry->name, entry->text);
    }
    size_t start = zip->size;
    buffer_add(zip, directory.data, directory.size);
    buffer_add_text(zip, "PK\5\6");
    add_number(zip, 0, 4);
    add_number(zip, count, 2);
    add_number(zip, count, 2);
    add_number(zip, directory.size, 4);
    add_number(zip, start, 6);
}

/* "NAME=TEXT " for each file unpacked, or the error. Checks that nothing landed outside. */
static const char *unpack(Arena *arena, Bytes zip)
{
    SCOPED(scratch_close) Scratch scratch = {0};
    SCOPED_ERROR(error);
    SCOPED_BUFFER(found);
    Strings files;
    assert_true(scratch_open(&scratch, P_tmpdir, NULL));
    const char *path = path_join(arena, scratch.path, "a.zip");
    const char *folder = path_join(arena, scratch.path, "deep/out");
    assert_true(file_write(path, zip, 0666, NULL));
    bool unpacked = archive_unpack(path, folder, LIMITS, &error);
    assert_true(folder_files(arena, scratch.path, &files, NULL));
    for (size_t i = 1; i < files.count; i++) {
        Bytes text;
        assert_true(string_starts(files.items[i], "deep/out/"));
        assert_true(file_read(arena, path_join(arena, scratch.path, files.items[i]),
                              LIMITS.file_bytes, &text, NULL));
        buffer_printf(&found, "%s=%s ", files.items[i] + strlen("deep/out/"), text.data);
    }
    assert_int_equal(error.kind, unpacked ? ERROR_NONE : ERROR_INPUT);
    return unpacked ? buffer_copy(&found, arena) : arena_string(arena, error.message);
}

static void each_archive_unpacks_or_is_refused_by_name(void **state)
{
    (void)state;
    static const struct {
        Entry entries[6];
        const char *result;
    } CASES[] = {
        {{{"./a b", "1", 0}, {"d/", "", S_IFDIR}, {"d\\c", "2", 0}}, "a b=1 d/c=2 "},
        /* A Big5 character that ends in a backslash; then CP949 and UTF-8 before a real one. */
        {{{"\xB3\\.c", "1", 0}}, "\xB3\\.c=1 "},
        {{{"\xC7\xD1\\x", "1", 0}}, "\xC7\xD1/x=1 "},
        {{{"한\\x", "1", 0}}, "한/x=1 "},
        {{{"__MACOSX/._a", "far too long", 0}, {"a", "12345678", 0}}, "a=12345678 "},
        {{{"../x", "1", 0}}, "../x: this path leads outside"},
        {{{"a/../../x", "1", 0}}, "a/../../x: this path leads outside"},
        {{{"a/..\\..\\x", "1", 0}}, "leads outside"},
        {{{"/dev/null/x", "1", 0}}, "/dev/null/x: this path leads outside"},
        {{{"C:\\x", "1", 0}}, "leads outside"},
        {{{"up", "..", S_IFLNK}, {"up/x", "1", 0}}, "up: it is a link"},
        {{{"a", "1", 0}, {"a", "2", 0}}, "a: the archive uses this name twice"},
        {{{"a", "1", 0}, {"a/b", "2", 0}}, "a/b: the archive uses this name twice"},
        {{{"1/2/3/4/5/6/7/8/9/0/1/2/3/4/5/6/7", "", 0}}, "16 nested folders"},
        {{{"a", "123456789", 0}}, "a: it is larger than the limit"},
        {{{"a", "1234567", 0}, {"b", "123456", 0}}, "b: it takes the archive past the limit"},
        {{{"a", "", 0}, {"b", "", 0}, {"c", "", 0}, {"d", "", 0}, {"e", "", 0}}, "4 entries"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        SCOPED_ARENA(arena);
        SCOPED_BUFFER(zip);
        build_zip(&zip, CASES[i].entries);
        assert_contains(unpack(&arena, buffer_bytes(&zip)), CASES[i].result);
    }
}

static void damage_is_noticed(void **state)
{
    (void)state;
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(zip);
    build_zip(&zip, (Entry[]){{"a", "hello", 0}, {"b", "world", 0}, {0}});
    for (size_t size = 0; size < zip.size; size++)
        assert_contains(unpack(&arena, (Bytes){zip.data, size}), "damaged");
    *(char *)memory_checked(memmem(zip.data, zip.size, "world", 5)) = 'W';
    assert_contains(unpack(&arena, buffer_bytes(&zip)), "b: it is damaged");
}

int main(void)
{
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_archive_unpacks_or_is_refused_by_name),
        cmocka_unit_test(damage_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
