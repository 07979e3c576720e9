#!/bin/sh
# The yardstick for `course grade`: the checks of loop-order, with a cold cargo for each student and
# no sandbox. Usage: plain-grader.sh COURSE SCRATCH prepare|STUDENT_FOLDER
# The inputs, the baseline's driver and its count are made once, by `prepare`, which is not timed.
set -eu
course=$1 scratch=$2 student=$3
lab=labs/loop-order
export RUSTFLAGS=-Ctarget-cpu=x86-64-v3
unset CARGO_TARGET_DIR

build() {
    rm -rf "$scratch/work"
    mkdir -p "$scratch/work/labs" "$scratch/work/tools"
    cd "$scratch/work"
    cp "$course/Cargo.lock" "$course/rust-toolchain.toml" .
    sed -e '/^default-members/d' -e "s|^members.*|members = [\"$lab\"]|" "$course/Cargo.toml" >Cargo.toml
    cp -R "$course/tools/harness" tools/
    cp -R "$course/$lab" labs/
    cp "$1/src/lib.rs" $lab/src/
    cp $lab/staff/tests/*.rs $lab/tests/
    cargo build --quiet --offline --release
}

misses() {
    valgrind --quiet --tool=callgrind --cache-sim=yes --I1=32768,8,64 --D1=32768,8,64 --LL=8388608,16,64 \
        --callgrind-out-file=counts target/release/lab-loop-order run ../square answer
    ../baseline judge ../square answer
    awk '$1 == "totals:" { print $6 + $7 }' counts
}

if [ "$student" = prepare ]; then
    build "$course/$lab/baseline"
    cp target/release/lab-loop-order ../baseline
    for input in wide tall square; do ../baseline generate $input 1 ../$input; done
    misses >../baseline-misses
    exit
fi

build "$student"
cargo test --quiet --offline --test '*' >/dev/null
for input in wide tall square; do
    target/release/lab-loop-order run ../$input answer
    ../baseline judge ../$input answer
done
own=$(misses)
echo "$(($(cat ../baseline-misses) / own))x fewer misses"
