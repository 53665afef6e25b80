#!/usr/bin/env bats
# Groups with points. The solution sleeps for as many milliseconds as its input says, then prints 1.

load helpers
load ../fixtures/grading.bash

setup() {
    common_setup
    printf '%s\n' '#include <stdio.h>' '#include <unistd.h>' \
        'int main(void) { int n; scanf("%d", &n); usleep(1000 * n); puts("1"); }' >one.c
}

# group NAME ANSWER...: a test for each answer, so 1 passes and 0 fails.
group() {
    local name=$1 number=0 answer
    mkdir -p "p/data/secret/$name"
    shift
    for answer; do
        add_case "$name/$((++number))" 0 "$answer"
    done
}

# package LINE...: starts ./p afresh with this problem.yaml.
package() {
    rm -rf p
    mkdir -p p/data/secret
    printf '%s\n' 'name: Fixture' "$@" >p/problem.yaml
}

grade_one() {
    run judge_json submit ./p one.c "$@"
    cat "$TEST_DIR/errors"
}

assert_groups() {
    assert_json '[.groups[] | select(.name | test("/")) | "\(.verdict) \(.score)"] | join(", ")' "$1"
}

@test "a failure stops only its own group, with any number of jobs" {
    problem '[group a]' 'points = 20' '[group b]' 'points = 30' '[group c]' 'points = 40' \
        'requires = a' '[group d]' 'points = 10' 'scoring = sum'
    group a 1 0 0 1
    group b 1 1
    group c 1 0
    group d 0 1
    echo 200 >p/data/secret/a/2.in
    local jobs
    for jobs in 1 3 10; do
        grade_one --jobs "$jobs"
        assert_status 1
        assert_verdicts AC WA SKIP SKIP AC AC SKIP SKIP WA AC
        assert_json '[.verdict, .score, .max_score]' '["WA",35,100]'
        assert_groups 'WA 0, AC 30, SKIP 0, WA 5'
    done
    grade_one --all
    assert_verdicts AC WA WA AC AC AC AC WA WA AC
    assert_json .score 35
    run judge show last
    assert_contains secret/b
}

@test "a checker's fault on a test that does not count is no fault" {
    problem 'checker = check' '[group a]' 'points = 20' '[group b]' 'points = 30'
    mkdir p/check
    # shellcheck disable=SC2016
    echo 'exit "$(cat "$2")"' >p/check/run
    group a 43 1
    group b 42
    echo 300 >p/data/secret/a/1.in
    grade_one --jobs 3
    assert_verdicts WA SKIP AC
    assert_json .score 30
    group a 42 1
    grade_one --jobs 3
    assert_verdicts AC JE SKIP
    assert_json '[.verdict, .score]' '["JE",null]'
}

@test "2025-09: a checker's multiplier scales a test's share" {
    package 'problem_format_version: 2025-09' 'type: scoring' 'limits: {time_limit: 1}'
    mkdir p/output_validator
    # shellcheck disable=SC2016
    echo 'cp "$2" "$3/score_multiplier.txt"; exit 42' >p/output_validator/run
    group a 1 0.5
    group b 0.25 1
    printf 'max_score: 60\nscore_aggregation: sum\n' >p/data/secret/a/test_group.yaml
    printf 'max_score: 40\nscore_aggregation: min\n' >p/data/secret/b/test_group.yaml
    grade_one
    assert_groups 'AC 45, AC 10'
    assert_json .score 55
    group b 2 1
    grade_one
    assert_verdict JE
    assert_says 'not from 0 to 1'
}

@test "legacy: the default grader accepts with part of the score" {
    package 'type: scoring'
    echo 1 >p/.timelimit
    group a 1 0 1
    group b 1 1
    echo 'range: 0 100' >p/data/testdata.yaml
    printf 'on_reject: continue\ngrader_flags: accept_if_any_accepted\n' >p/data/secret/testdata.yaml
    printf 'on_reject: break\ngrader_flags: min\naccept_score: %s\n' 30 >p/data/secret/a/testdata.yaml
    printf 'on_reject: break\ngrader_flags: min\naccept_score: %s\n' 70 >p/data/secret/b/testdata.yaml
    grade_one
    assert_verdicts AC WA SKIP AC AC
    assert_json '[.verdict, .score, .max_score]' '["AC",70,100]'
}

@test "legacy: a custom grader decides its group, or is JE" {
    package 'type: scoring'
    echo 1 >p/.timelimit
    group a 1 0 1
    printf 'on_reject: continue\ngrading: custom\ngrader_flags: "7"\n' >p/data/secret/a/testdata.yaml
    mkdir p/graders
    printf '%s\n' 'import sys' 'assert sys.stdin.read() == "AC 1\nWA 0\nAC 1\n"' \
        'print("AC", 3 * int(sys.argv[1]))' >p/graders/grader.py
    grade_one
    assert_json '[.verdict, .score]' '["AC",21]'
    echo 'print("fine")' >p/graders/grader.py
    grade_one
    assert_verdict JE
    assert_says 'grader.py did not print'
}
