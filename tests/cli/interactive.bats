#!/usr/bin/env bats
# Interactive problems: guess a number from 1 to 100 in seven tries.

load helpers
load ../fixtures/grading.bash

setup() {
    common_setup
    problem 'interactor = talk.c' 'time_limit = 200ms' 'checker_time_limit = 2s'
    add_case one 30 ''
    interactor ''
}

# interactor CODE: it runs CODE on each guess, before it answers.
interactor() {
    cat >p/talk.c <<END
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
int main(int count, char **words) {
    int secret, guess;
    fscanf(fopen(words[1], "r"), "%d", &secret);
    for (int tries = 0; tries < 7; tries++) {
        if (scanf("%d", &guess) != 1) return fputs("no guess", stderr), 43;
        $1;
        if (guess < 1 || guess > 100) return fputs("out of range", stderr), 43;
        puts(guess < secret ? "more" : guess > secret ? "less" : "yes");
        fflush(stdout);
        if (guess == secret) return 42;
    }
    return fputs("too many guesses", stderr), 43;
}
END
}

# play CODE: submits it as the body of main.
play() {
    submit_text play.c <<END
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
char reply[9];
char ask(int n) { printf("%d\n", n); fflush(stdout); if (scanf("%8s", reply) != 1) abort(); return *reply; }
int main(void) { $1; }
END
}

@test "a solution and an interactor talk, and show displays a failed exchange" {
    add_case two 100 ''
    play 'for (int low = 1, high = 100, n; ask(n = (low + high) / 2) != 121;)
              if (*reply == 109) low = n + 1; else high = n - 1'
    assert_verdicts AC AC
    assert_json '[.tests[].message] | add' ''
    play 'for (int n = 28; ask(n) != 121;) n++'
    assert_verdicts AC WA
    assert_says 'too many guesses'
    run judge show last
    assert_contains '> 34'
    assert_contains '< more'
}

@test "forgetting to flush is TLE, with a hint" {
    play 'puts("30"); read(0, reply, 1)'
    assert_verdict TLE
    assert_json '.message | test("flush")' true
}

@test "a bad query and then a crash or a loop is WA, however slow the interactor" {
    interactor 'while (clock() < CLOCKS_PER_SEC / 3)'
    local sequel
    for sequel in 'abort()' 'for (;;)' 'pause()' 'return 3'; do
        play "puts(\"0\"); fflush(stdout); $sequel"
        assert_verdict WA
        assert_says 'out of range'
    done
}

@test "a crash or a loop after good queries keeps its own verdict" {
    play 'ask(1); abort()'
    assert_verdict RE
    assert_json '.tests[0].exchange' $'> 1\n< more'
    play 'ask(1); for (;;)'
    assert_verdict TLE
    assert_json .message ''
    play 'ask(30); return 1'
    assert_verdict RE
    play 'ask(30); for (;;) puts("more and more and more and more and more and more and more")'
    assert_json '.verdict | IN("OLE", "TLE")' true
}

@test "exiting at once is WA, even if the interactor writes first" {
    sed -i 's/int secret, guess;/& for (int i = 0; i < 99999; i++) puts("hello");/' p/talk.c
    play ''
    assert_verdict WA
    assert_says 'no guess'
}

@test "the last reply need not be read" {
    play 'puts("30")'
    assert_verdict AC
}

@test "an interactor's thinking is not the solution's time" {
    interactor 'while (clock() < CLOCKS_PER_SEC * 5 / 4)'
    play 'ask(1); ask(30)'
    assert_verdict AC
}

@test "an interactor that crashes or hangs is JE" {
    local fault
    for fault in 'abort()' 'return 0' 'for (;;)' 'pause()'; do
        interactor "$fault"
        play 'ask(30)'
        assert_verdict JE
        assert_says 'the interactor'
    done
    assert_equal "$(survivors)" ''
}

@test "the solution cannot read the interactor's files" {
    play "if (fopen(\"$PWD/p/data/secret/one.in\", \"r\") || fopen(\"..\", \"r\")) abort(); ask(30)"
    assert_verdict AC
}

@test "a testlib interactor hands its notes to the checker" {
    problem 'interactor = talk.py' 'checker = check.py' 'convention = testlib'
    add_case 1 5 10
    add_case 2 5 11
    printf '%s\n' 'import sys' 'print(open(sys.argv[1]).read(), flush=True)' \
        'open(sys.argv[2], "w").write(input())' >p/talk.py
    printf '%s\n' 'import sys' 'sys.exit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))' >p/check.py
    play 'int n; scanf("%d", &n); printf("%d", 2 * n)'
    assert_verdicts AC WA
}

@test "a thread that dies is RE, unless the interactor objected first or accepts" {
    problem 'interactor = talk.c' 'time_limit = 5s'
    add_case 1 30 ''
    add_case 2 50 ''
    interactor ''
    printf '%s\n' 'import threading' 'def work(): print(GUESS, flush=True); [][0]' \
        'threading.Thread(target=work).start()' >work.py
    submit_text good.py < <(sed s/GUESS/50/ work.py)
    assert_verdicts RE AC
    assert_says 'a thread died'
    submit_text bad.py < <(sed s/GUESS/0/ work.py)
    assert_verdicts WA WA
}
