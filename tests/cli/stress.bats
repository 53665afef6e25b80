#!/usr/bin/env bats
# judge stress, on a bare folder whose problem is "print the sum of a list".

load helpers

# solution NAME STATEMENT: adds up the list, and runs STATEMENT for each `value` of the `count`.
solution() {
    cat >"$1" <<EOF
#include <stdio.h>
#include <stdlib.h>
int main(void)
{
    int count, value, sum = 0;
    if (scanf("%d", &count) != 1)
        return 9;
    for (int i = 0; i < count && scanf("%d", &value) == 1; i++) {
        $2;
        sum += value;
    }
    printf("%d\n", sum);
}
EOF
}

setup() {
    common_setup
    export XDG_CACHE_HOME=${BATS_FILE_TMPDIR:-$TEST_DIR}/cache
    mkdir sums
    printf '2\n1 2\n' >sums/1.in
    echo 3 >sums/1.ans
    cp "$FIXTURES"/stress/{generator,validator}.c .
    solution right.c ''
    solution wrong.c 'if (value >= 990) value = 0'
    OWN=(--generator generator.c --reference right.c)
    ALL=("${OWN[@]}" --validator validator.c)
}

@test "a right solution gives no failure, and nothing is recorded" {
    run judge stress ./sums right.c "${OWN[@]}" --runs 30 --json
    assert_status 0
    assert_json '[.found, .runs, .verdict, .input, .expected, .output]' '[false,30,null,null,null,null]'
    run judge stress ./sums right.c "${OWN[@]}" --seconds 0.1
    assert_status 0
    assert_contains "No failure found in"
    assert_contains "a second"
    [[ ! -e $XDG_DATA_HOME/judge/history.db ]]
    assert_equal "$(ls -A "$TMPDIR")" ""
}

@test "a wrong answer is shrunk to the least input" {
    run judge stress ./sums wrong.c "${ALL[@]}" --seed 1 --json
    assert_status 1
    assert_json '[.found, .verdict, .input, .expected, .output]' '[true,"WA","1\n990\n","990\n","0\n"]'
}

@test "a seed gives one result whatever the jobs, and the printed command repeats it" {
    local fields='[.runs, .input, .candidates]' first command
    mv wrong.c "it's wrong.c"
    first=$(judge stress ./sums "it's wrong.c" "${OWN[@]}" --seed 3 --jobs 1 --json | jq -c "$fields")
    [[ $first != '[1,'* ]]
    command=$(judge stress ./sums "it's wrong.c" "${OWN[@]}" --seed 3 --jobs 3 | tail -n 1)
    assert_equal "$(eval "${command#Next: } --jobs 5 --json" | jq -c "$fields")" "$first"
    [[ $(judge stress ./sums "it's wrong.c" "${OWN[@]}" --seed 4 --json | jq -c "$fields") != "$first" ]]
}

@test "without a validator only generated inputs are tried, and it says so" {
    solution always.c 'value++'
    run judge stress ./sums always.c "${OWN[@]}" --seed 1
    assert_status 1
    assert_contains "there is no validator"
    assert_contains $'Input\n  3\n'
}

@test "a generator in another language may ignore SIZE" {
    printf '%s\n' 'import sys' \
        'print(2, 999 - int(sys.argv[1]) % 20, 5, sep="\r\n", end="")' >mine.py
    run judge stress ./sums wrong.c --generator mine.py --reference right.c \
        --validator validator.c --seed 1
    assert_status 1
    assert_contains $'Input\n  1\n  990\n'
}

@test "a crash is shrunk without turning into another failure" {
    solution crash.c 'if (count == 1) return 7; if (count == 2) value++; else if (value > 900) abort()'
    run judge stress ./sums crash.c "${ALL[@]}" --seed 1 --json
    assert_status 1
    assert_json '[.verdict, (.input | [scan("[0-9]+") | tonumber] | sort)]' '["RE",[0,0,3,901]]'
}

@test "an endless loop is found and shrunk" {
    printf '[problem]\ntime_limit = 100ms\n' >sums/problem.ini
    solution loop.c 'for (volatile int forever = 1; forever;)'
    run judge stress ./sums loop.c "${ALL[@]}" --seed 1 --json
    assert_status 1
    assert_json '[.verdict, .input]' '["TLE","1\n0\n"]'
}

@test "--save adds the test with the answer of the given reference" {
    run judge stress ./sums wrong.c "${ALL[@]}" --seed 1 --save --json
    assert_status 1
    local name
    name=$(jq -r .saved <<<"$output")
    assert_equal "$(cat "sums/${name##*/}".{in,ans})" $'1\n990\n990'
    run judge submit ./sums wrong.c --json
    assert_json .verdict WA
    run judge stress ./sums wrong.c "${ALL[@]}" --seed 1 --save
    assert_status 1
    assert_contains "a duplicate of $name"
}

@test "--save takes a group on a problem that is scored by groups" {
    mkdir -p sums/data/secret/small
    mv sums/1.* sums/data/secret/small
    printf '[group secret/small]\npoints = 100\n' >sums/problem.ini
    run judge stress ./sums wrong.c "${ALL[@]}" --seed 1 --save --group small --json
    assert_status 1
    assert_json '.saved | startswith("secret/small/")' true
}

@test "--save needs --force for an answer that the problem's reference contradicts" {
    mkdir -p sums/submissions/accepted
    cp right.c sums/submissions/accepted/
    cp generator.c validator.c sums/
    run judge stress ./sums right.c --reference wrong.c --seed 1 --save
    assert_status 2
    assert_contains "contradicts"
    assert_equal "$(find sums -name '*.in')" sums/1.in
    run judge stress ./sums right.c --reference wrong.c --seed 1 --save --force
    assert_status 1
    assert_equal "$(cat sums/02.ans)" 0
}

@test "a generator at fault is named, with exit code 3" {
    echo 'int main(void) { return 5; }' >dies.c
    run judge stress ./sums right.c --generator dies.c --reference right.c
    assert_status 3
    assert_contains "the generator dies.c exited with code 5"
    echo 'int main(void) { return 0; }' >silent.c
    run judge stress ./sums right.c --generator silent.c --reference right.c
    assert_status 3
    assert_contains "the generator silent.c gave no usable input"
    sed 's/% 1000/% 2000/' generator.c >wide.c
    run judge stress ./sums right.c --generator wide.c --reference right.c --validator validator.c
    assert_status 3
    assert_contains "the generator wide.c printed an input that the validator rejects"
    assert_contains "out of range"
}

@test "an illegal input late in the search is not held against the solution" {
    # With --seed 0 the generator's seeds count up from 0.
    printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' \
        'int main(int argc, char **argv) { printf("1\n%d\n", atoi(argv[1]) < 120 ? 1 : 1000); }' >late.c
    run judge stress ./sums wrong.c --generator late.c --reference right.c \
        --validator validator.c --seed 0 --runs 200
    assert_status 3
    assert_contains "the generator late.c printed an input that the validator rejects"
    assert_contains "run 121 of --seed 0"
}

@test "a reference at fault is named with its input, and --max-size spares it" {
    solution brute.c 'if (count > 4) return 4'
    run judge stress ./sums right.c --generator generator.c --reference brute.c --runs 50
    assert_status 3
    assert_contains "the reference solution brute.c exited with code 4"
    assert_contains $'The input was:\n5\n'
    run judge stress ./sums right.c --generator generator.c --reference brute.c --runs 50 --max-size 2
    assert_status 0
}

@test "a generator that ignores its seed earns a warning" {
    printf '#include <stdio.h>\nint main(void) { puts("1 1"); }\n' >same.c
    run judge stress ./sums right.c --generator same.c --reference right.c --runs 20
    assert_status 0
    assert_contains "the same input in every run"
}

@test "a solution that does not compile is shown as CE" {
    echo 'int main(void) { return missing; }' >broken.txt
    run judge stress ./sums broken.txt --lang c "${OWN[@]}"
    assert_status 1
    assert_contains "CE  Compil"
    assert_contains "broken.txt:1"
}

@test "missing programs and bad options are refused with the remedy" {
    run judge stress ./sums right.c
    assert_status 2
    assert_contains "give --generator FILE"
    run judge stress ./sums right.c --generator generator.c
    assert_status 2
    assert_contains "give --reference FILE"
    run judge stress ./sums right.c --generator nowhere.c --reference right.c
    assert_status 2
    assert_contains "--generator: nowhere.c"
    for option in --seconds=0 --seconds=soon --seed=-1 --runs=0 --max-size=101; do
        run judge stress ./sums right.c "${OWN[@]}" "$option"
        assert_status 2
        assert_contains "${option%=*}"
    done
}

@test "shipped wrong answers end at a few bytes" {
    local wrong=$ROOT/solutions/boj-13549/wrong_answer/plus_before_minus.c
    run judge stress boj-13549 "$wrong" --seed 2 --runs 2000 --json
    assert_json .input "4 6"
    wrong=$ROOT/solutions/boj-6593/wrong_answer/stale_state.c
    run judge stress boj-6593 "$wrong" --seed 1 --runs 2000 --json
    assert_json '.found and (.input | length) <= 40' true
    wrong=$ROOT/solutions/z-blinds/wrong_answer/one_state_repeats.c
    run judge stress z-blinds "$wrong" --seed 1 --runs 2000 --json
    assert_json '.found and (.input | length) <= 40' true
}

@test "the problem's checker decides, and one that fails is named" {
    printf '%s\n' '#include <stdio.h>' 'int main(int argc, char **argv) { int want, got;' \
        'if (fscanf(fopen(argv[2], "r"), "%d", &want) != 1 || scanf("%d", &got) != 1) return 43;' \
        'return got >= want ? 42 : 43; }' >sums/checker.c
    solution over.c 'value++'
    run judge stress ./sums over.c "${ALL[@]}" --runs 20
    assert_status 0
    run judge stress ./sums wrong.c "${ALL[@]}" --seed 1 --json
    assert_json '[.verdict, .input]' '["WA","1\n990\n"]'
    echo 'int main(void) { return 9; }' >sums/checker.c
    run judge stress ./sums over.c "${ALL[@]}"
    assert_status 3
    assert_contains "checker"
}

@test "an interactive problem shows the exchange on the shrunk input" {
    printf '%s\n' '#include <stdio.h>' 'int main(int argc, char **argv) { int count, value, sum = 0;' \
        'FILE *in = fopen(argv[1], "r"); fscanf(in, "%d", &count); printf("%d\n", count);' \
        'while (fscanf(in, "%d", &value) == 1) { printf("%d\n", value); sum += value; }' \
        'fflush(stdout); return scanf("%d", &value) == 1 && value == sum ? 42 : 43; }' \
        >sums/interactor.c
    run judge stress ./sums wrong.c "${ALL[@]}" --seed 1 --save
    assert_status 1
    assert_contains $'Exchange\n  < 1\n  < 990\n  > 0\n'
    assert_equal "$(cat sums/02.in)" $'1\n990'
}
