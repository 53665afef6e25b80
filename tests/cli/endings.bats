#!/usr/bin/env bats
# Failures whose cause the exit code hides.

load helpers
load ../fixtures/grading.bash

# in_thread CODE: submits Python that runs CODE in a thread.
in_thread() {
    printf '%s\n' 'import threading' "def work(): $1" 'threading.Thread(target=work).start()' >work.py
    submit work.py
}

@test "a thread that dies before the output is right is RE or MLE" {
    sum_problem
    in_thread 'print([1][3])'
    assert_verdict RE
    assert_says 'a thread died'
    in_thread 'print([0] * 10**15)'
    assert_verdict MLE
    in_thread 'print(3); print([1][3])'
    assert_verdict AC
    in_thread 'print(4)'
    assert_verdict WA
}

@test "so is a Java thread that runs out of memory" {
    command -v javac >/dev/null || skip "there is no JDK"
    sum_problem
    submit_text Main.java <<<'public class Main { public static void main(String[] words) {
        new Thread(() -> System.out.println(new long[1 << 30].length)).start(); } }'
    assert_verdict MLE
}

@test "void main gets a hint" {
    sum_problem
    submit_text void.c <<<$'#include <stdlib.h>\nvoid main() { exit(2); }'
    assert_verdict RE
    assert_says 'declare .int main'
}

@test "running out of time with too much memory gets a hint" {
    sum_problem 'time_limit = 200ms' 'memory_limit = 16MiB'
    submit_text full.py <<<$'held = b"x" * 20_000_000\nwhile True: pass'
    assert_verdict TLE
    assert_says garbage
}
