#!/bin/sh
# Times the first lab's result from a clean clone, and requires that it compiled neither the book's
# tools, nor a lecture, nor a library that only lectures use.
set -eu
cd "$(dirname "$0")/.."
. scripts/first-lab.sh
lab=$(first_lab)
clone=$(mktemp -d)
trap 'rm -rf "$clone"' EXIT
git clone --quiet . "$clone"
cd "$clone"
unset CARGO_TARGET_DIR

start=$(date +%s)
cargo course check "$lab" >report || [ $? = 1 ]
grep -q "^$lab: " report
seconds=$(($(date +%s) - start))

find target \( -name '*.rlib' -o -name '*.so' \) | sed 's|.*/lib||; s|[-.].*||' | sort -u >compiled
cargo tree --prefix none --edges normal --package 'lecture-*' --depth 1 | cut -d' ' -f1 | tr - _ | sort -u >lectures.txt
cargo tree --prefix none --edges normal,build --package course --package "lab-$lab" | cut -d' ' -f1 | tr - _ | sort -u >needed
unwanted=$({ comm -23 lectures.txt needed | comm -12 - compiled; grep -E '^(mdbook|press|lecture_)' compiled; } | xargs)
echo "From a clean clone, $lab took $seconds s and compiled $(wc -l <compiled) libraries."

# What the autograde workflow does on a push, once it has the tool from its cache.
cp -R "labs/$lab/staff/solution/src" "labs/$lab/"
start=$(date +%s)
target/tool/course autograde >report
echo "With the tool built, a push of $lab took $(($(date +%s) - start)) s; the cache holds $(du -cm target/tool/course target/course | tail -1 | cut -f1) MB."
[ -z "$unwanted" ] || { echo "error: it compiled $unwanted" >&2; exit 1; }
