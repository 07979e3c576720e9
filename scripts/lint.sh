#!/bin/sh
# Runs rustfmt and clippy on the workspace, and on the staff's answers and hidden tests, which cargo
# does not see. Each answer is laid over a copy of its exercise, and joins a mirror of the workspace,
# so that the libraries are checked once. An argument, such as labs/loop-order, chooses one exercise.
set -eu
cd "$(dirname "$0")/.."
work=target/lint
rm -rf "$work"
mkdir -p "$work/answers"
for folder in tools lectures live-coding book labs assignments; do
    ln -s "$PWD/$folder" "$work/"
done
cp Cargo.lock "$work/"
sed 's|^members = \[|&"answers/*", |' Cargo.toml >"$work/Cargo.toml"

for answer in */*/staff/solution */*/staff/also-right/* */*/staff/wrong/* */*/staff/levels/*; do
    [ -d "$answer" ] || continue
    exercise=${answer%%/staff/*}
    [ "${1:-$exercise}" = "$exercise" ] || continue
    if [ "${answer##*/}" = solution ] && [ -f "$exercise/staff/confirm.sh" ]; then
        shellcheck "$exercise/staff/confirm.sh"
    fi
    name=$(echo "$answer" | tr / -)
    copy=$work/answers/$name
    mkdir "$copy"
    cp -R "$exercise/src" "$copy/"
    # An exercise that only asks questions has no code to lay over it.
    [ ! -d "$answer/src" ] || cp -R "$answer/src" "$copy/"
    rm -rf "$copy/src/main.rs" "$copy/src/driver.rs" "$copy/src/driver"
    if [ "${answer##*/}" = solution ] && [ -d "$exercise/staff/tests" ]; then
        cp -R "$exercise/staff/tests" "$copy/"
    fi
    # The hidden tests use the exercise's own name for the library.
    library=$(sed -n 's/^name = //p' "$exercise/Cargo.toml" | tr - _)
    has_tests=$(grep -rqF '#[test]' "$copy/src" && echo true || echo false)
    {
        sed "s|^name = .*|name = \"$name\"|" "$exercise/Cargo.toml"
        printf '[lib]\nname = %s\ntest = %s\nbench = false\n' "$library" "$has_tests"
    } >"$copy/Cargo.toml"
done

export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}"
cd "$work"
packages=--workspace
[ $# = 0 ] || packages="--package=$(echo "$1" | tr / -)-staff-*"
cargo fmt --check --all
cargo clippy --quiet "$packages" --all-targets --all-features -- -D warnings
