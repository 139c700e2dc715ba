# shellcheck shell=bash
# What the project's scripts share. Progress goes to stderr, so that stdout is the program's alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$root/build
# So that the builds of two checkouts share their objects.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

is_debian() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# install_without_services PACKAGE...: Debian starts a server that it installs, unless a policy forbids it.
install_without_services() {
    if [[ ! -e /usr/sbin/policy-rc.d ]]; then
        trap 'rm -f /usr/sbin/policy-rc.d' EXIT
        printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
        chmod +x /usr/sbin/policy-rc.d
    fi
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"
}

# require_packages LIST...: installs the Debian packages in these files that are missing.
require_packages() {
    local wanted missing as_root=()
    mapfile -t wanted < <(sort -u "$@")
    if ! is_debian; then
        if [[ ! -e $build_dir/CMakeCache.txt ]]; then
            echo "This is not Debian. Kiln needs your system's equivalents of: ${wanted[*]}" >&2
        fi
        return
    fi
    mapfile -t missing < <(comm -23 <(printf '%s\n' "${wanted[@]}") <(
        dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null |
            sed -n 's/^installed //p' | sort -u
    ))
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing missing packages: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 </dev/null
    "${as_root[@]}" bash -c "$(declare -f install_without_services); install_without_services \"\$@\"" install \
        "${missing[@]}" >&2 </dev/null
}

# configure [OPTION...]: a new build directory uses Ninja, and an old one keeps its generator.
# shellcheck disable=SC2120 # the options are optional
configure() {
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build_dir" --log-level=WARNING "$@" >&2
}

# build TARGET...: several scripts may call this at once, and take turns.
build() {
    mkdir -p "$build_dir"
    (
        flock 9
        [[ -e $build_dir/build.ninja || -e $build_dir/Makefile ]] || configure
        cmake --build "$build_dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@" >&2 </dev/null
    ) 9>"$build_dir/.lock"
}
