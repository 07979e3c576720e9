#!/bin/sh
# Gradescope runs this as root, in /autograder.
set -eu
umask 022
root=${AUTOGRADER_ROOT:-/autograder}
source=$root/source
exercise=$(cat "$source/exercise")
if [ -d "$source/rust" ]; then
    export RUSTUP_HOME="$source/rust/rustup" CARGO_HOME="$source/rust/cargo" PATH="$source/rust/cargo/bin:$PATH"
fi

# Where bubblewrap cannot work, only these rights keep a submission out.
chmod go= "$source"/course/*/"$exercise"/staff "$root/results" "$root/submission" "$root/submission_metadata.json"
exec "$source/course/target/tool/course" --course "$source/course" grade-one "$exercise" \
    --from "$root/submission" --format gradescope --metadata "$root/submission_metadata.json" \
    --out "$root/results/results.json"
