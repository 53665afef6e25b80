#!/usr/bin/env bats
# Finding and loading problems, `new` and `tests`.

load helpers

# pair STEM INPUT ANSWER
pair() {
    mkdir -p "$(dirname "$1")"
    echo "$2" >"$1.in"
    echo "$3" >"$1.ans"
}

names() {
    judge tests "$1" --json | jq -r 'map(.name) | join(",")'
}

# refused TEXT ARGUMENT...
refused() {
    run judge "${@:2}"
    assert_status 2
    assert_contains "$1"
}

write_sum() {
    mkdir -p "$(dirname "$1")"
    echo 'print(sum(map(int, input().split())))' >"$1"
}

@test "tests come samples first, in natural order, with groups" {
    make_problem p
    pair p/data/secret/big/10 '1 1' 2
    pair p/data/secret/big/9 '1 3' 4
    assert_equal "$(names ./p)" sample/01,secret/01,secret/02,secret/big/9,secret/big/10
    run judge tests ./p --json
    assert_json '.[1] | [.sample, .input_bytes, .answer_bytes]' '[false,6,3]'
    run judge tests ./p
    assert_contains secret/big/10
}

@test "a bare folder is graded, however its files were named and saved" {
    mkdir 'my tests'
    printf '\xef\xbb\xbf1 2\r\n' >'my tests/Case 10.IN'
    printf '3' >'my tests/case 10.Out'
    pair 'my tests/Case 2' '2 2' 4
    pair 'my tests/Sample1' '0 0' 0
    cp "$JUDGE" 'my tests/a.out'
    write_sum sum.py
    cd 'my tests'
    run judge submit . ../sum.py --json
    assert_status 0
    assert_json '[.tests[].name]' '["Sample1","Case 2","Case 10"]'
    assert_json .problem "$PWD"
}

@test "a test that cannot be paired, or would never run, is named" {
    make_problem p
    write_sum sum.py
    echo 1 >p/data/secret/01.out
    refused '01.ans and 01.out' submit ./p sum.py
    mv p/data/secret/01.out p/data/secret/07.out
    refused '07.out: this answer has no input' submit ./p sum.py
    mv p/data/secret/07.out p/data/secret/07.in
    refused '07.in: this test has no answer' submit ./p sum.py
    mv p/data/secret/07.in p/data/07.in
    refused '07.in: this test would never run' submit ./p sum.py
}

@test "a UTF-16 test is refused with the cause" {
    make_problem p
    write_sum sum.py
    printf '\xff\xfe3\0\n\0' >p/data/sample/01.ans
    refused '01.ans: it is UTF-16' submit ./p sum.py
}

@test "links work inside a problem and are refused if they leave it" {
    make_problem p
    pair outside/1 '1 1' 2
    ln -s ../sample p/data/secret/again
    assert_equal "$(names ./p)" sample/01,secret/01,secret/02,secret/again/01
    for link in data/secret/more:outside data/secret/9.in:outside/1.in statement.md:outside/1.in \
        validator.py:outside/1.in submissions:outside problem.ini:outside/1.in; do
        cp -a p q
        ln -sf "$PWD/${link#*:}" "q/${link%:*}"
        refused "${link%:*}: it leads outside" tests ./q
        rm -r q
    done
    ln -s .. p/data/secret/loop
    refused 'nested folders' tests ./p
}

@test "a bad setting is reported with its file, line and key" {
    make_problem p
    write_sum sum.py
    while IFS='|' read -r lines message; do
        printf '[problem]\n%b\n' "$lines" >p/problem.ini
        refused "$message" tests ./p
    done <<'END'
time_limt = 1s|did you mean 'time_limit'
time_limit = soon|problem.ini:2: time_limit
reference = ../sum.py|leads outside
validator = absent.py|there is no file 'absent.py'
generator = statement.md|not source in any language
input_file = ../x|not a plain file name
input_file = x\noutput_file = x|problem.ini:3: output_file
[limits]\ntime_limit = 1s|unknown section [limits]
END
}

@test "a problem is its id, else its name, else its path" {
    write_sum sum.py
    make_problem set/A
    run judge --problems set submit ./set/A/../A/ sum.py --json
    assert_json .problem A
    run judge submit set/A sum.py --json
    assert_json .problem "$PWD/set/A"
    echo 'id = round-1-a' >>set/A/problem.ini
    run judge submit set/A sum.py --json
    assert_json .problem round-1-a
}

@test "an unknown problem gets the nearest name, or the way to write its path" {
    refused "did you mean 'boj-13549'" tests boj-13594
    make_problem here
    refused 'write ./here' tests here
}

@test "new makes a problem with its limits, and never overwrites" {
    run judge new fresh --time 1500ms --memory 64MiB --json
    assert_json '[.problem, .limits.time_ms, .limits.memory_kib]' '["fresh",1500,65536]'
    assert_json .path "$XDG_DATA_HOME/judge/problems/fresh"
    write_sum sum.py
    refused 'has no tests' submit fresh sum.py
    refused 'already exists' new fresh
    refused 'already exists' new boj-13549
    refused 'not empty' new .
    run judge new './round 1/A'
    assert_contains "judge add-test './round 1/A'"
    [[ -f 'round 1/A/problem.ini' ]]
}

@test "new refuses a bad name or limit, and makes nothing" {
    refused 'cannot name a problem' new ..
    refused '--time' new x --time 0
    refused '--memory' new x --memory lots
    [[ ! -e $XDG_DATA_HOME ]]
}

@test "--remove takes a full name or a clear end of one" {
    make_problem p
    refused 'could be sample/01 or secret/01' tests ./p --remove 01
    refused "no test '../problem'" tests ./p --remove ../problem
    judge tests ./p --remove 02
    run judge tests ./p --remove secret/01 --json
    assert_json '[.test_count, .changes[0].action]' '[1,"removed"]'
    assert_equal "$(ls -A p/data/secret)" ''
}

@test "a file that another test links to is not changed under it" {
    make_problem p
    echo 2 1 >p/data/secret/03.in
    ln -s ../sample/01.ans p/data/secret/03.ans
    cp -a p before
    refused '03.ans: it links to a file that would change' tests ./p --remove sample/01
    refused '03.ans: it links' add-test ./p <(echo 4 4) --answer <(echo 8) --sample --name 01 --replace
    diff -r before p
}

@test "--refresh-answers mends wrong and missing answers, all or none" {
    make_problem set/problems/p
    cd set/problems
    refused 'no reference solution' tests ./p --refresh-answers
    write_sum ../solutions/p/accepted/reference.py
    echo 'print(0)' >../solutions/p/accepted/another.py
    echo 99 >p/data/sample/01.ans
    rm p/data/secret/01.ans
    echo crash >p/data/secret/03.in
    cp -a p before
    run judge tests ./p --refresh-answers
    assert_status 3
    assert_contains secret/03
    diff -r before p
    rm p/data/secret/03.in
    run judge tests ./p --refresh-answers --json
    assert_json '[.changes[].name]' '["sample/01","secret/01"]'
    assert_equal "$(cat p/data/sample/01.ans p/data/secret/01.ans)" $'3\n30'
}
