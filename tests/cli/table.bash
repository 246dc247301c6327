# Tables of command lines. Load it after helpers.

# rows <TABLE: each line is `COMMAND => STATUS RESULTS`, or `COMMAND => STATUS RESULTS !! MESSAGES`.
# The shell runs COMMAND, and must exit with STATUS. RESULTS is standard output, and MESSAGES standard
# error less its first "collide: ", each with spaces for newlines. In both, * stands for any text.
rows() {
    local row want status results messages ran=0 wrong=0
    while IFS= read -r row; do
        status=0
        (set -o pipefail && eval "${row%% => *}") >.results 2>.messages </dev/null || status=$?
        results=$(<.results)
        messages=$(<.messages)
        results="$status${results:+ }${results//$'\n'/ }"
        messages=${messages:+" !! ${messages#collide: }"}
        want=${row#* => }
        want=${want//\\/\\\\}
        want=${want//\[/\\[}
        want=${want//\(/\\(}
        want=${want//\?/\\?}
        # shellcheck disable=SC2053 # it is a pattern
        if [[ $results${messages//$'\n'/ } != $want || ($messages && $want != *' !! '*) ]]; then
            printf '%s\n    got %s\n' "$row" "$results$messages"
            wrong=$((wrong + 1))
        fi
        ran=$((ran + 1))
    done
    ((ran > 0 && wrong == 0))
}
