# Configures, compiles and tests the presets of CMakePresets.json. Part of ./dev.

cores=$(getconf _NPROCESSORS_ONLN)

# configure PRESET [TESTS] [EXAMPLES] [BENCH]: makes sure that build/PRESET has at least those parts.
# A part stays on once it is on, so going from one command to another rebuilds nothing.
configure() {
    local preset=$1 folder=$root/build/$1 wanted=" ${*:2} " part jolt="" stale=false options=()
    [[ $folder/build.ninja -nt $root/CMakePresets.json ]] || stale=true
    if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
        stale=true
        options+=(--fresh) # CMake refuses the cache of a checkout that has moved.
    fi
    for part in TESTS EXAMPLES BENCH; do
        if grep -qsx "TUTTI_BUILD_$part:BOOL=ON" "$folder/CMakeCache.txt"; then
            options+=("-DTUTTI_BUILD_$part=ON")
        elif [[ $wanted == *" $part "* ]]; then
            stale=true
            options+=("-DTUTTI_BUILD_$part=ON")
        else
            options+=("-DTUTTI_BUILD_$part=OFF")
        fi
    done
    need_conda_environment || say "that failed, so this build has no physics"
    if [[ -e $root/build/conda/lib/libJolt.so ]]; then jolt=$root/build/conda; fi
    grep -qsxF "TUTTI_JOLT:PATH=$jolt" "$folder/CMakeCache.txt" || stale=true
    options+=("-DTUTTI_JOLT=$jolt")
    $stale || return 0

    if have ccache; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
    # Another compiler has other warnings, which should not stop anyone from running the program.
    if [[ $("${CXX:-c++}" --version) == *"(Debian 12."* ]]; then options+=(-DTUTTI_WERROR=ON); fi
    say "configuring build/$preset"
    exclusively "$preset" cmake -S "$root" --preset "$preset" --log-level=WARNING "${options[@]}" >&2
}

# compile PRESET TARGET: says nothing if the target is up to date.
compile() {
    local folder=$root/build/$1
    [[ $(exclusively "$1" ninja -C "$folder" -n "$2" 2>&1) == *"no work to do"* ]] && return
    exclusively "$1" cmake --build "$folder" --target "$2" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" >&2
}

# exclusively PRESET COMMAND...: two terminals must not build in one folder at once.
exclusively() {
    local lock=()
    mkdir -p "$root/build"
    if have flock; then lock=(flock --close "$root/build/$1.lock"); fi
    "${lock[@]}" "${@:2}" </dev/null
}

# run_tests PRESET [CTEST_ARGS...]
run_tests() {
    local preset=$1 launcher=()
    need "${program_packages[@]}" "${test_packages[@]}"
    configure "$preset" TESTS EXAMPLES
    compile "$preset" all
    # GCC 12's sanitizers cannot start under the wide address randomisation of newer kernels.
    if [[ $preset != release ]] && setarch -R true 2>/dev/null; then launcher=(setarch -R); fi
    (cd "$root" && CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$cores} "${launcher[@]}" ctest --preset "$@")
}
