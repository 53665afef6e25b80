#include "grade/headers.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "compile/source.h"

static bool has_file(const Source *source, const char *name)
{
    for (size_t i = 0; i < source->file_count; i++)
        if (string_equal(source->files[i].name, name))
            return true;
    return false;
}

/* Finds the next #include, and gives the place of its opening quote or bracket, or NULL. */
static char *next_include(char *text, size_t *length)
{
    for (char *at = text; (at = strchr(at, '#'));) {
        at += 1 + strspn(at + 1, " \t");
        if (!string_starts(at, "include"))
            continue;
        at += strlen("include");
        at += strspn(at, " \t");
        if (*at != '"' && *at != '<')
            continue;
        *length = strcspn(at + 1, "\">\n");
        if (at[1 + *length] == (*at == '<' ? '>' : '"'))
            return at;
    }
    return NULL;
}

static bool add_header(Arena *arena, const Config *config, const Problem *problem, const char *path,
                       const char *name, Source *source, Error *error)
{
    const char *real = path_real(arena, path);
    if (!real || !path_within(real, problem->path))
        return fail_input(error, "%s: it leads outside the problem; put a copy there", path);
    if (source->file_count >= SOURCE_MAX_FILES)
        return fail_input(error, "%s: a program may have at most %d files", path, SOURCE_MAX_FILES);
    SourceFile *file = ARENA_PUSH(arena, source->files, source->file_count);
    file->name = name;
    return file_read(arena, real, config->source_bytes, &file->contents, error);
}

bool headers_add(Arena *arena, const Config *config, const Problem *problem, const char *path,
                 Source *source, Error *error)
{
    const char *folder = path_is_folder(path) ? path : path_parent(arena, path);
    for (size_t i = 0; i < source->file_count; i++) {
        Bytes *contents = &source->files[i].contents;
        char *at = arena_copy(arena, contents->data, contents->size);
        contents->data = at;
        for (size_t length; (at = next_include(at, &length)); at += length + 2) {
            const char *name = arena_copy(arena, at + 1, length);
            const char *beside = path_join(arena, folder, name);
            /* <array> is never a file beside it. */
            if (!path_stays_inside(name) || !strchr(name, '.') || !path_is_file(beside))
                continue;
            /* The compiler looks for <testlib.h> among the system's headers alone. */
            at[0] = at[length + 1] = '"';
            if (!has_file(source, name) &&
                !add_header(arena, config, problem, beside, name, source, error))
                return false;
        }
    }
    return true;
}
