#!/usr/bin/env bats

load helpers

setup() {
    common_setup
    make_problem p
    echo 'print(sum(map(int, input().split())))' >sum.py
}

# A reference solution, a validator that takes numbers up to 100, and a generator.
add_programs() {
    mkdir -p p/submissions/accepted
    cp sum.py p/submissions/accepted/
    echo 'if max(map(int, input().split())) > 100: exit("too large")' >p/validator.py
    echo 'import sys; print(*sys.argv[1:])' >p/generator.py
}

# pair STEM A B
pair() {
    mkdir -p "$(dirname "$1")"
    echo "$2 $3" >"$1.in"
    echo $(($2 + $3)) >"$1.out"
}

names() {
    judge tests "$1" --json | jq -r 'map(.name) | join(",")'
}

# refused TEXT ARGUMENT...: add-test exits with 2, says TEXT and leaves the problem as it was.
refused() {
    rm -rf before
    cp -a p before
    run judge add-test ./p "${@:2}"
    assert_status 2
    assert_contains "$1"
    diff -r before p
}

# typing TEXT... -- ARGUMENT...: runs the judge, typing each TEXT and Ctrl-D.
typing() {
    python3 "$FIXTURES/paste.py" "$JUDGE" "$@"
}

@test "a file is cleaned, takes the answer beside it, and counts in the next submit" {
    judge submit ./p sum.py
    printf '\xef\xbb\xbf7 8\r\n' >'My Case.txt'
    printf '16' >'My Case.OUT'
    judge add-test ./p 'My Case.txt'
    cmp 'p/data/secret/My Case.in' <(echo 7 8)
    cmp 'p/data/secret/My Case.ans' <(echo 16)
    run judge submit ./p sum.py --json
    assert_json '.tests[-1] | [.name, .verdict]' '["secret/My Case","WA"]'
}

@test "standard input takes the next number, and the reference makes its answer" {
    add_programs
    run judge add-test ./p - --json <<<'40 2'
    assert_json '.changes[0] | [.action, .name, .from_reference]' '["added","secret/03",true]'
    assert_equal "$(cat p/data/secret/03.ans)" 42
    judge add-test ./p - --sample <<<'40 3'
    judge add-test ./p - --group big/odd <<<'40 5'
    judge add-test ./p --generate 7 9
    assert_equal "$(cat p/data/secret/generated-7-9.ans)" 16
    assert_equal "$(names ./p)" \
        sample/01,sample/02,secret/01,secret/02,secret/03,secret/big/odd/01,secret/generated-7-9
}

@test "the validator's complaint refuses the whole batch, even with --force" {
    add_programs
    pair new/a 3 4
    pair new/b 3 400
    refused 'new/b.in: the validator rejects this input' new --force
    assert_contains 'too large'
}

@test "an answer that the reference contradicts is refused, showing both, unless forced" {
    add_programs
    echo 20 22 >x.in
    echo 41 >x.txt
    refused $'given answer:\n41\nreference\'s answer:\n42' x.in --answer x.txt
    judge add-test ./p x.in --answer - --force <x.txt
    assert_equal "$(cat p/data/secret/x.ans)" 41
}

@test "duplicates are spotted by their cleaned contents" {
    printf '10 20\r' >again.in
    echo ' 30' >again.ans
    refused 'duplicate of secret/01' again.in
    pair a 5 6
    pair b 5 6
    echo 12 >b.out
    refused 'b.in: it duplicates the input of a.in, with another answer' a.in b.in
    echo 11 >b.out
    run judge add-test ./p a.in a.out again.in b.in --json
    assert_json '[.changes[] | .action + " " + .name]' \
        '["added secret/a","skipped secret/01","skipped secret/a"]'
}

@test "nothing is overwritten without --replace" {
    pair 01 5 6
    pair other/01 6 7
    refused 'secret/01 already exists' 01.in
    refused 'would both be secret/g/01' 01.in other/01.in --group g
    mv p/data/secret/01.ans p/data/secret/01.out
    judge add-test ./p 01.in --replace
    assert_equal "$(cat p/data/secret/01.*)" $'5 6\n11'
    judge add-test ./p 01.in --answer <(echo 12) --replace
    assert_equal "$(cat p/data/secret/01.*)" $'5 6\n12'
    refused 'duplicate of secret/01' 01.in --name 02 --replace
}

@test "a zip keeps its samples and groups, and loses its wrapper and clutter" {
    pair pack/data/sample/s 2 2
    pair pack/data/secret/g/t 2 3
    pair plain/1 2 4
    pair plain/hard/1 2 5
    pair __MACOSX/plain/._1 0 0
    zip -qr pack.zip pack
    zip -qr Plain.ZIP plain __MACOSX
    judge add-test ./p pack.zip Plain.ZIP
    assert_equal "$(names ./p)" \
        sample/01,sample/s,secret/01,secret/1,secret/02,secret/g/t,secret/hard/1
}

@test "a bad zip is refused by the name of its entry" {
    pair z/1 2 2
    (cd z && zip -q ../escape.zip 1.in 1.out ../sum.py)
    refused 'escape.zip: ../sum.py: this path leads outside' escape.zip
    zip -qr -P secret locked.zip z
    refused 'encrypted' locked.zip
    zip -q orphan.zip z/1.out
    refused 'orphan.zip/z/1.out: this answer has no input' orphan.zip
    head -c 100 orphan.zip >cut.zip
    refused 'cut.zip: it is damaged' cut.zip
    ln -s 1.in z/2.in
    zip -qry link.zip z
    refused 'z/2.in: it is a link' link.zip
}

@test "a bare folder gets its tests beside the others" {
    pair bare/1 1 1
    pair x 2 2
    judge add-test ./bare - --answer <(echo 6) <<<'3 3'
    judge add-test ./bare x.in --sample
    assert_equal "$(names ./bare)" sample-x,1,02
}

@test "bad input gets one message and changes nothing" {
    pair x 2 2
    pair y 2 3
    echo 9 9 >alone.in
    printf '\xff\xfe1\0' >wide.in
    mkdir empty
    refused 'alone.in: it has no answer' x.in alone.in
    refused 'absent.in: cannot open it' x.in absent.in
    refused 'UTF-16' wide.in
    refused 'it is empty' - --answer x.out </dev/null
    refused 'it has no tests' empty
    refused 'this is an answer' x.in y.out
    refused 'needs an INPUT' </dev/null
    refused 'only once' - --answer -
    refused '--name is for one test' x.in y.in --name n
    refused 'cannot name a test' x.in --name ../../x
    refused 'cannot name a test' x.in --name $'a\e[2J'
    refused 'cannot name a group' x.in --group ../..
    refused 'no generator' --generate 1 1
    refused 'SIZE is from 1 to 100' --generate 1 101
}

@test "a test past the size limit is refused, from a file, a pipe or a zip" {
    add_config '[judge]' 'test_limit = 64KiB'
    pair big 1 1
    seq 100000 >big.in
    zip -q big.zip big.in big.out
    refused 'limit of 64 KiB' big.in
    refused 'limit of 64 KiB' <(yes) --answer big.out
    refused 'limit of 64 KiB' big.zip
}

@test "a failed write adds nothing" {
    pair new/a 2 2
    pair new/b 2 3
    mkdir p/data/secret/b.in
    refused 'a folder has this name' new
    seq 100000 >new/b.in
    run bash -c 'ulimit -f 16; "$JUDGE" add-test ./p new --group g'
    assert_status 3
    diff -r before p
}

@test "Ctrl-C while reading leaves nothing behind" {
    pair x 2 2
    cp -a p before
    run typing $'\x03' -- add-test ./p x.in -
    assert_status 130
    diff -r before p
}

@test "concurrent additions all land, each under its own number" {
    for i in {1..12}; do
        judge add-test ./p - --answer <(echo "$i") <<<"0 $i" &
    done
    wait
    run judge submit ./p sum.py --json
    assert_json '[.verdict, (.tests | length), .tests[-1].name]' '["AC",15,"secret/14"]'
}

@test "an installed problem is copied with its solutions, only when the change succeeds" {
    mkdir -p usr/{bin,libexec/judge,share/judge/{problems,solutions/sum/accepted}}
    cp "$JUDGE" usr/bin/judge
    cp "$(dirname "$JUDGE")/judge-launcher" usr/libexec/judge/
    cp "$ROOT/config.ini" usr/share/judge/
    cp -r p usr/share/judge/problems/sum
    cp sum.py usr/share/judge/solutions/sum/accepted/reference.py
    local mine=$XDG_DATA_HOME/judge/problems
    run usr/bin/judge add-test sum - <<<'1 2'
    assert_status 2
    assert_equal "$(ls -A "$mine")" ''
    for i in 1 2 3; do
        usr/bin/judge add-test sum - <<<"7 $i" &
    done
    wait
    diff -r p usr/share/judge/problems/sum
    cmp sum.py "$mine/sum/submissions/accepted/reference.py"
    assert_equal "$(ls -A "$mine")" sum
    run usr/bin/judge submit sum sum.py --json
    assert_json '[.problem, .verdict, (.tests | length)]' '["sum","AC",6]'
}

@test "new, two pasted samples and submit are all it takes" {
    judge new fresh
    run typing $'1 2\n' $'3\n' $'4 5\n' $'9\n' '' -- add-test fresh --sample
    assert_status 0
    assert_contains 'fresh has 2 tests'
    run judge submit fresh sum.py --json
    assert_json '[.verdict, .tests[].name]' '["AC","sample/01","sample/02"]'
}

@test "the prompt goes on after a refused test, and can leave the answer to the reference" {
    add_programs
    run typing $'1 200\n' '' $'6\t6\n\n' '' '' -- add-test ./p
    assert_status 0
    assert_contains 'too large'
    cmp p/data/secret/03.in <(printf '6\t6\n\n')
    assert_equal "$(cat p/data/secret/03.ans)" 12
}

@test "a pasted line that the terminal cut is refused" {
    run typing "$(printf '%05000d' 1)"$'\n' -- add-test ./p
    assert_status 2
    assert_contains 'a terminal cuts pasted lines'
}
