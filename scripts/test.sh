#!/bin/sh
# Everything that CI checks. Nothing here depends on timing.
set -eu
cd "$(dirname "$0")/.."
. scripts/packages.sh

# A fresh clone compiles each crate once, for no debugger, and saving its state for a second time is a waste.
[ -d target/debug ] || export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

# The tool compiles while the packages are installed.
install_rust
cargo build --locked --quiet --profile tool --package course &
builder=$!
trap 'kill "$builder" 2>/dev/null' EXIT
. scripts/test-tools.sh

step() {
    printf '\n== %s %s\n' "$(date +%T)" "$*"
    "$@"
}

# lane FOLDER FUNCTION...: runs each function that no other lane has claimed, and then shows its output.
# After a failure, no lane starts another.
lane() {
    claims=$1 status=0
    shift
    for job in "$@"; do
        [ ! -e "$claims/failed" ] || break
        mkdir "$claims/$job" 2>/dev/null || continue
        "$job" >"$claims/$job/log" 2>&1 || status=$?
        [ "$status" = 0 ] || touch "$claims/failed"
        cat "$claims/$job/log"
        printf '== %s end of %s\n' "$(date +%T)" "$job"
    done
    return "$status"
}

# Runs functions two at a time, so that no core waits for a serial step. Name the longest first, and
# last one that can use two cores.
in_two_lanes() {
    claims=$(mktemp -d) status=0
    lane "$claims" "$@" &
    first=$!
    lane "$claims" "$@" &
    second=$!
    wait "$first" || status=$?
    wait "$second" || status=$?
    rm -r "$claims"
    return "$status"
}

step cargo fmt --all --check
step shellcheck --external-sources .ci/run scripts/*.sh lectures/*/*.sh
step find tools -name '*.sh' -exec shellcheck {} +
if [ -x "$extras/bin/zizmor" ]; then
    step "$extras/bin/actionlint" .github/workflows/*.yml
    step "$extras/bin/zizmor" --offline --quiet --config .github/zizmor.yml .github/workflows
    step "$extras/bin/ruff" check --no-cache tools/classroom/templates
    step "$extras/bin/mypy" --strict --cache-dir=/dev/null tools/classroom/templates
else
    skip "the workflows and the Python script were not linted, and HiGHS and NVRTC were not run: they need micromamba, mamba or conda"
fi

trap - EXIT
wait "$builder"
sandbox=--sandbox
if ! cargo course doctor | grep -q '^sandbox.* yes '; then
    skip "the sandbox was not tested: \`cargo course doctor\` says why bubblewrap does not work"
    sandbox=
    export COURSE_TEST_WITHOUT_SANDBOX=1
fi

# Not `skip`: whether a kernel lets perf sample is beyond the reach of any installer, also in CI.
if ! cargo course doctor | grep -q '^profiles.* yes '; then
    skipped="$skipped  perf was not tested: \`cargo course doctor\` says why it does not work
"
    export COURSE_TEST_WITHOUT_PERF=1
fi

has_browser=yes
if ! has_chromium || ! has_recent_node; then
    skip "the book was not tested in a browser: that needs Chromium, npm and Node.js 20.19 or later"
    has_browser=
fi

has_newest=yes
if [ ! -x "$extras/bin/valgrind" ]; then
    skip "Valgrind $newest_valgrind was not tested: it needs micromamba, mamba or conda"
    has_newest=
fi

# These share cargo's lock. `verify` runs the exercises' tests, which a starter need not pass.
crates() {
    step sh scripts/lint.sh &&
        step cargo test --locked --quiet --all-features &&
        step sh scripts/test-memcheck.sh --all-features
}

lectures() {
    step cargo course verify course.toml lectures live-coding
}

book() {
    step cargo course book && { [ -z "$has_browser" ] || step sh scripts/test-browser.sh; }
}

labs() {
    step cargo course verify $sandbox labs
}

assignments() {
    step cargo course verify $sandbox assignments
}

handout() {
    step sh scripts/test-handout.sh
}

with_newest_valgrind() {
    [ -z "$has_newest" ] || step sh scripts/test-valgrind.sh "$extras/bin/valgrind" $sandbox
}

in_two_lanes crates labs lectures assignments handout with_newest_valgrind book

printf '\nAll checks passed.\n'
[ -z "$skipped" ] || printf 'Not run on this machine:\n%s' "$skipped"
