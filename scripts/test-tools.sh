# shellcheck shell=sh
# Installs what the tests need. Sourced by test.sh and bench.sh.
. scripts/packages.sh

# Debian and Ubuntu do not package these. They come from conda-forge, into a folder of the course.
extras=$PWD/target/extras
newest_valgrind=3.27

# Something cannot be tested on this machine. With REQUIRE_ALL set, as in CI, that is a failure.
skipped=
skip() {
    [ -z "${REQUIRE_ALL:-}" ] || { echo "error: $1" >&2; exit 1; }
    skipped="$skipped  $1
"
}

install_extras() {
    if [ ! -x "$extras/bin/zizmor" ] || [ ! -x "$extras/bin/highs" ]; then
        conda_install "$extras" actionlint zizmor ruff mypy highs cuda-nvrtc=12 "valgrind=$newest_valgrind" || return 1
    fi
    # Only these two may be found without being asked for: the rest would hide the system's own.
    mkdir -p "$extras/shown"
    ln -sf ../bin/highs "$extras"/lib/libnvrtc* "$extras/shown/"
    export PATH="$extras/shown:$PATH" LD_LIBRARY_PATH="$extras/shown${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
}

has_chromium() {
    [ -n "${CHROMIUM:-}" ] || have chromium-headless-shell || have chromium || have chromium-browser || have google-chrome
}

# eslint needs it. Debian 12's own is older.
has_recent_node() {
    have npm && node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 100 + +b < 2019 ? 1 : 0)'
}

install_node() {
    folder=$PWD/target/node
    [ -x "$folder/bin/node" ] || conda_install "$folder" 'nodejs>=22.13' || return 1
    mkdir -p "$folder/only-node"
    ln -sf ../bin/node ../bin/npm "$folder/only-node/"
    PATH=$PWD/target/node/only-node:$PATH
}

install_rust
# cmake and a C++ compiler build the C reference of Stream VByte.
install_programs valgrind hyperfine bwrap cmake c++ git shellcheck python3 curl || build_hyperfine || true
absent=$(missing valgrind hyperfine cmake c++ git shellcheck python3 curl | xargs)
if [ -n "$absent" ]; then
    echo "error: the tests need $absent; install that and try again" >&2
    exit 1
fi
if ! install_programs mpicc mpirun libclang mesa-vulkan pocl; then
    echo "error: the tests need Open MPI, libclang, Mesa's Vulkan drivers and PoCL; install those and try again" >&2
    exit 1
fi
install_profdata || skip "the profile-guided build was not tested: it needs llvm-profdata"
# Without libcurl's headers, the curl crate spends a minute on building its own copy.
install_programs curl-config || true
install_programs perf || true
has_chromium || install_programs chromium-headless-shell || install_programs chromium || true
has_recent_node || install_node || install_programs node npm || true
install_extras || export COURSE_TEST_WITHOUT_EXTRAS=1
