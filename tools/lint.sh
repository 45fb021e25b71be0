# The formatters, linters and sanitizers. Part of ./dev.

lint_parts=(format shell lua web tidy asan tsan)

# lint [PART...]: goes on after a part fails, so that one run shows every problem.
lint() {
    local part status failed=()
    (($#)) || set -- "${lint_parts[@]}"
    for part; do
        [[ " ${lint_parts[*]} " == *" $part "* ]] && continue
        say "lint has no part \"$part\"; it has: ${lint_parts[*]}"
        exit 2
    done

    cd "$root"
    for part; do
        say "lint $part"
        # Under `if` or `||`, bash would ignore every failure inside the part but its last.
        set +e
        (set -e && "lint_$part")
        status=$?
        set -e
        ((status == 0)) || failed+=("$part")
    done
    ((${#failed[@]} == 0)) && return
    say "lint failed: ${failed[*]}"
    exit 1
}

reformat() {
    cd "$root"
    need clang-format shfmt
    need_conda_tools
    cpp_files | each clang-format -i
    shell_files | each shfmt --write
    run_stylua
    run_npm format
}

lint_format() {
    need clang-format
    cpp_files | each clang-format --dry-run --Werror
}

lint_shell() {
    need shellcheck shfmt
    # The files that ./dev sources share its variables, so they are checked as part of it.
    shellcheck --external-sources --check-sourced dev .ci/run tools/tidy-file
    shell_files | each shfmt --diff
}

lint_lua() {
    local status=0
    need lua-check
    need_conda_tools
    lua_files | each luacheck --quiet || status=1
    run_stylua --check || status=1
    if have_conda_tool lua-language-server; then
        lua-language-server --check src/lua/runtime --checklevel Warning \
            --logpath "$root/build/luals/log" --metapath "$root/build/luals/meta" || status=1
    fi
    return "$status"
}

lint_web() { run_npm lint; }

lint_tidy() {
    need "${program_packages[@]}" "${test_packages[@]}" "${bench_packages[@]}" clang-tidy
    # This build has one unit for each target, so the headers are read some forty times and not three hundred.
    configure asan TESTS EXAMPLES BENCH
    compile asan all
    compiled_files | each -n 1 -P "$cores" tools/tidy-file "$root/build/asan"
}

lint_asan() { run_tests asan; }
lint_tsan() { run_tests tsan; }

# conda-forge's stylua reads only Lua 5.1, so it leaves a file with `//` or `goto` alone. luacheck reads them all.
run_stylua() {
    local file report status=0
    have_conda_tool stylua || return 0
    while read -r file; do
        report=$(stylua "$@" "$file" 2>&1) && continue
        if [[ $report == *"error parsing"* ]]; then
            say "stylua skips $file, which is not Lua 5.1"
        else
            echo "$report"
            status=1
        fi
    done < <(lua_files)
    return "$status"
}

# run_npm SCRIPT: runs one of web/package.json.
run_npm() {
    need cmake "${page_packages[@]}"
    cmake -DNPM=npm -P web/install.cmake
    npm --prefix web run --silent "$1"
}

# each COMMAND...: runs it on the files that standard input names, one a line.
each() { xargs --no-run-if-empty --delimiter '\n' "$@"; }

# files FIND_TESTS...
files() { find . \( -path ./build -o -name node_modules -o -name '.?*' \) -prune -o -type f \( "$@" \) -print; }

cpp_files() { files -name '*.cpp' -o -name '*.h'; }
lua_files() { files -name '*.lua' -not -name '*.broken.lua' -not -regex '\./tests/\(.*/\)?broken/.*'; }
shell_files() { printf '%s\n' dev .ci/run tools/*; }

compiled_files() {
    sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/asan/compile_commands.json | grep -v '/embedded\.cpp$' | sort -u
}
