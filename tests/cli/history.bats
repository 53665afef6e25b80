#!/usr/bin/env bats

load helpers
load sums

ids() {
    judge history --json "$@" | jq -r '[.[].id] | join(" ")'
}

stale() {
    judge show "$1" --json | jq .stale
}

@test "with no history yet, reading gives an empty result and creates nothing" {
    run judge history
    assert_status 0
    assert_contains "No submissions yet"
    assert_equal "$(judge history --json)" "[]"
    judge problems >/dev/null
    run judge show last
    assert_status 2
    [[ ! -e $DB ]]
}

@test "history is newest first, and its filters combine" {
    make_problem other
    record sum right.c --user student1
    record sum wrong.c --user student1
    record sum wrong.c --user student2
    record ./other wrong.c --user student1
    assert_equal "$(ids)" "4 3 2 1"
    assert_equal "$(ids --limit 2)" "4 3"
    assert_equal "$(ids --user student1 --verdict wa)" "4 2"
    assert_equal "$(ids --problem sum --user student1 --verdict WA)" "2"
    run judge history --json
    assert_json '.[0] | [has("tests"), has("compile_output")]' '[false,false]'
    run judge history --user student2
    [[ ${lines[1]} =~ ^\ *3\ .*\ student2\ +sum\ +c\ +WA\ +0\  ]]
    run judge history --verdict wrong
    assert_status 2
    assert_contains "AC, WA"
}

@test "--problem takes a name, an id or a path, even once the problem is gone" {
    make_problem round1/A
    make_problem round2/A
    echo 'id = named' >>"$SUM/problem.ini"
    record round1/A right.c
    record round2/A right.c
    record sum right.c
    assert_equal "$(ids --problem round1/A)" 1
    assert_equal "$(ids --problem sum) $(ids --problem named) $(ids --problem "$SUM")" "3 3 3"
    rm -r round2/A "$SUM"
    assert_equal "$(ids --problem round2/A/) $(ids --problem named)" "2 3"
    assert_equal "$(stale 2)" false
    run judge history --problem never
    assert_status 2
}

@test "a long history is limited to 20, and --limit 0 gives each row once" {
    record sum right.c
    sqlite3 "$DB" "
        WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
        INSERT INTO submissions SELECT i, 0, 'grade', 'u' || i, '', 'sum', '/', NULL, NULL, NULL FROM n;
        INSERT INTO judgements (submission, status, mode, worker, attempts, created_at, fingerprint,
                                max_score, message)
        SELECT id, 'missing', 'all', '', 0, 0, '', 100, '' FROM submissions WHERE id > 1"
    assert_equal "$(ids)" "$(seq -s ' ' 2500 -1 2481)"
    assert_equal "$(ids --limit 0)" "$(seq -s ' ' 2500 -1 1)"
    assert_equal "$(judge history --limit 1000 | wc -l)" 1001
    run judge history
    assert_contains "--limit 0"
    # A reader that leaves early is no news.
    { judge history --limit 0 | head -n 1; } >/dev/null 2>errors
    assert_equal "$(<errors)" ""
}

@test "show lists every test, and --source gives back the very bytes" {
    printf '// \xb0\xa1 \033[2J\r\n' >>wrong.c
    record sum wrong.c
    run judge show 1
    assert_status 0
    assert_contains "sample/01  AC"
    assert_contains "secret/02  SKIP"
    assert_contains $'Input\n  10 20'
    judge show last --source | cmp - wrong.c
    run on_terminal show 1 --source
    assert_contains '\x1b[2J'
    run judge show 1 --source --json
    assert_json '.files[0].name' wrong.c
    run judge show 2
    assert_status 2
    assert_contains "no submission 2"
}

@test "a verdict is stale exactly while a test, a limit or the language differs" {
    record sum right.c
    touch "$SUM"/data/*/*
    echo 'More words.' >>"$SUM/statement.md"
    assert_equal "$(stale 1)" false
    echo 4 >"$SUM/data/sample/01.ans"
    assert_equal "$(stale 1)" true
    run judge history
    assert_contains "AC (stale)"
    echo 3 >"$SUM/data/sample/01.ans"
    assert_equal "$(stale 1)" false
    sed -i 's/= 1s/= 2s/' "$SUM/problem.ini"
    record sum right.c
    assert_equal "$(stale 1) $(stale 2)" "true false"
    add_config '[language c]' 'time_factor = 3'
    assert_equal "$(stale 2)" true
}

@test "the CSV has a BOM, CRLF and no formula, and never replaces the history" {
    record sum right.c --user '=HYPERLINK("x"),학생'
    run judge history --csv out.csv
    assert_contains "Wrote 1 submission to out.csv"
    judge history --csv - | cmp - out.csv
    echo kept >appended.csv
    judge history --csv /dev/stdout >>appended.csv
    assert_equal "$(head -n 2 appended.csv)" "kept"$'\n'"$(head -n 1 out.csv)"
    output=$(<out.csv)
    assert_contains $'\xef\xbb\xbfid,submitted_at,user,problem,'
    assert_contains $'message\r\n1,'
    assert_contains ",\"'=HYPERLINK(\"\"x\"\"),학생\",sum,c,done,AC,100,100,"
    run judge history --csv "$DB"
    assert_status 2
    assert_equal "$(ids)" 1
    run judge history --csv /dev/full
    assert_status 3
}

@test "a damaged, foreign or newer database gets one message and is left alone" {
    record sum right.c --db newer.db
    sqlite3 newer.db 'PRAGMA user_version = 99'
    sqlite3 foreign.db 'CREATE TABLE notes (text)'
    seq 5000 >damaged.db
    local file command
    for file in newer.db foreign.db damaged.db; do
        cp "$file" before
        for command in 'history' 'show 1' 'problems' 'submit sum right.c'; do
            read -ra words <<<"$command"
            run judge --db "$file" "${words[@]}"
            assert_status 3
            assert_contains "$file"
            assert_equal "${#lines[@]}" 1
        done
        cmp before "$file"
    done
}

@test "the history and its folder are private" {
    umask 0
    record sum right.c
    assert_equal "$(stat -c %a "${DB%/*}" "$DB"* | sort -u | xargs)" "600 700"
}

@test "problems shows limits and the user's best verdict, and survives a broken problem" {
    make_problem "$SUM/../broken"
    echo 'time_limt = 1' >>"$SUM/../broken/problem.ini"
    record sum right.c
    record sum wrong.c
    record sum wrong.c --user student2 --all
    run judge problems
    assert_status 0
    [[ $output =~ sum\ +A\ \+\ B\ +1\ s\ +128\ MiB\ +3\ +AC ]]
    assert_contains "time_limt"
    run judge problems --json --user student2
    assert_json '.[] | select(.name == "sum") | [.limits.time_ms, .best.verdict, .best.score]' \
        '[1000,"WA",50]'
    assert_json '.[] | select(.name == "broken") | .error | test("time_limt")' true
}

@test "statement prints the text, the limits and the samples only" {
    printf '\xef\xbb\xbf# Sum\r\n\r\nAdd \033[2J them.' >"$SUM/statement.md"
    run judge statement sum
    assert_status 0
    assert_contains $'# Sum\n\nAdd \\x1b[2J them.\n\n## Limits\n\n- Time: 1 s\n- Memory: 128 MiB'
    assert_contains $'## Sample input 1\n\n1 2\n\n## Sample output 1\n\n3'
    refute_contains "10 20"
    rm "$SUM/statement.md"
    run judge statement sum --json
    assert_json '[.statement, .samples]' '[null,[{"name":"sample/01","input":"1 2\n","answer":"3\n"}]]'
}

@test "on a terminal the list fits its width, and a path keeps its end" {
    make_problem 첫째-contest-of-the-year/round1/A
    record 첫째-contest-of-the-year/round1/A right.c --user student1
    run on_terminal history
    assert_equal "$(sed 's/\x1b\[[0-9;]*m//g; s/\r//' <<<"$output" | LC_ALL=C.UTF-8 wc -L)" 80
    assert_contains '/round1/A'
    run judge history
    assert_contains "$PWD/첫째-contest-of-the-year/round1/A"
    assert_contains MEMORY
}
