#!/usr/bin/env bats

load helpers
load sums

@test "run tries the samples, shows both streams and records nothing" {
    program talk.c 'fputs("thinking\n", stderr); printf("%d\n", a + b);'
    run judge run sum talk.c
    assert_status 0
    assert_contains "--- sample/01"
    assert_contains $'\n3\n'
    assert_contains "thinking"
    assert_contains "1 of 1 passed"
    [[ ! -e $DB ]]
}

@test "--test chooses by glob, goes on after a failure and exits 1" {
    run judge run sum wrong.c --test 'secret/*'
    assert_status 1
    assert_contains "expected 30, got 31"
    assert_contains "1 of 2 passed"
    run judge run sum wrong.c --test 02 --samples --json
    assert_status 0
    assert_json '[.tests[].name]' '["sample/01","secret/02"]'
}

@test "--input takes a file, a pipe or standard input, and stdout is the program's alone" {
    printf '\xef\xbb\xbf4 5\r\n' >in.txt
    assert_equal "$(stdout_of judge run sum right.c --input in.txt)" 9
    assert_equal "$(stdout_of judge run sum right.c --input <(echo 6 7))" 13
    assert_equal "$(stdout_of judge run sum right.c --input - <<<'1 1')" 2
    assert_equal "$(ls -A "$TMPDIR")" ""
}

@test "--input works on a problem with no tests, and a crash exits 1" {
    rm "$SUM"/data/*/*
    run judge run sum right.c --input - <<<'2 2'
    assert_status 0
    assert_contains "Finished, not checked"
    run judge run sum right.c --input - <<<'words'
    assert_status 1
    assert_contains "code 9"
    run judge run sum right.c
    assert_status 2
    assert_contains "--input"
}

@test "output is raw in a pipe, and safe on a terminal and in JSON" {
    program noise.c 'printf("\033[2J\377");'
    echo 1 2 >in.txt
    stdout_of judge run sum noise.c --input in.txt | cmp - <(printf '\033[2J\377')
    run on_terminal run sum noise.c --input in.txt
    assert_contains '\x1b[2J\xff'
    refute_contains $'\e[2J'
    run judge run sum noise.c --input in.txt --json
    assert_json '.tests[0] | [.output, .checked]' '["\\x1b[2J\\xff",false]'
}

@test "a flood is cut short on a terminal and in JSON, but not in a pipe" {
    program flood.c 'for (int i = 0; i < 100000; i++) puts("123456789");'
    echo 1 2 >in.txt
    run on_terminal run sum flood.c --input in.txt
    assert_contains "more; redirect it"
    run judge run sum flood.c --input in.txt --json
    assert_json '.tests[0] | [.truncated, (.output | length)]' '[true,65536]'
    assert_equal "$(stdout_of judge run sum flood.c --input in.txt | wc -c)" 1000000
}

@test "a compiler's warning or error is shown once" {
    program warned.c $'#warning careful\nprintf("%d\\n", a + b);'
    run judge run sum warned.c --test '*'
    assert_equal "$(grep -c 'warned.c:5.*careful' <<<"$output")" 1
    program typo.c 'return undeclared;'
    run judge run sum typo.c
    assert_status 1
    assert_contains "CE  Compile error"
    assert_equal "$(grep -c 'typo.c:5.*error' <<<"$output")" 1
}

@test "bad choices of input are refused" {
    printf '\xff\xfe1\0' >wide.txt
    local line
    for line in '--input absent:absent' '--input wide.txt:UTF-16' '--input .:directory' \
        '--test nope:no test matches' '--input right.c --samples:leave out --samples'; do
        read -ra words <<<"${line%:*}"
        run judge run sum right.c "${words[@]}"
        assert_status 2
        assert_contains "${line#*:}"
    done
    run judge run sum - --lang c --input - <right.c
    assert_status 2
    assert_contains "both"
}

@test "an interactor checks a test that has no answer" {
    rm "$SUM"/data/*/*.ans
    echo 'int main(void) { return 42; }' >"$SUM/interactor.c"
    echo 'int main(void) { return 0; }' >quiet.c
    run judge run sum quiet.c
    assert_contains '1 of 1 passed'
    refute_contains 'not checked'
    run judge run sum quiet.c --json
    assert_json '.tests[0].checked' true
}

@test "a program that only speaks of memory and then crashes is RE" {
    printf '%s\n' 'import sys' 'print("MemoryError", file=sys.stderr); 1 / 0' >talk.py
    run judge run sum talk.py --json
    assert_json .verdict RE
}

@test "a problem inside the folder that is tried is no part of the program" {
    rm wrong.c
    make_problem hw1
    program hw1/validator.c 'return 0;'
    run judge run ./hw1 .
    assert_contains '1 of 1 passed'
}
