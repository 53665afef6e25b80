#include "app/add_test.h"

#include <unistd.h>

#include "app/add_test_batch.h"
#include "base/file.h"
#include "base/reader.h"
#include "base/text.h"
#include "problem/entry.h"

enum { SHOWN_LINES = 10, SHOWN_WIDTH = 100 };

static size_t uses_of_standard_input(const AddRequest *request)
{
    size_t uses = request->answer_file && string_equal(request->answer_file, "-");
    for (size_t i = 0; i < request->inputs.count; i++)
        uses += string_equal(request->inputs.items[i], "-");
    return uses;
}

bool add_test_check(const AddRequest *request, const Problem *problem, Error *error)
{
    if (request->seed && request->inputs.count)
        return fail_input(error, "--generate stands in for INPUT; give only one of them");
    if (request->seed && !problem->generator)
        return fail_input(error, "%s has no generator; put one, such as generator.py, in %s",
                          problem->name, problem->path);
    if (uses_of_standard_input(request) > 1)
        return fail_input(error, "standard input can be read only once; give a file for the other");
    if (request->group && request->sample)
        return fail_input(error, "only secret tests have groups; leave out --sample or --group");
    if (request->group && problem->layout == LAYOUT_BARE)
        return fail_input(error, "%s: a bare folder has no groups; move its tests to data/secret",
                          problem->path);
    return (!request->name || entry_check_name(request->name, "test", error)) &&
           (!request->group || entry_check_path(request->group, "group", error));
}

static bool is_blank(const char *path)
{
    SCOPED_FD fd = file_open(path, NULL);
    Reader reader;
    reader_start(&reader, fd);
    for (; reader_view(&reader).size; reader.next = reader.end)
        if (!text_is_blank(reader_view(&reader)))
            return false;
    return true;
}

static bool validate(Editor *editor, const Candidate *candidate, Error *error)
{
    const char *complaint;
    Toolbox *toolbox = editor_toolbox(editor, error);
    if (!toolbox || !toolbox_validate(toolbox, candidate->input, editor->arena, &complaint, error))
        return false;
    return !complaint || fail_input(error, "the validator rejects this input: %s", complaint);
}

static const char *excerpt(Arena *arena, const char *path)
{
    const char *text = reader_excerpt_file(arena, path, SHOWN_LINES, SHOWN_WIDTH);
    return *text ? text : "(nothing)\n";
}

static bool confirm_answer(Editor *editor, const Candidate *candidate, Error *error)
{
    const char *solved, *difference;
    if (!editor_draft_answer(editor, candidate->input, &solved, error) ||
        !toolbox_check(editor->toolbox, candidate->input, solved, candidate->answer, editor->arena,
                       &difference, error))
        return false;
    if (difference)
        return fail_input(error,
                          "the reference solution contradicts the given answer (%s)\n"
                          "given answer:\n%sreference's answer:\n%s"
                          "Correct the answer, or keep it with --force.",
                          difference, excerpt(editor->arena, candidate->answer),
                          excerpt(editor->arena, solved));
    unlink(solved);
    return true;
}

static bool examine(Editor *editor, bool force, Candidate *candidate, Error *error)
{
    const Problem *problem = &editor->change.problem;
    if (!force && is_blank(candidate->input))
        return fail_input(error, "it is empty; if that is the test, add it with --force");
    if (problem->validator && !validate(editor, candidate, error))
        return false;
    if (candidate->answer)
        return force || !problem->reference || confirm_answer(editor, candidate, error);
    if (!problem->reference)
        return fail_input(error,
                          "it has no answer, and %s has no reference solution to make one; give "
                          "--answer FILE, or put a .ans file beside the input",
                          problem->name);
    candidate->from_reference = true;
    return editor_draft_answer(editor, candidate->input, &candidate->answer, error);
}

bool add_tests(App *app, const AddRequest *request, TestChanges *result, Error *error)
{
    SCOPED_EDITOR(editor);
    Batch batch = {0};
    if (!editor_open(&editor, app, request->problem, error) ||
        !add_test_check(request, &editor.change.problem, error) ||
        !batch_gather(&editor, request, &batch, error))
        return false;
    for (size_t i = 0; i < batch.count; i++)
        if (!examine(&editor, request->force, &batch.items[i], error))
            return fail_within(error, "%s", batch.items[i].origin);
    return change_lock(&editor.change, error) && batch_place(&editor, request, &batch, error) &&
           editor_commit(&editor, result, error);
}
