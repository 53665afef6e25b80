/* Trusted child processes, and interruption. */
#include "base/process.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "base/units.h"
#include "unit.h"

static bool run_script(const char *script, int64_t timeout_ns, Buffer *output)
{
    return process_output((const char *[]){"/bin/sh", "-c", script, NULL}, timeout_ns, output,
                          NULL);
}

static void a_child_gets_neither_our_folder_nor_our_descriptors(void **state)
{
    (void)state;
    SCOPED_FD inheritable = fcntl(STDERR_FILENO, F_DUPFD, 50);
    SCOPED_BUFFER(output);
    assert_int_equal(inheritable, 50);
    assert_true(run_script("pwd -P; test ! -e /proc/self/fd/50", 60 * SECOND_NS, &output));
    assert_string_equal(buffer_text(&output), "/\n");
}

static void a_child_that_fails_or_is_missing_is_an_error(void **state)
{
    (void)state;
    SCOPED_BUFFER(output);
    SCOPED_ERROR(error);
    assert_false(run_script("exit 1", 60 * SECOND_NS, &output));
    assert_false(process_output((const char *[]){"/no/tool", NULL}, SECOND_NS, &output, &error));
    assert_contains(error.message, "/no/tool: cannot start it");
}

static void a_child_that_overstays_is_killed(void **state)
{
    (void)state;
    SCOPED_BUFFER(output);
    assert_false(run_script("sleep 20", 50 * MILLISECOND_NS, &output));
    assert_false(run_script("exec >&-; sleep 20", 50 * MILLISECOND_NS, &output));
}

static void a_signal_is_noted_and_obeyed_later(void **state)
{
    (void)state;
    pid_t pid = fork();
    if (pid == 0) {
        interrupt_install();
        raise(SIGPIPE);
        interrupt_resume();
        raise(SIGINT);
        raise(SIGTERM);
        if (interrupt_requested())
            interrupt_resume();
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(pid, &status, 0), pid);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), SIGTERM);
}

int main(void)
{
    text_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_gets_neither_our_folder_nor_our_descriptors),
        cmocka_unit_test(a_child_that_fails_or_is_missing_is_an_error),
        cmocka_unit_test(a_child_that_overstays_is_killed),
        cmocka_unit_test(a_signal_is_noted_and_obeyed_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
