#include "cli/test_changes.h"

#include "cli/style.h"

void print_test_changes(FILE *stream, const TestChanges *result)
{
    SCOPED_ARENA(arena);
    if (result->copied)
        fprintf(stream, "copied the installed problem to %s\n",
                styled(&arena, stream, STYLE_PLAIN, result->problem.path));
    for (size_t i = 0; i < result->count; i++) {
        const TestChange *change = &result->changes[i];
        const char *action = tests_action_name(change->action);
        const char *name = styled(&arena, stream, STYLE_BOLD, change->name);
        if (change->action == TEST_SKIPPED)
            fprintf(stream, "%s %s: a duplicate of %s\n",
                    styled(&arena, stream, STYLE_WARNING, action),
                    styled(&arena, stream, STYLE_PLAIN, change->origin), name);
        else
            fprintf(stream, "%s %s%s\n", styled(&arena, stream, STYLE_GOOD, action), name,
                    change->from_reference ? " (answer from the reference solution)" : "");
    }
}

void print_test_result(const TestChanges *result, bool json)
{
    if (json) {
        print_json(tests_changes_json(result));
        return;
    }
    SCOPED_ARENA(arena);
    size_t count = result->problem.test_count;
    print_test_changes(stdout, result);
    printf("%s has %zu test%s\n", styled(&arena, stdout, STYLE_PLAIN, result->problem.name), count,
           string_plural(count));
}
