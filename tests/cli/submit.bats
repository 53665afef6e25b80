#!/usr/bin/env bats

load helpers
load sums

@test "an accepted solution gets a short report against the limits" {
    run judge submit sum right.c
    assert_status 0
    assert_contains "AC  Accepted"
    assert_contains "3 of 3 passed"
    assert_contains " of 1 s"
    assert_contains " of 128 MiB"
    refute_contains "secret/01"
    refute_contains $'\e'
}

@test "a wrong answer shows the test, its input and the difference" {
    run judge submit sum wrong.c
    assert_status 1
    assert_contains "WA  Wrong answer on secret/01 (test 2 of 3)"
    assert_contains "line 1: expected 30, got 31"
    assert_contains $'Input\n  10 20'
    assert_contains "1 of 3 passed, 1 not run"
}

@test "--all lists every test and scores the share passed" {
    run judge submit sum wrong.c --all
    assert_status 1
    assert_contains "secret/02  AC"
    assert_contains "50/100"
}

@test "a crash shows its cause and standard error, and a compile error the compiler's words" {
    program crash.c 'fputs("last words\n", stderr); return 7;'
    run judge submit sum crash.c
    assert_status 1
    assert_contains "code 7"
    assert_contains $'Standard error\n  last words'
    program 'my typo.c' 'return undeclared;'
    run judge submit sum 'my typo.c'
    assert_status 1
    assert_contains "CE  Compile error"
    assert_contains "my typo.c:5"
}

@test "a language's allowances are shown with the limits" {
    add_config '[language c]' 'time_factor = 2.5' 'extra_memory = 64MiB'
    run judge submit sum right.c
    assert_contains "of 2.5 s (1 s x 2.5 for c)"
    assert_contains "of 192 MiB (128 MiB + 64 MiB for c)"
}

@test "the JSON has the documented fields, and show gives the same" {
    run judge --json submit sum wrong.c --user 학생
    assert_status 1
    assert_json '[.id, .problem, .user, .language, .status, .verdict, .score, .max_score, .stale]' \
        '[1,"sum","학생","c","done","WA",0,100,false]'
    assert_json '[.time_ms, .memory_kib, .tests[0].wall_ms] | all(. > 0)' true
    assert_json '(now - (.submitted_at | fromdate)) | fabs < 600' true
    assert_json '[.tests[] | .name + " " + .verdict]' \
        '["sample/01 AC","secret/01 WA","secret/02 SKIP"]'
    assert_equal "$(judge show last --json)" "$output"
}

@test "the user comes from --user, the settings or the login name" {
    record sum right.c
    add_config '[judge]' 'user = configured'
    record sum right.c
    record sum right.c --user given
    run judge history --json
    assert_json '[.[].user] | join(" ")' "given configured $(id -un)"
}

@test "a source may come from standard input, or start with a dash" {
    run judge submit sum - --lang c <right.c
    assert_status 0
    cp right.c ./-x.c
    run judge submit sum -- -x.c
    assert_status 0
}

refused() {
    run judge submit "${@:3}"
    assert_status "$1"
    assert_contains "$2"
    [[ ! -e $DB ]] || fail_with "a history was created"
}

@test "bad input is refused before a history exists" {
    : >empty.c
    refused 2 "absent.c" sum absent.c
    refused 2 "empty.c" sum empty.c
    refused 2 "did you mean 'sum'" sun right.c
    refused 2 "cobol" sum right.c --lang cobol
    refused 2 "cannot be a user name" sum right.c --user $'a\nb'
    refused 2 "cannot be a user name" sum right.c --user $'\xff'
    refused 2 "--jobs takes a whole number" sum right.c --jobs 0
    printf '\xff\xfe1\0' >"$SUM/data/secret/02.in"
    refused 2 "UTF-16" sum right.c
    rm "$SUM/data/secret/02.ans"
    refused 2 "has no answer" sum right.c
    rm "$SUM"/data/*/*
    refused 2 "has no tests" sum right.c
}

@test "a missing toolchain or scratch folder is an error, not a verdict" {
    TMPDIR=$TEST_DIR/absent refused 3 "absent" sum right.c
    add_config '[language c]' 'tool = no-such-compiler'
    refused 3 "no-such-compiler" sum right.c
}

@test "progress and colour appear on a terminal, and NO_COLOR is honoured" {
    run on_terminal submit sum right.c
    assert_contains "Testing ["
    assert_contains $'\e[1;32mAC'
    NO_COLOR=1 run on_terminal submit sum right.c
    assert_contains "AC  Accepted"
    refute_contains $'\e[1'
}

@test "a judge error's cause is printed once" {
    echo '#include <stdio.h>
        int main(void) { fputs("the checker gave up", stderr); return 7; }' >"$SUM/checker.c"
    run judge submit sum right.c
    assert_status 3
    assert_equal "$(grep -c 'the checker gave up' <<<"$output")" 1
}
