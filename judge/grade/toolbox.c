#include "grade/toolbox.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"
#include "base/units.h"
#include "check/compare.h"
#include "compile/source.h"
#include "grade/launch.h"
#include "grade/trial.h"

#define TOOL_TIME_NS (30 * SECOND_NS)
#define TOOL_MEMORY_BYTES (2 * GIB)

enum { COMPILE_PATIENCE = 4, REFERENCE_PATIENCE = 5, KATTIS_ACCEPT = 42 };

typedef enum { ROLE_VALIDATOR, ROLE_GENERATOR, ROLE_REFERENCE, ROLE_COUNT } Role;

static const char *const ROLE_NAMES[ROLE_COUNT] = {"validator", "generator", "reference solution"};

typedef struct {
    const char *path;
    Program program;
    SandboxCommand command;
    bool ready;
} Tool;

struct Toolbox {
    Arena arena;
    Grader *grader;
    const Problem *problem;
    Station *station;
    Tool tools[ROLE_COUNT];
    Trial reference;
};

Toolbox *toolbox_open(Grader *grader, const Problem *problem)
{
    Toolbox *toolbox = memory_checked(calloc(1, sizeof *toolbox));
    toolbox->grader = grader;
    toolbox->problem = problem;
    const char *paths[ROLE_COUNT] = {problem->validator, problem->generator, problem->reference};
    for (Role role = 0; role < ROLE_COUNT; role++)
        toolbox->tools[role] = (Tool){.path = paths[role], .command.rules = -1};
    return toolbox;
}

void toolbox_close(Toolbox *toolbox)
{
    if (!toolbox)
        return;
    trial_close(&toolbox->reference);
    for (Tool *tool = toolbox->tools; tool < toolbox->tools + ROLE_COUNT; tool++) {
        fd_close(&tool->command.rules);
        if (tool->command.folder)
            folder_remove(tool->command.folder);
        program_remove(&tool->program);
    }
    grader_return_station(toolbox->grader, toolbox->station);
    arena_free(&toolbox->arena);
    free(toolbox);
}

static bool blame(const Toolbox *toolbox, Role role, const char *fault, const char *words,
                  Error *error)
{
    size_t length = strlen(words);
    return fail_system(error, "the %s %s %s%s%.*s", ROLE_NAMES[role], toolbox->tools[role].path,
                       fault, length ? ":\n" : "", (int)length - string_ends(words, "\n"), words);
}

static bool build(Toolbox *toolbox, Role role, Error *error)
{
    Arena *arena = &toolbox->arena;
    Tool *tool = &toolbox->tools[role];
    Source source;
    if (!source_load(arena, toolbox->grader->settings.config, tool->path, NULL, &source, error)) {
        if (error && error->kind == ERROR_INPUT)
            error->kind = ERROR_SYSTEM;
        return fail_within(error, "the %s", ROLE_NAMES[role]);
    }
    if (!toolbox->station)
        toolbox->station = grader_take_station(toolbox->grader, error);
    if (!toolbox->station || !grader_build(toolbox->grader, toolbox->station, toolbox->problem,
                                           &source, COMPILE_PATIENCE, arena, &tool->program, error))
        return false;
    return !tool->program.failure ||
           blame(toolbox, role, arena_printf(arena, "cannot be used: %s", tool->program.failure),
                 text_head(arena, bytes_of(tool->program.output), 20, 200), error);
}

static bool equip(Toolbox *toolbox, Role role, Error *error)
{
    Grader *grader = toolbox->grader;
    const Problem *problem = toolbox->problem;
    Tool *tool = &toolbox->tools[role];
    if (tool->ready)
        return true;
    if (!build(toolbox, role, error))
        return false;
    Limits limits = {TOOL_TIME_NS, TOOL_MEMORY_BYTES, grader->settings.config->test_bytes};
    if (role == ROLE_REFERENCE) { /* it need only be right */
        limits.time_ns = REFERENCE_PATIENCE * problem->limits.time_ns;
        limits.memory_bytes = 2 * problem->limits.memory_bytes;
        return tool->ready = trial_open(&toolbox->reference, grader, toolbox->station, problem,
                                        &tool->program, limits, error);
    }
    LaunchPlan plan = {.problem = problem,
                       .program = &tool->program,
                       .policy = SANDBOX_TOOL,
                       .limits = limits,
                       .folder = scratch_folder(&grader->scratch, &toolbox->arena, error)};
    strings_add(&toolbox->arena, &plan.write, plan.folder);
    return tool->ready =
               plan.folder && launch_prepare(grader, &plan, &toolbox->arena, &tool->command, error);
}

static bool blame_run(const Toolbox *toolbox, Role role, const SandboxResult *result,
                      const Kept *words, Error *error)
{
    SCOPED_ARENA(arena);
    const Tool *tool = &toolbox->tools[role];
    const char *said = program_translate(&arena, &tool->program, buffer_bytes(&words->buffer));
    return blame(toolbox, role, sandbox_describe(&arena, result, &tool->command.limits),
                 text_tail(&arena, bytes_of(said), 10, 200), error);
}

bool toolbox_validate(Toolbox *toolbox, const char *input, Arena *arena, const char **complaint,
                      Error *error)
{
    const Tool *tool = &toolbox->tools[ROLE_VALIDATOR];
    SCOPED_FD file = equip(toolbox, ROLE_VALIDATOR, error) ? file_open(input, error) : -1;
    SCOPED_FD sealed =
        file < 0 ? -1
                 : sandbox_input(file, input, toolbox->grader->settings.config->test_bytes, error);
    SCOPED_KEPT(words, 8 * KIB);
    const SandboxSink sinks[] = {sink_keep_end(&words), sink_keep_end(&words)};
    SandboxResult result;
    if (sealed < 0 || !sandbox_run(toolbox->station->sandbox, &tool->command, sealed, sinks, NULL,
                                   &result, error))
        return false;
    /* A failed assert is how many validators say no. */
    if (result.stop != SANDBOX_NOT_STOPPED || (result.signal && result.signal != SIGABRT))
        return blame_run(toolbox, ROLE_VALIDATOR, &result, &words, error);
    *complaint = NULL;
    if (sandbox_succeeded(&result) || result.exit_code == KATTIS_ACCEPT)
        return true;
    const char *said = program_translate(arena, &tool->program, buffer_bytes(&words.buffer));
    char *text = text_tail(arena, bytes_of(said), 6, 200);
    *complaint = *text ? arena_copy(arena, text, strlen(text) - 1)
                       : sandbox_describe(arena, &result, &tool->command.limits);
    return true;
}

bool toolbox_solve(Toolbox *toolbox, const char *input, const char *output, Error *error)
{
    SCOPED_ARENA(arena);
    Outcome outcome;
    if (!equip(toolbox, ROLE_REFERENCE, error) ||
        !trial_run(&toolbox->reference, &(Test){.name = input, .input = input}, false, &arena,
                   &outcome, error))
        return false;
    if (outcome.result.verdict != VERDICT_AC)
        return blame(toolbox, ROLE_REFERENCE, outcome.result.message, outcome.result.errors, error);
    return file_copy(toolbox->station->spool_path, output, error);
}

bool toolbox_generate(Toolbox *toolbox, const char *seed, int size, const char *output,
                      Error *error)
{
    SCOPED_FD file = equip(toolbox, ROLE_GENERATOR, error) ? file_create(output, 0666, error) : -1;
    if (file < 0)
        return false;
    SCOPED_ARENA(arena);
    SandboxCommand command = toolbox->tools[ROLE_GENERATOR].command;
    Strings argv = {0};
    strings_extend(&arena, &argv, command.argv);
    strings_add(&arena, &argv, seed);
    strings_add(&arena, &argv, arena_printf(&arena, "%d", size));
    command.argv = argv;
    Spool spool = {.fd = file};
    SCOPED_KEPT(words, 8 * KIB);
    const SandboxSink sinks[] = {sink_spool(&spool), sink_keep_end(&words)};
    SandboxResult result;
    if (!sandbox_run(toolbox->station->sandbox, &command, -1, sinks, NULL, &result, error))
        return false;
    if (spool.failure)
        return fail_system(error, "%s: cannot write it: %s", output, strerror(spool.failure));
    return sandbox_succeeded(&result) || blame_run(toolbox, ROLE_GENERATOR, &result, &words, error);
}

bool toolbox_check(Toolbox *toolbox, const char *input, const char *answer, const char *output,
                   Arena *arena, const char **difference, Error *error)
{
    (void)toolbox, (void)input; /* tokens are compared alike in every problem */
    SCOPED_FD expected = file_open(answer, error);
    SCOPED_FD got = expected < 0 ? -1 : file_open(output, error);
    Difference found;
    if (got < 0 || !compare_files(expected, got, arena, &found, error))
        return false;
    *difference = found.found ? found.message : NULL;
    return true;
}
