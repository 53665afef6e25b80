#!/usr/bin/env bats
# Sources and tests as people really write and save them.
# shellcheck disable=SC2154

load helpers
load ../fixtures/grading

C_SUM='#include <stdio.h>
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); }'
PYTHON_SUM='print(sum(map(int, input().split())))'
JAVA_BODY='public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(in.nextInt() + in.nextInt());
}'
BOM=$'\xef\xbb\xbf'
# Hangul in CP949, and a Big5 character whose second byte is a backslash.
CP949=$'\xc7\xd1\xb1\xdb'
BIG5=$'\xb3\x5c'

setup() {
    common_setup
    sum_problem 'time_limit = 5s'
}

# as_on_windows TEXT: with a BOM, CRLF and no final newline.
as_on_windows() {
    printf '%s' "$BOM${1//$'\n'/$'\r\n'}"
}

@test "Java with a package line and a public class of any name, in a file of any name" {
    submit_text 'my answer.java' <<END
// public class Decoy
package contest.round1;
class Helper {}
public class Adder { $JAVA_BODY }
END
    assert_verdict AC
}

@test "Java whose main class is neither public nor first" {
    submit_text 1000.java <<<"class Helper {} class Solver { $JAVA_BODY }"
    assert_verdict AC
}

@test "a Java string in Chinese, with the judge in the C locale" {
    problem 'time_limit = 5s'
    add_case greeting 世界 '你好世界 2'
    LC_ALL=C submit_text Main.java <<'END'
public class Main {
    public static void main(String[] args) {
        String name = new java.util.Scanner(System.in).next();
        System.out.println("你好" + name + " " + name.length());
    }
}
END
    assert_verdict AC
}

@test "a source with a BOM, CRLF and no final newline" {
    as_on_windows "$C_SUM" >a.c
    as_on_windows "# sum"$'\n'"$PYTHON_SUM" >a.py
    as_on_windows "public class Main { $JAVA_BODY }" >a.java
    for source in a.c a.py a.java; do
        submit "$source"
        assert_verdict AC
    done
}

@test "comments in CP949 or Big5" {
    submit_text a.c <<<"/* $CP949 $BIG5 */ // $CP949"$'\n'"$C_SUM"
    assert_verdict AC
    submit_text a.py <<<"# $CP949 $BIG5"$'\n'"$PYTHON_SUM"
    assert_verdict AC
    submit_text a.java <<<"// $CP949 $BIG5"$'\n'"public class Main { $JAVA_BODY }"
    assert_verdict AC
}

@test "Python that declares its encoding is read in it" {
    submit_text a.py <<<$'#!/usr/bin/python3\r\n# -*- coding: cp949 -*-\r\n'"print(len('$CP949') + 1)"
    assert_verdict AC
    submit_text a.py <<<$'# coding: UTF-8\n'"# $CP949"$'\n'"$PYTHON_SUM"
    assert_verdict AC
}

@test "a Big5 comment that would swallow the next line is AC, or a CE that names the cause" {
    submit_text a.c <<<"// $BIG5"$'\n'"int main(void) { return puts(\"3\") < 0; }"
    [[ $(jq -r .verdict <<<"$output") == AC ]] || assert_says 'UTF-8|encoding'
}

@test "JavaScript that reads /dev/stdin" {
    submit_text a.js <<'END'
const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);
console.log(a + b);
END
    assert_verdict AC
}

@test "Python's open(0) and exit()" {
    submit_text a.py <<<$'print(sum(map(int, open(0).read().split())))\nexit()\nprint(0)'
    assert_verdict AC
}

@test "a Python syntax error is CE, under the author's file name" {
    submit_text mine.py <<<'print(1 +'
    assert_verdict CE
    assert_says 'SyntaxError'
    assert_says 'mine[.]py'
}

@test "a faulty line that speaks of a full disk is an ordinary CE" {
    submit_text a.c <<<'char *errors[] = {"Disk quota exceeded", "File too large" oops};'
    assert_verdict CE
    assert_json .message 'it does not compile'
}

@test "a Python file named like a standard module" {
    submit_text heapq.py <<<$'import heapq\nprint(sum(heapq.nlargest(2, map(int, input().split()))))'
    assert_verdict AC
}

@test "bits/stdc++.h and ONLINE_JUDGE" {
    submit_text a.cpp <<'END'
#include <bits/stdc++.h>
int main() {
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
#endif
    int a, b;
    std::cin >> a >> b;
    std::cout << a + b << std::endl;
}
END
    assert_verdict AC
}

@test "gets and the maths library in C" {
    submit_text a.c <<'END'
#include <math.h>
#include <stdio.h>
int main(void) {
    char line[99];
    double a, b;
    gets(line);
    sscanf(line, "%lf %lf", &a, &b);
    printf("%.0f\n", cbrt(pow(a + b, a + b)));
}
END
    assert_verdict AC
}

@test "a leftover freopen is named as the cause" {
    submit_text a.c <<'END'
#include <stdio.h>
int main(void) {
    int a = 0, b = 0;
    freopen("input.txt", "r", stdin);
    scanf("%d %d", &a, &b);
    printf("%d\n", a + b);
}
END
    assert_status 1
    assert_says freopen
}

@test "a leftover system(\"pause\") is named as the cause" {
    submit_text a.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int main(void) { puts("3"); system("pause"); }
END
    assert_verdict RF
    assert_says 'system[(]|pause'
}

@test "upper case, spaces, Hangul or a leading dash in the file's name" {
    for name in Solution.CPP 'my  solution (1).c' '풀이.c' '-o.c' '@list.c'; do
        submit_text "$name" <<<"$C_SUM // $name"
        assert_verdict AC
    done
    submit -- -o.c
    assert_verdict AC
}

@test "a test saved with CRLF, a BOM or no final newline is as good as a clean one" {
    problem
    add_case clean $'ab\ncd' $'6\n97'
    add_case crlf $'ab\r\ncd\r' $'6\r\n97\r'
    add_case bom "${BOM}ab"$'\ncd' "${BOM}6"$'\n97'
    as_on_windows $'ab\ncd' >p/data/secret/all.in
    as_on_windows $'6\n97' >p/data/secret/all.ans
    submit_text count.c <<'END'
#include <stdio.h>
int main(void) { char in[99]; int n = fread(in, 1, 99, stdin); printf("%d\n%d\n", n, in[0]); }
END
    assert_verdicts AC AC AC AC
}

@test "a source in UTF-16 is refused, naming the cause" {
    iconv -t UTF-16 <<<"$C_SUM" >a.c
    submit a.c
    assert_refused 2 UTF-16
}

@test "an input or an answer in UTF-16 is refused, naming the cause and the file" {
    for file in sum.in sum.ans; do
        sum_problem
        iconv -t UTF-16 "p/data/secret/$file" >wide
        mv wide "p/data/secret/$file"
        submit_text a.c <<<"$C_SUM"
        ((status >= 2))
        assert_refused "$status" UTF-16
        assert_refused "$status" "$file"
    done
}
