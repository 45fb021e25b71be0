# Installs what a command needs. Part of ./dev.

program_packages=(
    g++ cmake ninja-build ccache pkg-config libluajit2-5.1-dev libluajit2-5.1-common libmimalloc-dev libglm-dev
    libfmt-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev angelscript-dev robin-map-dev libcpp-httplib-dev
    libssl-dev libutf8proc-dev
)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev lua5.4)
fuzz_packages=(clang libclang-rt-dev)
bench_packages=(liblua5.4-dev)

have() { command -v "$1" >/dev/null; }

# These are often installed in other ways, and any will do.
page_packages=()
have npm || page_packages+=(npm)
have chromium || test_packages+=(chromium)
program_packages+=("${page_packages[@]}")

# need PACKAGE...: installs those of the Debian packages that are missing.
need() {
    if ! have apt-get; then
        name_packages_once "$@"
        return
    fi

    local installed package missing=()
    installed=$(dpkg-query --show --showformat '<${Package} ${db:Status-Status}>' "$@" 2>/dev/null || true)
    for package; do
        [[ $installed == *"<$package installed>"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "installing ${missing[*]}"
    if ((EUID != 0)) && ! have sudo; then
        say "that takes root, and there is no sudo. As root, run: apt-get update && apt-get install ${missing[*]}"
        exit 1
    fi
    apt_get update || say "not every package list could be updated; trying with those at hand"
    apt_get install --no-install-recommends --no-remove "${missing[@]}"
}

apt_get() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq --yes -o DPkg::Lock::Timeout=120 "$@" >&2 </dev/null
}

name_packages_once() {
    local named=$root/build/named-packages
    grep -qsxF "$*" "$named" && return
    say "this system has no apt; make sure that it has its own versions of these Debian packages: $*"
    mkdir -p "$root/build"
    echo "$*" >>"$named"
}

# Installs environment.yml into build/conda, if there is a conda to do it with.
need_conda_environment() {
    local prefix=$root/build/conda conda
    cmp -s "$root/environment.yml" "$prefix/environment.yml" && return
    conda=$(type -P micromamba mamba conda | head -n 1) || true
    [[ $conda ]] || return 0
    say "installing environment.yml into build/conda"
    rm -rf "$prefix"
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
        "$conda" env create --quiet --prefix "$prefix" --file "$root/environment.yml" >&2 </dev/null &&
        cp "$root/environment.yml" "$prefix"
}

# Puts the programs of environment.yml on the PATH.
need_conda_tools() {
    local prefix=$root/build/conda
    need_conda_environment
    # The language server's launcher in bin breaks on a path with spaces, so the program itself comes first.
    PATH=$prefix/libexec/lua-language-server/bin:$prefix/bin:$PATH
}

# have_conda_tool NAME: true if the program is there, and otherwise says how to get it.
have_conda_tool() {
    have "$1" && return
    say "skipping $1; to turn it on, put micromamba, mamba or conda on the PATH"
    return 1
}
