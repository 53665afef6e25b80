#include "cli/commands.h"

const Command *const COMMANDS[] = {
    &COMMAND_SUBMIT,
    &COMMAND_RUN,
    &COMMAND_HISTORY,
    &COMMAND_SHOW,
    &COMMAND_PROBLEMS,
    &COMMAND_STATEMENT,
    &COMMAND_EXPLAIN,
    &COMMAND_STRESS,
    &COMMAND_REJUDGE,
    &COMMAND_NEW,
    &COMMAND_ADD_TEST,
    &COMMAND_TESTS,
    &COMMAND_VERIFY,
    &COMMAND_GRADE,
    &COMMAND_SCORES,
    &COMMAND_SERVE,
    &COMMAND_USER,
    &COMMAND_LISTEN,
    &COMMAND_WORKER,
    &COMMAND_DOCTOR,
    &COMMAND_PREPARE,
    &COMMAND_HELP,
    NULL,
};

const Command *command_find(const char *name, Error *error)
{
    SCOPED_ARENA(arena);
    Strings names = {0};
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (string_equal((*command)->name, name))
            return *command;
        strings_add(&arena, &names, (*command)->name);
    }
    const char *nearest = strings_suggest(&arena, names, name);
    error_set(error, ERROR_INPUT, "unknown command '%s'%s", name,
              *nearest ? nearest : "; 'judge help' lists them");
    return NULL;
}
