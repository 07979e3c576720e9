#!/bin/sh
# What a student can do with nothing but Rust. CI runs it on macOS and Windows, and `make test` in a
# handout, whose folder is then the argument. It puts back the one file that it edits.
set -eu
cd "$(dirname "$0")/.."
answers=$PWD/labs
cd "${1:-.}"
cargo build --locked --quiet --profile tool --package course
course=target/tool/course

if command -v valgrind >/dev/null; then
    rest=$PWD/target/without-valgrind
    rm -rf "$rest" && mkdir "$rest"
    # Of two programs with one name, ln keeps the first.
    echo "$PATH" | tr : '\n' | while read -r dir; do ln -s "$dir"/* "$rest" 2>/dev/null || true; done
    rm "$rest"/valgrind*
    PATH=$rest
fi

# expect CODES TEXT ARGUMENTS...: the tool must exit with one of CODES, and print TEXT.
expect() {
    codes=$1 text=$2 status=0
    shift 2
    printed=$("$course" "$@" 2>&1) || status=$?
    case $codes in
        *"$status"*) case $printed in *"$text"*) echo "ok: course $*" && return ;; esac ;;
    esac
    printf '%s\nerror: course %s exited with %s\n' "$printed" "$*" "$status" >&2
    exit 1
}

solved() {
    expect "$1" "$2" check "$3" --json --from "$answers/$3/staff/solution"
}

expect 0 'dev container' doctor
expect 0 Next:
solved 0 '"passed"' rust-warmup
solved 3 '"estimate"' loop-order
# The verdict depends on the machine; that the clock was asked does not.
solved 013 'Full marks need' dependency-chain

lab=labs/loop-order
cmp -s "$lab/src/lib.rs" "$lab/baseline/src/lib.rs" || { echo "error: $lab is not the starter" >&2; exit 1; }
trap 'cp "$lab/baseline/src/lib.rs" "$lab/src/lib.rs"' EXIT
cp "$answers/loop-order/staff/solution/src/lib.rs" "$lab/src/lib.rs"
expect 0 'Hint 1' hint loop-order
expect 0 loop-order.html explain loop-order
expect 0 loop-order.zip submit loop-order
expect 0 'Your work is kept' reset loop-order
cmp "$lab/src/lib.rs" "$lab/baseline/src/lib.rs"
