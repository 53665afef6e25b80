#include "app/class.h"

#include <unistd.h>

#include "app/roster.h"
#include "base/archive.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/units.h"

static const ArchiveLimits CLASS_LIMITS = {
    .entries = 100000, .file_bytes = 256 * MIB, .total_bytes = 2 * GIB, .marks_links = true};

static bool find_folder(Class *class, const char **folder, Error *error)
{
    const char *path = class->options.path, *real = path_real(&class->arena, path);
    if (!real)
        return fail_input(error, "%s: cannot read it: %m", path);
    bool zipped = !path_is_folder(real);
    if (zipped && !archive_is_zip(real))
        return fail_input(
            error, "%s: it is neither a folder nor a zip; 'judge submit' grades one file", path);
    strings_add(&class->app->arena, &class->app->hidden, arena_string(&class->app->arena, real));
    if (!scratch_open(&class->scratch, class->app->scratch, error))
        return false;
    strings_add(&class->app->arena, &class->app->hidden,
                arena_string(&class->app->arena, class->scratch.path));
    if (zipped) {
        real = scratch_folder(&class->scratch, &class->arena, error);
        if (!real || !archive_unpack(path, real, CLASS_LIMITS, error))
            return false;
    }
    *folder = class_unwrap(&class->arena, real, zipped);
    return true;
}

/* What the teacher may keep in the class's folder. */
static Strings own_files(Class *class)
{
    Strings own = history_files(&class->arena, class->app->database);
    const char *const paths[] = {class->options.roster, class->options.feedback,
                                 class->problem->path, class->app->user_config};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *real = paths[i] ? path_real(&class->arena, paths[i]) : NULL;
        if (real)
            strings_add(&class->arena, &own, real);
    }
    return own;
}

static bool make_feedback_folder(Class *class, const char *students, Error *error)
{
    const char *path = class->options.feedback;
    if (!path)
        return true;
    if (!folder_make(path, NULL) || access(path, W_OK) != 0)
        return fail_input(error, "%s: cannot write reports there: %m", path);
    const char *real = path_real(&class->app->arena, path);
    if (!real || string_equal(real, students))
        return fail_input(error, "%s: the students' work is there; give --feedback another folder",
                          path);
    strings_add(&class->app->arena, &class->app->hidden, real);
    return true;
}

bool class_open(App *app, const Problem *problem, const ClassOptions *options, Class *class,
                Error *error)
{
    *class = (Class){.app = app, .problem = problem, .options = *options};
    Roster roster;
    const char *folder;
    if (!problem_require_tests(problem, error) ||
        (options->language && !config_language(&app->config, options->language, error)) ||
        (options->roster && !roster_load(&class->arena, options->roster, &roster, error)) ||
        !find_folder(class, &folder, error) ||
        !class_find_students(&class->arena, folder, own_files(class), options->pattern,
                             &class->students, error))
        return false;
    if (options->roster)
        roster_apply(&class->arena, &roster, &class->students, &class->strangers);
    if (!class->students.count)
        return fail_input(error, "%s: it has no students; it needs a file or a folder for each",
                          options->path);
    class_sort(class->students);
    return make_feedback_folder(class, folder, error);
}

void class_close(Class *class)
{
    json_decref(class->rows);
    scratch_close(&class->scratch);
    arena_free(&class->arena);
    *class = (Class){0};
}

bool class_source(const Class *class, const Student *student, Arena *arena, Source *source,
                  bool *ambiguous, Error *error)
{
    SCOPED_ARENA(listing);
    Uploads uploads = {0};
    SourceChoice choice = {.language = class->options.language,
                           .pattern = class->options.pattern,
                           .scratch = class->scratch.path};
    *ambiguous = false;
    for (size_t i = 0; i < student->uploads.count; i++) {
        Upload upload = student->uploads.items[i];
        if (*upload.name)
            *ARENA_PUSH(&listing, uploads.items, uploads.count) = upload;
        else if (!source_list_uploads(&listing, upload.path, "", &uploads, error))
            return false;
    }
    bool found = source_from_uploads(arena, &class->app->config, uploads, &choice, source, error);
    *ambiguous = choice.ambiguous;
    return found;
}
