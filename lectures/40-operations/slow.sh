#!/bin/sh
# A canary that takes 4 ms longer. Either verdict is a result, since it depends on the clock.
set -eu
cd "$(dirname "$0")"
cargo build --quiet --release
PATH="${CARGO_TARGET_DIR:-$PWD/../../target}/release:$PATH"

rollout run --extra-ms 4 || [ $? -eq 1 ]
