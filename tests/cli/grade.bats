#!/usr/bin/env bats
# judge grade and judge scores.
# shellcheck disable=SC2154

load helpers
load sums

# hand_in FILE PATH...: copies a file to each path under class/.
hand_in() {
    local path
    for path in "${@:2}"; do
        mkdir -p "class/$(dirname "$path")"
        cp "$1" "class/$path"
    done
}

# make_zip ZIP NAME=FILE...: a name that ends in @ is stored as a link, and one in / as a folder.
make_zip() {
    python3 - "$@" <<'PYTHON'
import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as archive:
    for name, path in (word.split("=") for word in sys.argv[2:]):
        entry = zipfile.ZipInfo(name.rstrip("@"))
        entry.external_attr = {"@": 0o120777, "/": 0o40755}.get(name[-1], 0o100644) << 16
        method = zipfile.ZIP_STORED if name[-1] in "@/" else zipfile.ZIP_DEFLATED
        archive.writestr(entry, open(path, "rb").read(), method)
PYTHON
}

grade() {
    run stdout_of judge grade sum "$@" --json
}

# assert_rows 'USER:OUTCOME ...'
assert_rows() {
    assert_json 'map("\(.user):\(.verdict // .status)") | join(" ")' "$1"
}

count() {
    sqlite3 "$DB" "SELECT count(*) FROM $1"
}

@test "everyone gets one row, whatever they handed in" {
    echo 'int main( {' >broken.c
    hand_in right.c ann.c dan/a.c dan/build/old.c eve/v1.c __MACOSX/x.c 홍길동.c
    hand_in wrong.c bob.c eve/v2.c
    hand_in broken.c cid.c fay.pdf README.md .DS_Store
    mkdir class/gus
    : >class/hal.c
    grade class
    assert_status 0
    assert_rows 'ann:AC bob:WA cid:CE dan:AC eve:ambiguous fay:missing gus:missing hal:missing 홍길동:AC'
    assert_json 'map(.score)' '[100,50,0,100,null,null,null,null,100]'
    assert_contains 'any of v1.c, v2.c could be the solution'
    assert_contains 'only fay.pdf'
    assert_contains 'hal.c: it is empty'
    run judge grade sum class
    assert_contains '9 students: 3 AC, 1 WA, 1 CE, 3 missing, 1 ambiguous'
    assert_contains 'lowest 0, median 100, mean 70.00, highest 100'
    assert_contains $'most often failed:\n  secret/01  1'
}

@test "a Moodle zip keeps namesakes apart, and those who sent no file" {
    make_zip own.zip project/main.c=right.c
    make_zip class.zip '김 민수_11_assignsubmission_file/a.c=right.c' \
        '김 민수_12_assignsubmission_file_/a.c=wrong.c' \
        '김 민수_12_assignsubmission_onlinetext/onlinetext.html=right.c' \
        'José Ñu_13_assignsubmission_file_my_work.zip=own.zip' \
        'Empty_14_assignsubmission_file/=/dev/null' 'Mac_15_assignsubmission_file/.DS_Store=right.c'
    grade class.zip
    assert_rows '11:AC 12:WA 13:AC 14:missing 15:missing'
    assert_json 'map(.name)' '["김 민수","김 민수","José Ñu","Empty","Mac"]'
    assert_equal "$(ls -A "$TMPDIR")" ''
}

@test "a Canvas download has its files put together under their own names" {
    echo '#define ADD(a, b) (a + b)' >add.h
    { echo '#include "add.h"' && sed 's/a + b/ADD(a, b)/' right.c; } >main.c
    hand_in main.c doejane_LATE_7_901_main-1.c
    hand_in add.h doejane_LATE_7_902_add-1.h leesam_9_text.html
    hand_in wrong.c doejane_8_903_hw_1_2_x.c
    grade class
    assert_rows '7:AC 8:WA 9:missing'
    assert_json 'map([.name, .file])' '[["doejane","main.c"],["doejane","hw_1_2_x.c"],["leesam",null]]'
}

@test "GitHub Classroom's clones go by login, and --file picks the exercise" {
    hand_in right.c hw-1-submissions/hw-1-{ann,an-lee}/ex1/sum.c
    hand_in wrong.c hw-1-submissions/hw-1-{ann,an-lee,bob}/ex2/other.c
    grade class --file 'ex1/*'
    assert_rows 'an-lee:AC ann:AC bob:missing'
    assert_contains "no source file matches 'ex1/*'"
}

@test "a bad archive or a link is refused by name, and costs only its owner" {
    mkdir class
    head -c 70M /dev/zero >zeros
    make_zip class/escape.zip ../out.c=right.c
    make_zip class/link.zip main.c@=right.c
    make_zip class/bomb.zip main.c=right.c big.txt=zeros
    make_zip inner.zip main.c=right.c
    make_zip middle.zip inner.zip=inner.zip
    make_zip class/nested.zip middle.zip=middle.zip
    head -c 40 inner.zip >class/cut.zip
    hand_in right.c ok.c peek/main.c
    ln -s "$SUM/data/secret/01.ans" class/peek/answer.h
    grade class
    assert_status 0
    assert_rows 'bomb:missing cut:missing escape:missing link:missing nested:missing ok:AC peek:missing'
    assert_contains 'bomb.zip: big.txt: it is larger than the limit of 64 MiB'
    assert_contains 'cut.zip: it is damaged'
    assert_contains 'escape.zip: ../out.c: this path leads outside'
    assert_contains 'link.zip: main.c: it is a link'
    assert_contains 'inner.zip: it is past the limit of 2 zips'
    assert_contains 'answer.h: it is a link'

    make_zip all.zip hw/ann/main.c@=right.c hw/bob/main.c=right.c
    grade all.zip
    assert_rows 'ann:missing bob:AC'
    assert_contains 'main.c: it is a link'
}

@test "bad input is refused before anything is recorded" {
    hand_in right.c ann.c
    mkdir empty
    echo ann >roster.csv
    make_zip escape.zip ann.c=right.c ../bob.c=right.c
    local words
    for words in nowhere right.c empty escape.zip 'class --csv no/such.csv' 'class --lang cobol' \
        'class --roster none.csv' 'class --feedback right.c' 'class --feedback class' \
        'class --csv - --json' 'class --roster roster.csv --csv roster.csv'; do
        # shellcheck disable=SC2086
        run judge grade sum $words
        assert_status 2
    done
    [[ ! -e $DB ]]
    assert_equal "$(<roster.csv)" ann
}

@test "the sheet has the fixed header, the roster's absentees, and no formula" {
    hand_in right.c ann.c '=1+1.c'
    printf 'Name;Login\r\n"Lee; Ann";ANN\r\n@Bob;bob\r\n' >class/list.txt
    run judge grade sum class --roster class/list.txt --csv class/grades.csv
    assert_status 0
    assert_contains 'not on the roster: =1+1'
    assert_equal "$(<class/grades.csv)" "$(printf '%s\r\n' \
        $'\xef\xbb\xbfuser,problem,verdict,score,max_score,name,status,message' \
        "'=1+1,sum,AC,100,100,,done," 'ann,sum,AC,100,100,"Lee; Ann",done,' \
        "bob,sum,,,100,'@Bob,missing,nothing was handed in")"
    judge scores sum --csv - | cmp - class/grades.csv
}

@test "a second run grades only what is new, changed or stale" {
    hand_in right.c ann.c
    hand_in wrong.c bob.c cid.pdf
    grade class
    grade class
    assert_rows 'ann:AC bob:WA cid:missing'
    assert_equal "$(count judgements)" 3
    hand_in right.c bob.c dan.c
    run judge grade sum class
    assert_contains 'Graded 2; 1 unchanged'
    echo 31 >"$SUM/data/secret/01.ans"
    run stdout_of judge scores sum --json
    assert_json 'map(.stale)' '[true,true,false,true]'
    grade class
    assert_rows 'ann:WA bob:WA cid:missing dan:WA'
    assert_equal "$(count submissions) $(count judgements)" '5 8'
}

@test "after an interruption the same command finishes the class" {
    program slow.c 'usleep(300000); printf("%d\n", a + b);'
    hand_in right.c a.c
    hand_in slow.c b.c c.c
    "$JUDGE" grade sum class --jobs 1 --csv grades.csv 2>said 3>&- &
    local pid=$!
    for _ in {1..400}; do
        [[ $(judge history --json) == *'"AC"'* ]] && break
        sleep 0.05
    done
    kill -TERM $pid
    wait $pid || true
    grep -q 'the same command grades the rest' said
    [[ ! -e grades.csv ]]
    grade class
    assert_rows 'a:AC b:AC c:AC'
    assert_equal "$(count submissions) $(count 'judgements WHERE score IS NOT NULL')" '3 3'
}

@test "a missing toolchain is a JE for its users alone, and is tried again" {
    echo 'print(sum(map(int, input().split())))' >sum.py
    hand_in sum.py ann.py
    hand_in right.c bob.c
    printf '[language python]\ntool = no-such-python\n' >broken.ini
    grade class --config broken.ini
    assert_status 3
    assert_rows 'ann:JE bob:AC'
    grade class
    assert_status 0
    assert_rows 'ann:AC bob:AC'
}

@test "scores picks the latest or the best, and an old download displaces neither" {
    hand_in right.c 'Ann Lee_1_assignsubmission_file/a.c'
    grade class
    record sum wrong.c --user 1 --all
    grade class
    run judge scores sum --json
    assert_json 'map([.user, .name, .score])' '[["1","Ann Lee",50]]'
    run judge scores sum --json --pick best
    assert_json 'map(.score)' '[100]'
    run judge scores sum --pick worst
    assert_status 2
}

@test "a late arrival takes the place of the roster's row, even under another ID" {
    printf 'ID number,First name,Last name\ns1,Ann,Lee\ns2,Bob,Ray\ns3,Cid,Orr\n' >roster.csv
    hand_in right.c 'Ann Lee_71_assignsubmission_file/a.c'
    grade class --roster roster.csv
    assert_rows '71:AC s2:missing s3:missing'
    hand_in right.c 'Bob Ray_72_assignsubmission_file/a.c'
    grade class --roster roster.csv
    assert_rows '71:AC 72:AC s3:missing'
    run judge scores sum --json
    assert_rows '71:AC 72:AC s3:missing'
}

@test "classmates' work is hidden even under a readable folder" {
    hand_in right.c ann.c
    echo "#include \"$PWD/class/ann.c\"" >class/bob.c
    add_config '[sandbox]' "read = /bin /lib /lib64 /usr /etc/ld.so.cache $PWD"
    grade class
    assert_rows 'ann:AC bob:CE'
}

@test "a terminal gets a progress bar" {
    hand_in right.c ann.c
    run on_terminal grade sum class
    assert_contains 'Grading [....'
}

@test "a problem with points is scored by its groups" {
    mkdir "$SUM"/data/secret/{a,b}
    mv "$SUM"/data/secret/01.* "$SUM/data/secret/a"
    mv "$SUM"/data/secret/02.* "$SUM/data/secret/b"
    printf '[group a]\npoints = 30\n[group b]\npoints = 20\n' >>"$SUM/problem.ini"
    hand_in wrong.c ann.c bob.pdf
    grade class --feedback out
    assert_json 'map([.score, .max_score])' '[[20,50],[null,50]]'
    grep -q 'secret/b: AC, 20/20' out/ann.txt
}

scores() {
    run stdout_of judge scores sum --json
}

@test "identity: a Moodle number that is someone's ID by chance gives them nothing" {
    printf 'id,name\n1,Mina Kim\n2,Jo Ray\n3,Al Kim\n' >roster.csv
    hand_in right.c 'Mina Kim_3_assignsubmission_file/a.c'
    grade class --roster roster.csv
    assert_rows '2:missing 3:AC 3 (2):missing'
    make_zip late.zip 'Jo Ray_8_assignsubmission_file/a.c=wrong.c'
    grade late.zip --roster roster.csv
    assert_json 'map(select(.name == "Al Kim") | .score)' '[null]'
}

@test "identity: names that only look like Canvas's are a student each" {
    hand_in right.c cs_101_2301_ann.c cs_101_2302_bob.c
    grade class
    make_zip late.zip cs_101_2303_cid.c=wrong.c
    grade late.zip
    scores
    assert_rows 'cs_101_2301_ann:AC cs_101_2302_bob:AC cs_101_2303_cid:WA'
}

@test "identity: a lone folder is a student with one program, and a class with more" {
    make_zip late.zip ann/hw1.c=right.c
    grade late.zip
    assert_rows ann:AC
    make_zip wrapped.zip hw1/{ann,bob}/a.c=right.c hw1.pdf=right.c
    grade wrapped.zip
    assert_rows 'ann:AC bob:AC'
    make_zip flat.zip hw1/{ann,bob,solution}.c=right.c
    grade flat.zip
    assert_rows 'ann:AC bob:AC solution:AC'
    make_zip sections.zip A/ann.c=right.c B/bob.c=right.c B/cid.c=wrong.c
    run judge grade sum sections.zip
    assert_contains 'B: it has several programs, and looks like a wrapped class'
}

@test "identity: an old download does not displace a later one" {
    make_zip first.zip ann_1_91_a.c=wrong.c bob_2_92_a.pdf=wrong.c
    make_zip late.zip ann_LATE_1_95_a-1.c=right.c bob_LATE_2_96_a.c=right.c
    grade first.zip
    grade late.zip
    grade first.zip
    assert_contains 'counts a later submission'
    scores
    assert_rows '1:AC 2:AC'
}

@test "identity: --file falls back to an only program, and says so" {
    hand_in right.c ann/a.c bob/a.c bob/b.c
    grade class --file 'hw1.*'
    assert_rows 'ann:AC bob:missing'
    assert_contains 'graded the only program, a.c'
}

@test "identity: a user depends on neither classmates nor the roster" {
    hand_in right.c hw1-kim-{a,b}/a.c
    mkdir class/hw1-kim-{a,b}/.git
    printf 'id\nkim-a\nkim-b\nlee\n' >roster.csv
    grade class
    grade class --roster roster.csv
    hand_in right.c hw1-lee/a.c
    grade class --roster roster.csv
    make_zip clones.zip hw1-submissions/hw1-{lee,orr}/a.c=right.c
    grade clones.zip
    make_zip late.zip hw1-orr/a.c=wrong.c
    grade late.zip
    scores
    assert_rows 'hw1-kim-a:AC hw1-kim-b:AC hw1-lee:AC orr:WA'
}

@test "identity: a namesake in another section leaves an absence standing" {
    printf 'id,name\n101,Mina Kim\n102,Al Lee\n' >a.csv
    printf 'id,name\n205,Al Lee\n' >b.csv
    hand_in right.c a/101.c b/205.c
    grade class/a --roster a.csv
    grade class/b --roster b.csv
    scores
    assert_rows '101:AC 102:missing 205:AC'
}

@test "identity: skipped files and garbled names are pointed out" {
    hand_in right.c ann.c ann.o bob.class cid.xlsx $'\xb1\xe8.c'
    run judge grade sum class
    assert_contains ': bob.class, cid.xlsx: skipped'
    assert_contains '\xb1\xe8.c: the name is not in UTF-8'
}
