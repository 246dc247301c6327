#!/usr/bin/env bash
# Writes the reports that were asked for, and then the annotations. It exits with the worst status.
set -eo pipefail

arguments=()
read -r -d '' -a arguments <<<"$INPUT_OPTIONS" || true # it always meets the end of its input
arguments+=(--)
while IFS= read -r path; do
    if [[ -n $path ]]; then
        arguments+=("$path")
    fi
done <<<"$INPUT_PATHS"

worst=0
check() {
    local status=0
    collide check "$@" "${arguments[@]}" || status=$?
    worst=$((status > worst ? status : worst))
}

if [[ -n $INPUT_HTML ]]; then
    check --format html --output "$INPUT_HTML"
fi
if [[ -n $INPUT_SARIF ]]; then
    check --format sarif --output "$INPUT_SARIF"
fi
check --format github
exit "$worst"
