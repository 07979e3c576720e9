# shellcheck shell=sh
# Sourced by the other scripts.

# Prints the name of the first exercise that counts, or else of the first of all.
first_lab() {
    cargo course list --json | awk -F '"' '
        $2 == "graded" { is_graded = /true/ }
        $2 == "name" && !first { first = $4 }
        $2 == "name" && is_graded && !graded { graded = $4 }
        END { print graded ? graded : first }'
}
