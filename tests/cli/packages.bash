# Small Kattis packages and solutions for "print a + b": `load packages`.

# put FILE LINE...
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# put_test STEM INPUT ANSWER
put_test() {
    put "$1.in" "$2"
    put "$1.ans" "$3"
}

# make_package DIR [YAML_LINE...]: has the tests sample/1, secret/10 and secret/9, and one second.
make_package() {
    put "$1/problem.yaml" "${@:2}"
    put "$1/.timelimit" 1
    put_test "$1/data/sample/1" '1 2' 3
    put_test "$1/data/secret/10" '10 20' 30
    put_test "$1/data/secret/9" '4 5' 9
}

# put_sum FILE [STATEMENTS]: the statements run after `s = a + b`, and before s is printed.
put_sum() {
    put "$1" '#include <stdio.h>' '#include <stdlib.h>' '#include <time.h>' \
        'int main(void) { int a, b, s; if (scanf("%d %d", &a, &b) != 2) return 1; s = a + b;' \
        "${2:-}" 'printf("%d\n", s); }'
}

# put_validator FILE: takes inputs whose first number is at most its argument, or 100.
put_validator() {
    put "$1" '#include <stdio.h>' '#include <stdlib.h>' \
        'int main(int n, char **v) { int a; if (scanf("%d", &a) != 1) return 43;' \
        'if (a <= (n > 1 ? atoi(v[1]) : 100)) return 42; puts("a is too large"); return 43; }'
}

# put_checker FILE [SLACK]: takes an output within SLACK of the answer; by default, its argument.
put_checker() {
    put "$1" '#include <stdio.h>' '#include <stdlib.h>' \
        'int main(int n, char **v) { int want, got; FILE *f = fopen(v[2], "r");' \
        'if (fscanf(f, "%d", &want) != 1 || scanf("%d", &got) != 1) return 43;' \
        "return abs(want - got) <= ${2:-atoi(v[n - 1])} ? 42 : 43; }"
}

# make_scored DIR: legacy groups `small`, worth 30, with a = 1, and `large`, worth 70, with a = 50.
make_scored() {
    make_package "$1" 'type: scoring'
    rm "$1"/data/secret/*
    put "$1/data/testdata.yaml" 'on_reject: continue' 'range: 0 100' 'grader_flags: ignore_sample'
    put "$1/data/secret/testdata.yaml" 'grader_flags: first_error accept_if_any_accepted'
    put "$1/data/secret/small/testdata.yaml" 'accept_score: 30' 'grader_flags: min' \
        'input_validator_flags: 5'
    put "$1/data/secret/large/testdata.yaml" 'accept_score: 70' 'grader_flags: min'
    put_test "$1/data/secret/small/1" '1 1' 2
    put_test "$1/data/secret/large/2" '50 1' 51
    ln -s ../small/1.in ../small/1.ans "$1/data/secret/large/"
}

# graded ARGUMENT...: `judge --json`, keeping the notes in $TEST_DIR/notes.
graded() {
    judge --json "$@" 2>"$TEST_DIR/notes"
}

assert_noted() {
    grep -qF -- "$1" "$TEST_DIR/notes" || fail_with "expected the note: $1; got $(<"$TEST_DIR/notes")"
}

# refuses PROBLEM TEXT
refuses() {
    run judge tests "$1"
    assert_status 2
    assert_contains "$2"
}
