#!/usr/bin/env bats
# The shipped problems are sound. verify.bats runs their labelled solutions.

load helpers

# is_legal FILE, by ./validator
is_legal() {
    local code=0
    ./validator <"$1" || code=$?
    ((code == 0 || code == 42))
}

@test "no solution has a label that goes unchecked" {
    run find "$ROOT/solutions" -mindepth 2 -maxdepth 2 ! -name accepted ! -name wrong_answer \
        ! -name time_limit_exceeded ! -name run_time_error
    assert_equal "$output" ''
}

@test "every test passes its validator, which refuses a sample cut short or added to" {
    for problem in "$ROOT"/problems/*; do
        gcc -o validator "$problem/validator.c"
        for input in "$problem"/data/*/*.in; do
            is_legal "$input" || fail_with "$input is not legal"
        done
        head -c 2 "$problem/data/sample/01.in" >short.in
        sed '$a 1' "$problem/data/sample/01.in" >long.in
        sed '1s/$/ /' "$problem/data/sample/01.in" >blank.in
        for input in short.in long.in blank.in; do
            run is_legal "$input"
            assert_status 1
        done
    done
}

@test "generators make legal inputs of every size, the same for the same seed" {
    for problem in "$ROOT"/problems/*; do
        gcc -o validator "$problem/validator.c"
        gcc -o generator "$problem/generator.c" -lm
        for size in 1 2 10 50 100; do
            ./generator "$size" "$size" >made.in
            is_legal made.in || fail_with "$problem: size $size is not legal"
        done
        ./generator 100 100 | cmp - made.in
        ./generator 101 100 >other.in
        run cmp made.in other.in
        assert_status 1
    done
}

@test "each problem has a statement, 25 distinct secret tests under 3 MB, and two right solutions" {
    for name in boj-13549 boj-6593 z-blinds; do
        cd "$ROOT/problems/$name"
        [ -s statement.md ]
        [ -s data/sample/01.ans ]
        [ "$(find data/secret -name '*.in' | wc -l)" -ge 25 ]
        [ "$(cat data/*/* | wc -c)" -lt 3000000 ]
        assert_equal "$(sha256sum data/*/*.in | sort | uniq -D -w 64)" ''
        [ -s "$ROOT/solutions/$name/accepted/reference.c" ]
        [ "$(find "$ROOT/solutions/$name/accepted" -type f | wc -l)" -ge 2 ]
    done
}
