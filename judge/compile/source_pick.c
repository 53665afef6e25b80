#include "compile/source_pick.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "base/text.h"
#include "compile/java.h"
#include "compile/source_scan.h"

enum { NAMES_SHOWN = 5, NAME_WIDTH = 80, LONGEST_IMPORT = 1024, SHARED_LETTERS = 3 };

typedef struct {
    SourceFile file;
    const Language *language;
    const char *stem;
    Definitions definitions;
    bool old;       /* by its name, an earlier version of a file beside it */
    bool accessory; /* by its name, something that goes with a solution without being one */
    bool starts;    /* it could be run as a program */
    bool candidate; /* still in the running to be the entry point */
    bool kept;
} Part;

typedef struct {
    Arena *arena;
    Part *parts, *end;
    const char *pattern;
} Picking;

bool source_matches(const char *pattern, const char *name)
{
    while (pattern && fnmatch(pattern, name, FNM_CASEFOLD) != 0) {
        name = strchr(name, '/');
        if (!name++)
            return false;
    }
    return true;
}

const char *source_some_names(Arena *arena, Strings names)
{
    Strings shown = {0};
    for (size_t i = 0; i < MIN(names.count, NAMES_SHOWN); i++)
        strings_add(arena, &shown, text_line(arena, bytes_of(names.items[i]), NAME_WIDTH));
    if (names.count > shown.count)
        strings_add(arena, &shown, arena_printf(arena, "and %zu more", names.count - shown.count));
    return strings_join(arena, shown, ", ");
}

static bool has_slot(Strings command, const char *slot)
{
    for (size_t i = 0; i < command.count; i++)
        if (strstr(command.items[i], slot))
            return true;
    return false;
}

/* Whether it is run from its source, so that any file could be the program. */
static bool is_script(const Language *language)
{
    return has_slot(language->run, "{entry}");
}

/* Whether every file goes into the program, called for or not. */
static bool links_all(const Language *language)
{
    return !is_script(language) && has_slot(language->compile, "{sources}");
}

static bool could_start(Arena *arena, const Part *part)
{
    if (part->language->class_names)
        return java_names(arena, part->file.contents).main_class != NULL;
    if (is_script(part->language))
        return !string_equal(part->stem, "__init__");
    return source_defines_main(part->file.contents.data);
}

/* Whether `at` is within Python's `import (`, which may run over several lines. */
static bool is_in_import_list(Bytes text, const char *at)
{
    size_t reach = MIN((size_t)(at - text.data), LONGEST_IMPORT), keyword = strlen("import ");
    const char *open = memrchr(at - reach, '(', reach);
    return open && !memchr(open, ')', (size_t)(at - open)) &&
           (size_t)(open - text.data) >= keyword && memcmp(open - keyword, "import ", keyword) == 0;
}

/* A script counts only as imported, since its name may well be a variable's too. */
static bool uses(const Part *user, const Part *part)
{
    if (user == part || user->language != part->language)
        return false;
    Bytes text = user->file.contents;
    if (!is_script(part->language))
        return source_mentions(text, part->stem);
    for (const char *at = text.data; (at = source_find_word(text, at, part->stem));) {
        const char *start = memrchr(text.data, '\n', (size_t)(at - text.data)) ?: text.data;
        if (is_in_import_list(text, at))
            return true;
        at += strcspn(at, "\n");
        Bytes line = {start, (size_t)(at - start)};
        if (source_mentions(line, "import") || source_mentions(line, "from") ||
            source_mentions(line, "require") || source_mentions(line, "import_module"))
            return true;
    }
    return false;
}

static bool lie_together(const Part *a, const Part *b)
{
    size_t length = (size_t)(path_name(a->file.name) - a->file.name);
    return a->language == b->language && path_name(b->file.name) == b->file.name + length &&
           strncmp(a->file.name, b->file.name, length) == 0;
}

/* As add_old.c, add.bak.c and old-add.c are beside add.c. */
static bool is_old(const Picking *picking, const Part *part)
{
    static const char *const MARKS[] = {"old", "backup", "bak", "orig"};
    for (const Part *newer = picking->parts; newer < picking->end; newer++) {
        const char *at = strstr(part->stem, newer->stem);
        if (!at || !lie_together(part, newer) || text_is_blank(newer->file.contents))
            continue;
        SCOPED_BUFFER(rest);
        for (const char *byte = part->stem; *byte; byte++)
            if ((byte < at || byte >= at + strlen(newer->stem)) &&
                !strchr(" _-.()0123456789", *byte))
                buffer_add(&rest, byte, 1);
        /* A mark needs a gap or a capital, or bold.c would be an old b.c. */
        bool apart =
            strpbrk(part->stem, " _-.(") || (rest.size && isupper((unsigned char)*rest.data));
        for (size_t i = 0; apart && i < COUNT_OF(MARKS); i++)
            if (strcasecmp(buffer_text(&rest), MARKS[i]) == 0)
                return true;
    }
    return false;
}

static bool is_accessory(const Part *part)
{
    static const char *const PATTERNS[] = {
        "test.*",   "tests.*",     "tester.*",    "test[_-]*", "*[_.-]test.*", "*[_.-]tests.*",
        "test/*",   "tests/*",     "run_tests.*", "gen.*",     "generator.*",  "brute*",
        "setup.py", "conftest.py", "autograder*", "old/*",     "backup/*"};
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++)
        if (source_matches(PATTERNS[i], part->file.name))
            return true;
    return fnmatch("*?Test", part->stem, 0) == 0 || fnmatch("*?Tests", part->stem, 0) == 0;
}

static bool starts(const Picking *picking, const Part *part)
{
    (void)picking;
    return part->starts;
}

static bool is_no_accessory(const Picking *picking, const Part *part)
{
    (void)picking;
    return !part->accessory;
}

/* A helper may well refer back to the program, so only what could be a program counts as a user. */
static bool is_unused(const Picking *picking, const Part *part)
{
    if ((!is_script(part->language) && !part->language->class_names) ||
        source_matches("main", part->stem))
        return true;
    for (const Part *user = picking->parts; user < picking->end; user++)
        if (user->starts && !user->accessory && uses(user, part))
            return false;
    return true;
}

static size_t count_files(const Picking *picking, const Language *language)
{
    size_t count = 0;
    for (const Part *part = picking->parts; part < picking->end; part++)
        count += part->language == language && !part->accessory;
    return count;
}

static bool is_in_commonest_language(const Picking *picking, const Part *part)
{
    size_t own = count_files(picking, part->language);
    for (const Part *rival = picking->parts; rival < picking->end; rival++)
        if (rival->candidate && rival->language != part->language &&
            count_files(picking, rival->language) > own)
            return false;
    return true;
}

static bool reads_input(const Part *part)
{
    Bytes text = part->file.contents;
    return source_mentions(text, "input") || source_mentions(text, "stdin") ||
           strstr(text.data, "open(0") || strstr(text.data, "Sync(0");
}

/* Among scripts only: a second compiled main, like a main2.py, may be the newer attempt. And a
 * main.py may be an editor's template, beside the script that does the work. */
static bool is_named_main(const Picking *picking, const Part *part)
{
    for (const Part *rival = picking->parts; rival < picking->end; rival++)
        if (rival->candidate && rival != part &&
            (!is_script(rival->language) || strcasestr(rival->stem, "main") ||
             strcasestr(rival->stem, "sol") || reads_input(rival)))
            return false;
    return source_matches("main", part->stem) || source_matches("__main__", part->stem) ||
           source_matches("solution", part->stem);
}

/* Keeps the candidates that pass a test, unless none does. */
static void narrow(Picking *picking, bool (*test)(const Picking *, const Part *))
{
    size_t count = (size_t)(picking->end - picking->parts), passed = 0;
    bool *passes = arena_alloc(picking->arena, count * sizeof *passes);
    for (size_t i = 0; i < count; i++)
        passed += passes[i] = picking->parts[i].candidate && test(picking, &picking->parts[i]);
    for (size_t i = 0; passed && i < count; i++)
        picking->parts[i].candidate = passes[i];
}

static bool is_copy(const Part *a, const Part *b)
{
    return a->language == b->language && bytes_equal(a->file.contents, b->file.contents);
}

static Part *pick_entry(Picking *picking, SourceChoice *choice, Error *error)
{
    narrow(picking, starts);
    narrow(picking, is_no_accessory);
    narrow(picking, is_unused);
    choice->programs = 0;
    for (const Part *part = picking->parts; part < picking->end; part++)
        choice->programs += part->candidate;
    narrow(picking, is_in_commonest_language);
    narrow(picking, is_named_main);
    Part *entry = NULL;
    Strings names = {0};
    for (Part *part = picking->parts; part < picking->end; part++) {
        if (!part->candidate || (entry && is_copy(entry, part)))
            continue;
        entry = entry ?: part;
        strings_add(picking->arena, &names, part->file.name);
    }
    if (names.count == 1)
        return entry;
    choice->ambiguous = true;
    error_set(error, ERROR_INPUT, "any of %s could be the solution; choose one with --file",
              source_some_names(picking->arena, names));
    return NULL;
}

/* The entry point's folder, or the one that its Java package starts from; with its last slash. */
static const char *home_of(Arena *arena, const Part *entry)
{
    const char *name = entry->file.name, *end = path_name(name);
    const char *dot =
        entry->language->class_names ? java_names(arena, entry->file.contents).main_class : NULL;
    for (; dot && end > name && (dot = strchr(dot + 1, '.'));)
        for (end--; end > name && end[-1] != '/';)
            end--;
    return arena_copy(arena, name, (size_t)(end - name));
}

/* As in #include "add.c". */
static bool is_quoted(const Picking *picking, const Part *part)
{
    SCOPED_ARENA(arena);
    const char *ending = arena_printf(&arena, "%s\"", path_name(part->file.name));
    for (const Part *user = picking->parts; user < picking->end; user++)
        if (user->kept && strstr(user->file.contents.data, ending))
            return true;
    return false;
}

/* For two versions of one file, which cannot be linked together: the name of something that both
 * define. Otherwise NULL. */
static const char *clash(const Picking *picking, const Part *a, const Part *b)
{
    size_t shared = MIN(SHARED_LETTERS, MIN(strlen(a->stem), strlen(b->stem)));
    if (!lie_together(a, b) || !(a->old || b->old || strncasecmp(a->stem, b->stem, shared) == 0))
        return NULL;
    for (size_t i = 0; i < a->definitions.count; i++)
        for (size_t j = 0; j < b->definitions.count; j++)
            if (string_equal(a->definitions.items[i].heading, b->definitions.items[j].heading))
                return is_quoted(picking, a) || is_quoted(picking, b)
                           ? NULL
                           : a->definitions.items[i].name;
    return NULL;
}

/* Whether `user` names something that `part` defines. */
static bool draws_on(const Part *user, const Part *part)
{
    for (size_t i = 0; user->language == part->language && i < part->definitions.count; i++)
        if (source_mentions(user->file.contents, part->definitions.items[i].name))
            return true;
    return false;
}

static bool defines_alike(const Part *a, const Part *b)
{
    for (size_t i = 0; i < a->definitions.count; i++)
        for (size_t j = 0; j < b->definitions.count; j++)
            if (string_equal(a->definitions.items[i].name, b->definitions.items[j].name))
                return true;
    return false;
}

/* Whether a kept file calls for this one, and no kept file answers to the same name. */
static bool is_wanted(const Picking *picking, const Part *part)
{
    bool used = false;
    if (part->starts && !is_script(part->language) && !part->language->class_names)
        return false;
    for (const Part *user = picking->parts; user < picking->end; user++) {
        if (user->kept && !is_script(part->language) && string_equal(user->stem, part->stem))
            return false;
        if (user->kept && part->old && defines_alike(user, part) && !is_quoted(picking, part))
            return false;
        used = used || (user->kept && (uses(user, part) || (part->old && draws_on(user, part))));
    }
    return used;
}

static void keep_companions(Picking *picking, Part *entry)
{
    const char *home = home_of(picking->arena, entry);
    bool has_rival = false;
    for (Part *part = picking->parts; part < picking->end; part++)
        has_rival |= part->starts && !part->accessory && !string_starts(part->file.name, home);
    /* What lies beside another program, in another folder, belongs to that one. */
    for (Part *part = picking->parts; part < picking->end; part++)
        part->kept = part == entry ||
                     (part->language == entry->language && !part->starts && !part->accessory &&
                      (string_starts(part->file.name, home) ||
                       (!has_rival && source_matches(picking->pattern, part->file.name))));
    for (bool grew = true; grew;) {
        grew = false;
        for (Part *part = picking->parts; part < picking->end; part++)
            if (!part->kept && is_wanted(picking, part))
                grew = part->kept = true;
    }
}

/* Of two versions of a file, the one to do without; NULL if nothing tells. */
static Part *spare_version(const Picking *picking, const Part *entry, Part *a, Part *b)
{
    bool has_entry = a == entry || b == entry;
    if (has_entry && (picking->pattern || is_copy(a, b)))
        return a == entry ? b : a;
    if (is_copy(a, b))
        return strlen(a->stem) > strlen(b->stem) ? a : b;
    return NULL;
}

/* Linking both would give a CE that says nothing about the work. */
static bool settle_versions(Picking *picking, const Part *entry, SourceChoice *choice, Error *error)
{
    for (Part *a = picking->parts; a < picking->end; a++) {
        for (Part *b = a + 1; a->kept && b < picking->end; b++) {
            const char *name = b->kept ? clash(picking, a, b) : NULL;
            if (!name)
                continue;
            Part *spare = spare_version(picking, entry, a, b);
            choice->ambiguous = !spare;
            if (!spare)
                return fail_input(error, "%s and %s both define %s; remove one of them",
                                  a->file.name, b->file.name, name);
            spare->kept = false;
        }
    }
    return true;
}

static void survey(Picking *picking, Part *part)
{
    const Language *language = part->language;
    part->starts = could_start(picking->arena, part);
    part->old = is_old(picking, part);
    part->accessory = part->old || is_accessory(part);
    if (links_all(language))
        part->definitions =
            source_definitions(picking->arena, part->file.contents.data, language->class_names);
}

bool source_pick(Arena *arena, const Config *config, const Language *language, Source files,
                 SourceChoice *choice, Source *source, Error *error)
{
    SCOPED_ARENA(work);
    Part *parts = arena_alloc(&work, files.file_count * sizeof *parts);
    Picking picking = {&work, parts, parts + files.file_count, choice->pattern};
    const char *blank = NULL;
    bool any = false;
    for (Part *part = parts; part < picking.end; part++) {
        part->file = files.files[part - parts];
        part->language = language ?: config_language_of(config, part->file.name);
        part->stem = path_without_extension(&work, path_name(part->file.name));
        part->candidate = source_matches(choice->pattern, part->file.name);
        if (part->candidate && text_is_blank(text_without_bom(part->file.contents))) {
            part->candidate = false;
            blank = part->file.name;
        }
        any |= part->candidate;
    }
    choice->unmatched = !any && !blank;
    if (!any)
        return blank ? fail_input(error, "%s: it is empty; was it saved?", blank)
                     : fail_input(error, "no source file matches '%s'", choice->pattern);
    for (Part *part = parts; part < picking.end; part++)
        survey(&picking, part);
    Part *entry = pick_entry(&picking, choice, error);
    if (!entry)
        return false;
    keep_companions(&picking, entry);
    if (!settle_versions(&picking, entry, choice, error))
        return false;
    *source = (Source){.language = entry->language};
    *ARENA_PUSH(arena, source->files, source->file_count) = entry->file;
    for (const Part *part = parts; part < picking.end; part++)
        if (part->kept && part != entry)
            *ARENA_PUSH(arena, source->files, source->file_count) = part->file;
    return true;
}
