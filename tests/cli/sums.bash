# For tests of the front end: the problem `sum` in the user's folder, and programs for it.

common_sums() {
    common_setup
    SUM=$XDG_DATA_HOME/judge/problems/sum
    DB=$XDG_DATA_HOME/judge/history.db
    export SUM DB
    make_problem "$SUM"
    program right.c 'printf("%d\n", a + b);'
    program wrong.c 'printf("%d\n", a == 10 ? 31 : a + b);'
}

setup() {
    common_sums
}

# program FILE STATEMENTS: a C program that has read a and b.
program() {
    printf '%s\n' '#include <stdio.h>' '#include <unistd.h>' 'int main(void) { int a, b;' \
        'if (scanf("%d %d", &a, &b) != 2) return 9;' "$2" '}' >"./$1"
}

# record ARGUMENT...: submits, whatever the verdict.
record() {
    judge submit "$@" >/dev/null || (($? == 1))
}

# stdout_of COMMAND...
stdout_of() {
    "$@" 2>/dev/null
}
