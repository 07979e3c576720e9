#!/bin/sh
# Everything that CI checks. Nothing here depends on timing.
set -eu
cd "$(dirname "$0")/.."
. scripts/test-tools.sh

step() {
    printf '\n== %s %s\n' "$(date +%T)" "$*"
    "$@"
}

# Runs two functions at once, since each mostly keeps one core busy. The second's output comes last.
side_by_side() {
    log=$(mktemp)
    "$2" >"$log" 2>&1 &
    second=$!
    status=0
    "$1" || status=$?
    wait "$second" || status=$?
    cat "$log"
    rm "$log"
    return "$status"
}

step cargo fmt --all --check
step cargo clippy --locked --quiet --workspace --all-targets --all-features -- -D warnings
step sh scripts/lint-answers.sh
step shellcheck --external-sources .ci/run scripts/*.sh lectures/*/*.sh
step find tools -name '*.sh' -exec shellcheck {} +
if [ -x "$extras/bin/zizmor" ]; then
    step "$extras/bin/actionlint" .github/workflows/*.yml
    step "$extras/bin/zizmor" --offline --quiet --config .github/zizmor.yml .github/workflows
    step "$extras/bin/ruff" check --no-cache tools/classroom/templates
    step "$extras/bin/mypy" --strict --cache-dir=/dev/null tools/classroom/templates
else
    skip "the workflows and the Python script were not linted: their linters need micromamba, mamba or conda"
fi

step cargo build --locked --quiet --profile tool --package course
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

# `verify` runs the exercises' tests, which a starter need not pass.
step cargo test --locked --quiet --all-features

has_browser=yes
if ! has_chromium || ! has_recent_node; then
    skip "the book was not tested in a browser: that needs Chromium, npm and Node.js 20.19 or later"
    has_browser=
fi

lectures_and_book() {
    step cargo course verify lectures live-coding && step cargo course book &&
        { [ -z "$has_browser" ] || step sh scripts/test-browser.sh; }
}

exercises() {
    step cargo course verify $sandbox labs
}

handout() {
    step sh scripts/test-handout.sh
}

with_newest_valgrind() (
    printf '\n== With Valgrind %s\n' "$newest_valgrind"
    mkdir -p "$extras/only-valgrind"
    ln -sf ../bin/valgrind "$extras/only-valgrind/valgrind"
    PATH=$extras/only-valgrind:$PATH
    files=$(grep -lE '^instrument = "(count|heap|memcheck|question)"' labs/*/exercise.toml)
    # shellcheck disable=SC2086 # These paths have no spaces.
    step cargo course verify $sandbox lectures $files
)

side_by_side exercises lectures_and_book
if [ -x "$extras/bin/valgrind" ]; then
    side_by_side with_newest_valgrind handout
else
    handout
    skip "Valgrind $newest_valgrind was not tested: it needs micromamba, mamba or conda"
fi

printf '\nAll checks passed.\n'
[ -z "$skipped" ] || printf 'Not run on this machine:\n%s' "$skipped"
