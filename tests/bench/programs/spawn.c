/* spawn COUNT INPUT PROGRAM [ARGUMENT...]
 * The cheapest way to run a program COUNT times: nothing is confined, checked or recorded. */
#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void run(char **command)
{
    /* NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.vfork): it is what is being measured */
    pid_t pid = vfork();
    if (pid == 0) {
        execv(command[0], command);
        _exit(127);
    }
    int status;
    if (pid < 0 || waitpid(pid, &status, 0) != pid || status != 0)
        errx(1, "%s failed", command[0]);
}

int main(int argc, char **argv)
{
    if (argc < 4)
        errx(2, "usage: spawn COUNT INPUT PROGRAM [ARGUMENT...]");
    if (dup2(open(argv[2], O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0 ||
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO) < 0)
        err(1, "%s", argv[2]);
    for (long left = strtol(argv[1], NULL, 10); left > 0; left--) {
        lseek(STDIN_FILENO, 0, SEEK_SET);
        run(argv + 3);
    }
    return 0;
}
