#!/bin/sh
set -eu
cd "$(dirname "$0")"
cargo build --quiet --release
PATH="${CARGO_TARGET_DIR:-$PWD/../../target}/release:$PATH"

hyperfine --shell=none --warmup 1 --runs 5 \
    --command-name trying 'NEW_PACKAGE trying 100000000' \
    --command-name dividing 'NEW_PACKAGE dividing 100000000' \
    "$@"
