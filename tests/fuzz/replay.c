/* Stands in for libFuzzer: NAME_replay gives its target each file in tests/fuzz/inputs/NAME/, and
 * reports in TAP. A property that fails ends the program. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/units.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool replay_folder(Arena *arena, const char *folder, Error *error)
{
    Strings names;
    if (!folder_files(arena, folder, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        Bytes input;
        if (!file_read(arena, path_join(arena, folder, names.items[i]), MIB, &input, error))
            return false;
        printf("# %s\n", names.items[i]);
        fflush(stdout);
        /* An exact copy, so that the sanitizer sees a read past its end. */
        uint8_t *exact = memory_checked(malloc(input.size));
        LLVMFuzzerTestOneInput(memcpy(exact, input.data, input.size), input.size);
        free(exact);
    }
    if (names.count)
        printf("ok 1 - %zu inputs in %s\n", names.count, folder);
    return true;
}

int main(void)
{
    SCOPED_ARENA(arena);
    SCOPED_ERROR(error);
    const char *name = string_replace(&arena, program_invocation_short_name, "_replay", "");
    if (replay_folder(&arena, path_join(&arena, "tests/fuzz/inputs", name), &error))
        return 0;
    printf("not ok 1 - %s\n", error.message);
    return 1;
}
