#!/bin/sh
# From x86-64 Debian or Ubuntu: checks that the code compiles for macOS and Windows, and runs the
# NEON code's tests under qemu. Nothing is linked or run for macOS or Windows.
set -eu
cd "$(dirname "$0")/.."
. scripts/packages.sh

macos=aarch64-apple-darwin
windows=x86_64-pc-windows-msvc
arm=aarch64-unknown-linux-gnu
export CARGO_TARGET_DIR="$PWD/target/cross"

# Where rustup cannot add a target, conda-forge's compiler builds the standard library for it.
build_std_with_conda() {
    rust=$CARGO_TARGET_DIR/rust
    if [ ! -x "$rust/bin/cargo" ]; then
        version=$(sed -n 's/^channel = "\(.*\)"/\1/p' rust-toolchain.toml)
        conda_install "$rust" "rust=$version" "rust-src=$version"
    fi
    export PATH="$rust/bin:$PATH" RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind,test
}

install_rust
install_programs qemu-aarch64 aarch64-linux-gnu-gcc
if ! rustup target add "$macos" "$windows" "$arm" 2>/dev/null; then
    echo "rustup cannot add the targets here, so this uses conda-forge's Rust (2 GB)."
    build_std_with_conda
fi

printf '\n== macOS and Windows\n'
# Not press: mdBook depends on C code, which only those systems' own compilers can build.
CARGO_ENCODED_RUSTFLAGS=-Dwarnings cargo check --locked --quiet --workspace --exclude press \
    --all-targets --keep-going --target "$macos" --target "$windows"

printf '\n== NEON\n'
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
for dir in lectures/*/; do
    grep -rq 'arch::aarch64' "$dir/src" || continue
    lecture=$(basename "$dir")
    # tests/programs.rs starts other ARM programs, which qemu does not follow.
    tests=$(find "lectures/$lecture/tests" -maxdepth 1 -name '*.rs' ! -name programs.rs \
        ! -name reference.rs -exec basename {} .rs \; | sed 's/^/--test=/')
    # shellcheck disable=SC2086 # One option for each word.
    cargo test --locked --quiet --target "$arm" --package "lecture-$lecture" $tests
done
printf '\nAll checks passed.\n'
