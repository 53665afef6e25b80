/* A user's config.ini gives usable settings or an error that names it, and means the same however
 * an editor saved it. */
#include "config/config.h"
#include "config/ini.h"
#include "fuzz.h"

static const char *path_of(Arena *arena, int fd)
{
    return arena_printf(arena, "/proc/self/fd/%d", fd);
}

static void require_usable_or_explained(Arena *arena, Bytes input)
{
    SCOPED_FD fd = open_bytes(input);
    SCOPED_ERROR(error);
    Config config;
    if (!config_load(arena, "config.ini", path_of(arena, fd), &config, &error)) {
        require(error.kind == ERROR_INPUT && string_starts(error.message, path_of(arena, fd)));
        return;
    }
    require(config.limits.time_ns > 0 && config.limits.memory_bytes > 0);
    require(config.limits.output_bytes > 0 && config.source_bytes > 0 && config.jobs >= 0);
    for (size_t i = 0; i < config.language_count; i++) {
        const Language *language = &config.languages[i];
        require(language->run.count > 0 && language->time_factor > 0);
        require(config_language(&config, language->name, NULL) == language);
    }
}

/* Every entry on a line of its own; NULL if the file is refused. */
static const char *entries_of(Arena *arena, const char *text)
{
    SCOPED_FD fd = open_bytes(bytes_of(text));
    SCOPED_BUFFER(lines);
    IniEntry *entries;
    size_t count;
    if (!ini_read(arena, path_of(arena, fd), &entries, &count, NULL))
        return NULL;
    for (size_t i = 0; i < count; i++)
        buffer_printf(&lines, "%d [%s] %s=%s\n", entries[i].line, entries[i].section,
                      entries[i].key, entries[i].value);
    return buffer_copy(&lines, arena);
}

static void fuzz_one(Arena *arena, Bytes input)
{
    require_usable_or_explained(arena, input);

    const char *text = string_of(arena, input);
    if (strchr(text, '\r') || string_starts(text, TEXT_BOM) || text_fault(bytes_of(text)))
        return;
    const char *clean = entries_of(arena, arena_printf(arena, "%s\n", text));
    const char *saved = entries_of(
        arena, arena_printf(arena, TEXT_BOM "%s", string_replace(arena, text, "\n", "\r\n")));
    require(clean ? saved && string_equal(clean, saved) : !saved);
}
