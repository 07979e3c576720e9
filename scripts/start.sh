#!/bin/sh
# A newcomer's first command. A tool that cannot be had is reported, and is no reason to stop.
set -eu
cd "$(dirname "$0")/.."
. scripts/packages.sh
. scripts/first-lab.sh

heading() {
    printf '\n== %s\n\n' "$1"
}

install_rust

heading "Measuring tools"
if [ "$(uname -s)" = Linux ]; then
    install_programs valgrind hyperfine perf || true
else
    install_programs hyperfine || true
fi
build_hyperfine || true
echo "Building the course's tool; the first time, this takes a few minutes ..."
cargo build --profile tool --package course
cargo course doctor

lab=$(first_lab)
heading "Grading the first lab, $lab"
status=0
cargo course check "$lab" || status=$?
case $status in
    0 | 1) ;;
    3) echo "Some checks need a tool that this machine lacks. You can still do the lab and run its tests." ;;
    *) exit "$status" ;;
esac

# A handout comes with its book built.
book=book/html/index.html
if [ ! -f "$book" ]; then
    heading "The book"
    cargo course book
    book=target/book/index.html
fi

heading "What to do next"
cat <<NEXT
That lab's starter is right but slow, so it does not earn full marks as it stands.

1. Open the book in a browser, and read "Getting started":
     $PWD/$book
2. Run \`cargo course\`. Now and later, it shows your progress and your next step.
NEXT
