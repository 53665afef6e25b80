#!/usr/bin/env bats
# Measurements are exact, and limits bind compilers and named files too.
#
# A busy machine can delay any one sample, so a test of precision judges the best of a few runs.
# shellcheck disable=SC2154

load helpers
load ../fixtures/grading

teardown() {
    [[ -z ${rivals:-} ]] || kill "${rivals[@]}"
    common_teardown
}

@test "CPU time is within 2% or 3 ms of the program's own clock" {
    for ms in 5 250; do
        problem
        for name in 1 2 3; do
            add_case "$name" "clock $ms" shown-by-the-difference
        done
        submit --jobs 1 "$FIXTURES/conduct.c"
        # shellcheck disable=SC2016
        assert_json 'any(.tests[]; (.message | capture("clock=(?<ms>[0-9.]+)").ms | tonumber) as $own
            | (.time_ms - $own | fabs) <= ([3, $own * 0.02] | max))' true
    done
}

@test "memory is within 2 MiB of the true peak, even one that is over before the end" {
    build_fixture conduct
    for mib in 0 3 100; do
        problem 'time_limit = 5s' 'memory_limit = 128MiB'
        conduct_cases "heap $mib"
        submit "$FIXTURES/conduct.c"
        assert_verdict AC
        peak_kib=$("$TEST_DIR/conduct" <<<"peak $mib" | awk '/^VmHWM/ { print $2 }')
        assert_json ".memory_kib - $peak_kib | fabs <= 2048" true
    done
}

@test "just under the memory limit is AC, and just over it is MLE" {
    problem 'time_limit = 5s' 'memory_limit = 64MiB'
    conduct_cases 'heap 60' 'heap 65'
    submit "$FIXTURES/conduct.c"
    assert_verdicts AC MLE
}

@test "an endless loop is stopped within 50 ms of its limit" {
    problem 'time_limit = 200ms'
    conduct_cases 'spin 20001' 'spin 20002' 'spin 20003'
    submit --jobs 1 "$FIXTURES/conduct.c"
    assert_all TLE
    assert_json '[.tests[].time_ms] | min | . >= 200 and . <= 250' true
}

@test "a loaded machine does not turn AC into TLE" {
    build_fixture conduct
    problem 'time_limit = 300ms'
    conduct_cases 'spin 200'
    submit "$FIXTURES/conduct.c" # compiles it before the load begins

    # Twelve rivals on the judge's only core stretch 200 ms far past the wall time limit.
    local core
    core=$(awk -F '[-,\t]' '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)
    ON_HOST=(taskset -c "$core")
    rivals=()
    for _ in {1..12}; do
        setsid "${ON_HOST[@]}" "$TEST_DIR/conduct" <<<'spin 5000' >/dev/null 2>&1 3>&- &
        rivals+=($!)
    done
    submit "$FIXTURES/conduct.c"
    assert_verdict AC
}

@test "#include of an endless device is CE" {
    sum_problem
    add_config '[language c]' 'compile_memory_limit = 128MiB'
    submit_text a.c <<<'#include "/dev/zero"'
    assert_verdict CE
    assert_says 'memory limit'
}

@test "a macro bomb is a CE that names the limit" {
    sum_problem
    add_config '[language c]' 'compile_time_limit = 1s' 'compile_memory_limit = 128MiB'
    {
        echo '#define M0 1,'
        for i in {1..8}; do
            echo "#define M$i $(printf "M$((i - 1)) %.0s" {1..8})"
        done
        echo 'char bomb[] = {M8}; int main(void) {}'
    } >a.c
    submit a.c
    assert_verdict CE
    assert_says '(time|memory) limit'
}

@test "a template bomb is a CE that names the limit" {
    sum_problem
    add_config '[language cpp]' 'compile_time_limit = 1s' 'compile_memory_limit = 128MiB'
    submit_text a.cpp <<'END'
template <int N, long P> struct B { enum { v = B<N - 1, 2 * P>::v ^ B<N - 1, 2 * P + 1>::v }; };
template <long P> struct B<0, P> { enum { v = 1 }; };
int main() { return B<20, 1>::v; }
END
    assert_verdict CE
    assert_says '(time|memory) limit'
}

@test "a huge initialised array is a CE that names the limit" {
    sum_problem
    submit_text a.c <<<'char huge[1500000000] = {1}; int main(void) { return huge[1]; }'
    assert_verdict CE
    assert_says 'limit of'
    assert_equal "$(find "$TEST_DIR" -type f -size +4M)" ''
}

@test "named input and output files replace the standard streams" {
    sum_problem 'input_file = sum.in' 'output_file = sum.out' 'time_limit = 5s'
    add_case windows $'\xef\xbb\xbf20 22\r' 42
    submit_text a.c <<'END'
#include <stdio.h>
int main(void) {
    int a, b;
    puts("not the answer");
    freopen("sum.in", "r", stdin);
    freopen("sum.out", "w", stdout);
    scanf("%d %d", &a, &b);
    printf("%d\n", a + b);
}
END
    assert_verdicts AC AC
    submit_text a.py <<<'print(sum(map(int, open("sum.in").read().split())), file=open("sum.out", "w"))'
    assert_verdicts AC AC
}

@test "an answer on standard output does not count when a file is named" {
    sum_problem 'output_file = sum.out'
    submit_text a.c <<<'int main(void) { __builtin_puts("3"); }'
    assert_verdict WA
    assert_says 'sum[.]out'
}

@test "a named output file is bounded, even for a program that ignores the signal" {
    problem 'output_file = out.txt' 'output_limit = 1MiB' 'time_limit = 5s'
    add_case default 0 3
    add_case ignored 1 3
    submit_text a.c <<'END'
#include <signal.h>
#include <stdio.h>
int main(void) {
    if (getchar() == '1')
        signal(SIGXFSZ, SIG_IGN);
    freopen("out.txt", "w", stdout);
    putchar('3');
    for (int i = 0; i < 8 << 20; i++)
        putchar(' ');
}
END
    assert_verdicts OLE OLE
}

@test "a named input file cannot be changed" {
    problem 'input_file = in.txt'
    add_case 1 text 'refused text'
    submit_text a.c <<'END'
#include <stdio.h>
int main(void) {
    char word[9] = "";
    puts(fopen("in.txt", "w") ? "done" : "refused");
    fscanf(fopen("in.txt", "r"), "%8s", word);
    puts(word);
}
END
    assert_verdict AC
    assert_equal "$(<p/data/secret/1.in)" text
}

@test "a named file outside the working folder is refused" {
    sum_problem 'output_file = ../out.txt'
    submit "$FIXTURES/conduct.c"
    ((status >= 2))
    assert_refused "$status" output_file
}
