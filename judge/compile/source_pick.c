#include "compile/source_pick.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "base/text.h"
#include "compile/java.h"

enum { NAMES_SHOWN = 5, NAME_WIDTH = 80, LONGEST_IMPORT = 1024 };

typedef struct {
    SourceFile file;
    const Language *language;
    const char *stem;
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

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

static const char *find_word(Bytes text, const char *from, const char *word)
{
    const char *end = text.data + text.size;
    size_t length = strlen(word);
    for (; length && (from = memmem(from, (size_t)(end - from), word, length)); from++)
        if ((from == text.data || !is_word_byte(from[-1])) &&
            (from + length == end || !is_word_byte(from[length])))
            return from;
    return NULL;
}

bool source_mentions(Bytes text, const char *word)
{
    return find_word(text, text.data, word) != NULL;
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

/* Whether it is run from its source, so that any file could be the program. */
static bool is_script(const Language *language)
{
    for (size_t i = 0; i < language->run.count; i++)
        if (strstr(language->run.items[i], "{entry}"))
            return true;
    return false;
}

/* Past the comment or string that starts at `at`, or `at` itself. */
static const char *skip_inert(const char *at)
{
    const char *close;
    if (string_starts(at, "/*"))
        return (close = strstr(at + 2, "*/")) ? close + 2 : at + strlen(at);
    if (string_starts(at, "//"))
        return at + strcspn(at, "\n");
    if (*at != '"')
        return at;
    for (at++; *at && *at != '"' && *at != '\n'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

/* `main(` is how C, C++, Kotlin, Rust and Go all begin it. A NUL follows the text. */
static bool defines_main(const char *text)
{
    for (const char *at = text, *next; *at; at = next) {
        next = skip_inert(at);
        if (next > at)
            continue;
        while (is_word_byte(*next))
            next++;
        if (next - at == 4 && string_starts(at, "main") && next[strspn(next, " \t\r\n")] == '(')
            return true;
        next += next == at;
    }
    return false;
}

static bool could_start(Arena *arena, const Part *part)
{
    if (part->language->class_names)
        return java_names(arena, part->file.contents).main_class != NULL;
    if (is_script(part->language))
        return !string_equal(part->stem, "__init__");
    return defines_main(part->file.contents.data);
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
    for (const char *at = text.data; (at = find_word(text, at, part->stem));) {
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

/* By its name, something that goes with a solution without being one. */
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
    return !is_accessory(part);
}

/* A helper may well refer back to the program, so only what could be a program counts as a user. */
static bool is_unused(const Picking *picking, const Part *part)
{
    if ((!is_script(part->language) && !part->language->class_names) ||
        source_matches("main", part->stem))
        return true;
    for (const Part *user = picking->parts; user < picking->end; user++)
        if (user->starts && !is_accessory(user) && uses(user, part))
            return false;
    return true;
}

static size_t count_files(const Picking *picking, const Language *language)
{
    size_t count = 0;
    for (const Part *part = picking->parts; part < picking->end; part++)
        count += part->language == language && !is_accessory(part);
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
    return a->language == b->language && a->file.contents.size == b->file.contents.size &&
           memcmp(a->file.contents.data, b->file.contents.data, a->file.contents.size) == 0;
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

/* Whether a kept file calls for this one, and no kept file answers to the same name. */
static bool is_wanted(const Picking *picking, const Part *part)
{
    bool used = false;
    if (part->starts && !is_script(part->language) && !part->language->class_names)
        return false;
    for (const Part *user = picking->parts; user < picking->end; user++) {
        if (user->kept && !is_script(part->language) && string_equal(user->stem, part->stem))
            return false;
        used = used || (user->kept && uses(user, part));
    }
    return used;
}

static void keep_companions(Picking *picking, Part *entry)
{
    const char *home = home_of(picking->arena, entry);
    bool has_rival = false;
    for (Part *part = picking->parts; part < picking->end; part++)
        has_rival |= part->starts && !is_accessory(part) && !string_starts(part->file.name, home);
    /* What lies beside another program, in another folder, belongs to that one. */
    for (Part *part = picking->parts; part < picking->end; part++)
        part->kept = part == entry ||
                     (part->language == entry->language && !part->starts && !is_accessory(part) &&
                      (string_starts(part->file.name, home) ||
                       (!has_rival && source_matches(picking->pattern, part->file.name))));
    for (bool grew = true; grew;) {
        grew = false;
        for (Part *part = picking->parts; part < picking->end; part++)
            if (!part->kept && is_wanted(picking, part))
                grew = part->kept = true;
    }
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
        part->starts = could_start(&work, part);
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
    Part *entry = pick_entry(&picking, choice, error);
    if (!entry)
        return false;
    keep_companions(&picking, entry);
    *source = (Source){.language = entry->language};
    *ARENA_PUSH(arena, source->files, source->file_count) = entry->file;
    for (const Part *part = parts; part < picking.end; part++)
        if (part->kept && part != entry)
            *ARENA_PUSH(arena, source->files, source->file_count) = part->file;
    return true;
}
