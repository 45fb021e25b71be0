# Runs the fuzzers of fuzz/. Part of ./dev.

fuzz_targets=(lua angelscript query)
declare -A fuzz_seeds=([lua]=tests/scripts [angelscript]=tests/server/scripts)

# fuzz [TARGET] [SECONDS]: stops at the first finding, which it leaves in build/fuzz/findings.
fuzz() {
    local target targets=("${fuzz_targets[@]}") seconds=60 argument
    for argument; do
        if [[ $argument =~ ^[1-9][0-9]*$ ]]; then
            seconds=$argument
        elif [[ " ${fuzz_targets[*]} " == *" $argument "* ]]; then
            targets=("$argument")
        else
            say "fuzz takes a number of seconds, and one of: ${fuzz_targets[*]}"
            exit 2
        fi
    done

    need "${program_packages[@]}" "${fuzz_packages[@]}"
    CXX=clang++ configure fuzz
    cd "$root"
    for target in "${targets[@]}"; do
        compile fuzz "fuzz_$target"
        mkdir -p "build/fuzz/corpus/$target" build/fuzz/findings
        "build/fuzz/fuzz/fuzz_$target" -max_total_time="$seconds" -max_len=4096 -timeout=5 \
            -artifact_prefix="build/fuzz/findings/$target-" "build/fuzz/corpus/$target" "fuzz/inputs/$target" \
            ${fuzz_seeds[$target]:+"${fuzz_seeds[$target]}"}
    done
}
