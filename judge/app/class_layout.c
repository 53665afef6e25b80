#include "app/class_layout.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/source_pick.h"

#define DIGITS "0123456789"
#define MOODLE_MARK "_assignsubmission_"
#define CLASSROOM_ENDING "-submissions"

static const char *copy_between(Arena *arena, const char *start, const char *end)
{
    return arena_copy(arena, start, (size_t)(end - start));
}

/* NAME_ID_assignsubmission_PLUGIN is a folder, and NAME_ID_assignsubmission_PLUGIN_FILE a file. The
 * default group has no ID. */
static bool parse_moodle(Arena *arena, const char *entry, bool is_folder, ClassEntry *parsed)
{
    const char *mark = strstr(entry, MOODLE_MARK);
    if (!mark || mark == entry)
        return false;
    const char *id = memrchr(entry, '_', (size_t)(mark - entry));
    const char *file = strchr(mark + strlen(MOODLE_MARK), '_');
    bool has_id = id && id + 1 < mark && id + 1 + strspn(id + 1, DIGITS) == mark;
    *parsed = (ClassEntry){.site = SITE_MOODLE,
                           .user = copy_between(arena, has_id ? id + 1 : entry, mark),
                           .name = copy_between(arena, entry, has_id ? id : mark),
                           .file = is_folder         ? ""
                                   : file && file[1] ? file + 1
                                                     : entry};
    return true;
}

/* Past a number and the underscore after it, or NULL. */
static const char *after_number(const char *text)
{
    size_t length = strspn(text, DIGITS);
    return length && text[length] == '_' ? text + length + 1 : NULL;
}

/* What follows Canvas's user ID: FILEID_FILE, or the page of a typed text or a link. */
static const char *canvas_file(const char *rest)
{
    if (!rest || string_equal(rest, "text.html") || string_equal(rest, "link.html"))
        return rest;
    const char *file = after_number(rest);
    return file && *file ? file : NULL;
}

/* NAME_[LATE_]ID_..., or [LATE_]anon_CODE_... when grading is anonymous. */
static bool parse_canvas(Arena *arena, const char *entry, ClassEntry *parsed)
{
    const char *code = entry + (string_starts(entry, "LATE_") ? strlen("LATE_") : 0), *file;
    const char *end = string_starts(code, "anon_") ? strchr(code + strlen("anon_"), '_') : NULL;
    if (end && (file = canvas_file(end + 1))) {
        *parsed = (ClassEntry){SITE_CANVAS, copy_between(arena, code, end), "", file};
        return true;
    }
    for (const char *gap = entry; (gap = strchr(gap, '_')); gap++) {
        const char *rest = after_number(gap + 1);
        if (!(file = canvas_file(rest)))
            continue;
        const char *name = copy_between(arena, entry, gap);
        if (string_ends(name, "_LATE"))
            name = copy_between(arena, entry, gap - strlen("_LATE"));
        *parsed = (ClassEntry){SITE_CANVAS, copy_between(arena, gap + 1, rest - 1), name, file};
        return true;
    }
    return false;
}

ClassEntry class_parse_entry(Arena *arena, const char *entry, bool is_folder, bool canvas)
{
    ClassEntry parsed;
    if (parse_moodle(arena, entry, is_folder, &parsed) ||
        (canvas && !is_folder && parse_canvas(arena, entry, &parsed)))
        return parsed;
    return is_folder ? (ClassEntry){SITE_NONE, entry, "", ""}
                     : (ClassEntry){SITE_NONE, path_without_extension(arena, entry), "", entry};
}

static bool is_real_folder(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* What a teacher or a build leaves beside the students' work. */
static bool is_bystander(const char *entry)
{
    static const char *const PATTERNS[] = {
        "readme", "readme.*", "makefile", "feedback", "__pycache__", "index.html", "a.out",
        "*.csv",  "*.part",   "*.xlsx",   "*.ods",    "*.o",         "*.class",    "*.pyc"};
    for (size_t i = 0; i < COUNT_OF(PATTERNS) && !strstr(entry, MOODLE_MARK); i++)
        if (source_matches(PATTERNS[i], entry)) {
            SCOPED_ARENA(arena);
            return class_parse_entry(&arena, entry, false, true).site == SITE_NONE;
        }
    return path_is_clutter(entry);
}

static bool list_entries(Arena *arena, const char *folder, Strings *entries, Error *error)
{
    Strings names;
    *entries = (Strings){0};
    if (!folder_list(arena, folder, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (!is_bystander(names.items[i]))
            strings_add(arena, entries, names.items[i]);
    return true;
}

/* A lone folder is either the whole class or its only student. A zip usually wraps a class. */
static bool holds_class(Arena *arena, const char *folder, bool unzipped)
{
    Strings entries;
    if (!is_real_folder(folder) || strstr(path_name(folder), MOODLE_MARK) ||
        !list_entries(arena, folder, &entries, NULL))
        return false;
    bool is_program = !entries.count;
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i];
        if (class_parse_entry(arena, entry, false, true).site != SITE_NONE)
            return true;
        is_program |= source_matches("main.*", entry) || source_matches("solution.*", entry) ||
                      source_matches("src", entry);
    }
    return string_ends(folder, CLASSROOM_ENDING) || (unzipped && !is_program);
}

const char *class_unwrap(Arena *arena, const char *folder, bool unzipped)
{
    Strings entries;
    if (!list_entries(arena, folder, &entries, NULL) || entries.count != 1)
        return folder;
    const char *inner = path_join(arena, folder, entries.items[0]);
    return holds_class(arena, inner, unzipped) ? class_unwrap(arena, inner, false) : folder;
}

/* False if an ID comes with two names, as a year in hand-made file names would. */
static bool group_entries(Arena *arena, const char *folder, Strings entries, bool canvas,
                          Students *students)
{
    json_auto_t *places = memory_checked(json_object());
    *students = (Students){0};
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = path_join(arena, folder, entries.items[i]);
        ClassEntry entry = class_parse_entry(arena, entries.items[i], is_real_folder(path), canvas);
        const char *user = text_line(arena, bytes_of(entry.user), SIZE_MAX);
        const char *name = text_line(arena, bytes_of(entry.name), SIZE_MAX);
        if (!json_object_get(places, user)) {
            json_object_set_new_nocheck(places, user, json_integer((json_int_t)students->count));
            *ARENA_PUSH(arena, students->items, students->count) =
                (Student){.user = user, .name = name};
        }
        Student *student = &students->items[json_integer_value(json_object_get(places, user))];
        if (entry.site == SITE_CANVAS && student->site && !string_equal(student->name, name))
            return false;
        if (entry.site) {
            student->site = entry.site;
            student->name = name;
        }
        *ARENA_PUSH(arena, student->uploads.items, student->uploads.count) =
            (Upload){entry.file, path};
    }
    return true;
}

/* Canvas calls a second upload of util.h util-1.h, which its #include would not find. */
static const char *name_before_canvas(Arena *arena, const char *name)
{
    const char *extension = path_extension(name), *dash = strrchr(name, '-');
    size_t digits = dash ? strspn(dash + 1, DIGITS) : 0;
    if (!digits || digits > 2 || dash == name || dash + 1 + digits != extension)
        return name;
    return arena_printf(arena, "%.*s%s", (int)(dash - name), name, extension);
}

static void restore_names(Arena *arena, Uploads uploads, const char *pattern)
{
    Strings former = {0};
    for (size_t i = 0; i < uploads.count; i++)
        strings_add(arena, &former, name_before_canvas(arena, uploads.items[i].name));
    for (size_t i = 0; i < former.count && former.count <= SOURCE_MAX_FILES; i++) {
        size_t sharing = 0;
        for (size_t j = 0; j < former.count; j++)
            sharing += string_equal(former.items[i], former.items[j]);
        if (sharing == 1 && (source_matches(pattern, former.items[i]) ||
                             !source_matches(pattern, uploads.items[i].name)))
            uploads.items[i].name = former.items[i];
    }
}

size_t class_shared_prefix(Students students)
{
    if (!students.count)
        return 0;
    const char *first = students.items[0].user;
    size_t length = strlen(first);
    for (const Student *student = students.items; student < students.items + students.count;
         student++)
        while (length && (student->site || first[length - 1] != '-' ||
                          strncmp(first, student->user, length) != 0 || !student->user[length]))
            length--;
    return length;
}

void class_drop_prefix(Students students, size_t length)
{
    for (size_t i = 0; i < students.count; i++)
        students.items[i].user += length;
}

/* GitHub Classroom clones ASSIGNMENT-LOGIN into ASSIGNMENT-submissions. Both parts may have
 * hyphens, so elsewhere it takes several clones to tell where the login starts. */
static size_t assignment_length(Arena *arena, const char *folder, Students students)
{
    size_t shared = class_shared_prefix(students), clones = 0;
    const char *name = path_name(folder);
    if (shared && string_ends(name, CLASSROOM_ENDING)) {
        const char *prefix = copy_between(arena, name, strrchr(name, '-') + 1);
        if (strlen(prefix) <= shared && string_starts(students.items[0].user, prefix))
            return strlen(prefix);
    }
    for (size_t i = 0; shared && i < students.count; i++)
        clones += path_exists(path_join(arena, students.items[i].uploads.items[0].path, ".git"));
    return clones > 1 ? shared : 0;
}

bool class_find_students(Arena *arena, const char *folder, Strings skipped, const char *pattern,
                         Students *students, Error *error)
{
    Strings listed, entries = {0};
    if (!list_entries(arena, folder, &listed, error))
        return false;
    for (size_t i = 0; i < listed.count; i++)
        if (!strings_contain(skipped, path_join(arena, folder, listed.items[i])))
            strings_add(arena, &entries, listed.items[i]);
    if (!group_entries(arena, folder, entries, true, students))
        group_entries(arena, folder, entries, false, students);
    for (size_t i = 0; i < students->count; i++)
        if (students->items[i].site == SITE_CANVAS)
            restore_names(arena, students->items[i].uploads, pattern);
    class_drop_prefix(*students, assignment_length(arena, folder, *students));
    return true;
}

static int by_user(const void *a, const void *b)
{
    return string_natural_order(((const Student *)a)->user, ((const Student *)b)->user);
}

void class_sort(Students students)
{
    if (students.count)
        qsort(students.items, students.count, sizeof *students.items, by_user);
}
