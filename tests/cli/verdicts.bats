#!/usr/bin/env bats
# Each way of passing or failing gets its own verdict.
# shellcheck disable=SC2154

load helpers
load ../fixtures/grading

@test "filling a static array or the heap far past the limit is MLE" {
    problem 'time_limit = 5s' 'memory_limit = 32MiB'
    conduct_cases 'array 512' 'heap 512' 'headless 128' 'page-tables 128'
    submit "$FIXTURES/conduct.c"
    assert_status 1
    assert_all MLE
}

@test "filling a vector far past the limit is MLE" {
    sum_problem 'time_limit = 5s' 'memory_limit = 32MiB'
    submit_text a.cpp <<'END'
#include <cstdio>
#include <vector>
int main() { int n; scanf("%d", &n); std::vector<int> v(n << 28, n); printf("%d\n", v[n] + 2); }
END
    assert_verdict MLE
}

@test "one request for more memory than any machine has is MLE" {
    sum_problem 'memory_limit = 32MiB'
    submit_text a.cpp <<'END'
#include <cstdio>
#include <vector>
int main() { long n; scanf("%ld", &n); std::vector<int> v(n << 50, 1); printf("%d\n", v[n] + 2); }
END
    assert_verdict MLE
}

@test "a 1 GiB array that is barely touched is AC, with its own small memory figure" {
    problem 'memory_limit = 16MiB'
    conduct_cases 'array 1'
    submit "$FIXTURES/conduct.c"
    assert_status 0
    assert_verdict AC
    assert_json '.memory_kib >= 1024 and .memory_kib < 5120' true
}

@test "recursion 1,000,000 deep is AC, also in a thread with a bigger stack" {
    problem 'time_limit = 5s' 'memory_limit = 256MiB'
    conduct_cases 'recurse 1000000' 'recurse-thread 1000000'
    submit "$FIXTURES/conduct.c"
    assert_all AC
}

@test "CPU time is summed over threads" {
    problem 'time_limit = 300ms'
    conduct_cases 'spin-twice 60' 'spin-twice 250'
    submit "$FIXTURES/conduct.c"
    assert_verdicts AC TLE
    assert_json '.tests[0].time_ms >= 100' true
}

@test "rseq, clone3, statx and a call not yet invented are no offence" {
    problem
    conduct_cases new-calls reopen
    submit "$FIXTURES/conduct.c"
    assert_all AC
}

@test "abort, a failed assertion and a crash are RE with the signal's name" {
    problem
    conduct_cases abort assert 'raise 11'
    submit "$FIXTURES/conduct.c"
    assert_all RE
    assert_json '[.tests[].message | match("SIG[A-Z]+").string] | join(" ")' \
        'SIGABRT SIGABRT SIGSEGV'
}

@test "exit codes 127 and 139 are RE with that code" {
    problem
    conduct_cases 'exit 127' 'exit 139'
    submit "$FIXTURES/conduct.c"
    assert_status 1
    assert_all RE
    assert_json '[.tests[].message | match("code [0-9]+").string] | join(", ")' 'code 127, code 139'
    refute_contains SIG
}

@test "printing without end to either stream is OLE, and is not stored" {
    problem 'time_limit = 5s'
    conduct_cases 'flood 2048' 'flood-errors 2048'
    submit "$FIXTURES/conduct.c"
    assert_all OLE
    assert_equal "$(find "$TEST_DIR" -type f -size +4M)" ''
    ((${#output} < 10000))
}

@test "sleeping, blocking, stopping, or spinning with closed streams is TLE, and nothing survives" {
    problem 'time_limit = 100ms'
    conduct_cases sleep block stop 'spin-closed 20000' 'spin-deaf 20000'
    submit "$FIXTURES/conduct.c"
    assert_all TLE
    assert_equal "$(survivors)" ''
}

@test "nan and inf where a number is expected are WA" {
    problem
    add_case 1 0.5 0.5
    add_case 2 nan 0.5
    add_case 3 -nan 0.5
    add_case 4 inf 0.5
    submit_text echo.c <<'END'
#include <stdio.h>
int main(void) { double x; scanf("%lf", &x); printf("%.1f\n", x); }
END
    assert_verdicts AC WA WA WA
}

@test "bytes that are not UTF-8 and terminal escapes are WA, and are shown as text" {
    problem
    conduct_cases garbage
    submit "$FIXTURES/conduct.c"
    assert_verdict WA
    iconv -f UTF-8 -t UTF-8 <<<"$output" >/dev/null
    assert_json '.tests[0].message | contains("\\x1b") and (contains("\u001b") | not)' true

    run judge submit ./p "$FIXTURES/conduct.c"
    assert_contains '\x1b'
    refute_contains $'\e'
    refute_contains $'\xff'
}

@test "one job and many give the same verdicts" {
    problem 'time_limit = 200ms'
    conduct_cases 'spin 97' 'spin 98' 'spin 99' 'spin 100' 'spin 400'
    for jobs in 1 8; do
        submit --jobs "$jobs" "$FIXTURES/conduct.c"
        assert_verdicts AC AC AC AC TLE
    done
}

@test "Node's output is whole when it calls process.exit() at once" {
    problem 'time_limit = 5s'
    add_case many 300000 "$(seq 300000)"
    submit_text exit.js <<'JS'
const count = +require("fs").readFileSync(0, "utf8");
console.log(Array.from({ length: count }, (_, i) => i + 1).join("\n"));
process.exit();
JS
    assert_verdict AC
}

@test "a local array past the memory limit is MLE if it is filled, and AC if it is not" {
    problem 'memory_limit = 32MiB'
    add_case barely 1 1
    add_case filled 100000000 1
    submit_text local.c <<'C'
#include <stdio.h>
int main(void) {
    volatile char cells[100000000];
    int count;
    if (scanf("%d", &count) != 1) return 1;
    for (int i = 0; i < count; i++) cells[i] = 1;
    printf("%d\n", cells[0]);
}
C
    assert_verdicts AC MLE
}

@test "global arrays too large to link are named as the cause" {
    sum_problem
    submit_text huge.c <<'C'
int a[99999][99999], b[99999][99999], i;
int main(void) { return a[i][i] + b[i][i]; }
C
    assert_verdict CE
    assert_says 'past the memory limit'
}
