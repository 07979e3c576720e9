#!/bin/sh
# Tests the archive. Then uses a handout as a student would, in a folder with a space and an accent.
set -eu
cd "$(dirname "$0")/.."
. scripts/first-lab.sh
course=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
handout="$scratch/Zoë's course"

fail() {
    echo "error: $1" >&2
    exit 1
}

cargo course handout "$handout" --weeks 1
archive=$(sh scripts/dist.sh)
# The libraries from the registry need not be compiled again, nor the tool's own crates optimised.
# cargo finds this file from the handout too.
mkdir "$scratch/.cargo"
for crate in tools/*/; do
    echo "profile.tool.package.$(basename "$crate").opt-level = 0"
done >"$scratch/.cargo/config.toml"
mkdir "$scratch/build"
cp -Rp target/tool "$scratch/build/"
sh scripts/test-dist.sh "$archive" --profile tool --target-dir "$scratch/build" --config "$scratch/.cargo/config.toml"
rm -rf "$scratch/build"
tar -C "$scratch" --strip-components=1 -xzf "$archive"
mv "$scratch/handout" "$scratch/next"
[ ! -e "$handout/labs/loop-order" ] || fail "the first week's handout has a later lab"
cd "$handout"
unset CARGO_TARGET_DIR
[ -z "$(find "$scratch" -iname staff)" ] || fail "a handout has a staff folder"
for solution in "$course"/*/*/staff/solution; do
    exercise=${solution%/staff/*}
    find "$exercise/baseline" -type f -exec cat {} + >"$scratch/.starter"
    for part in "$solution/src" "$exercise/staff/debrief.md"; do
        [ -e "$part" ] || continue
        # Its longest line that the starter lacks.
        line=$(grep -rhvxFf "$scratch/.starter" "$part" |
            awk 'length > length(longest) { longest = $0 } END { print longest }')
        ! grep -rqF -- "$line" "$handout" "$scratch/next" || fail "a handout quotes $part"
    done
done
cargo metadata --locked --format-version 1 >/dev/null

mkdir target
cp -Rp "$course/target/tool" target/ || true
make start </dev/null >"$scratch/start.log" 2>&1 || { cat "$scratch/start.log"; fail "make start failed in the handout"; }
grep -q 'What to do next' "$scratch/start.log" || fail "make start did not say what to do next"

lab=$(first_lab)
cp -R "$course/labs/$lab/staff/solution/src" "labs/$lab/"
(cd "labs/$lab" && cargo course check) || fail "the solution of $lab does not pass in the handout"

cargo course update "$scratch/next"
[ -f labs/loop-order/src/lib.rs ] || fail "update did not bring a later lab"
[ ! -e book/src/labs/loop-order.md ] || fail "update left a later lab's stand-in page"
cmp "labs/$lab/src/lib.rs" "$course/labs/$lab/staff/solution/src/lib.rs" || fail "update lost an answer"
cargo course list | grep -q ': 1 of .* passed' || fail "update lost a pass"

sh "$course/scripts/test-laptop.sh" "$handout"
