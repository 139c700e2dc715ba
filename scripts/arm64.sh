# shellcheck shell=bash disable=SC2154 # common.sh, which comes first, sets $root
# The cross build for arm64, which runs under emulation.

# Unpacks the :arm64 libraries, but for those of optional extensions. They are not installed, since some
# would remove the host's own, and apt keeps its lists beside them, so the host's stay as they are.
unpack_sysroot() {
    local sysroot=$build_dir/sysroot state=$build_dir/apt wanted package link
    wanted=$(grep -e '-dev$' "$root/scripts/packages.txt" | grep -vxFf "$root/scripts/arm64-left-out.txt")
    [[ -e $sysroot/packages.txt && $(<"$sysroot/packages.txt") == "$wanted" ]] && return
    echo "Unpacking the arm64 libraries into $sysroot" >&2
    mkdir -p "$state"/{lists,archives}/partial "$sysroot"
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root
        -o Dir::State="$state" -o Dir::State::status=/dev/null -o Dir::Cache="$state" -o Debug::NoLocking=1)
    "${apt[@]}" update >&2 </dev/null
    xargs "${apt[@]}" install --yes --download-only --no-install-recommends <<<"$wanted" >&2
    for package in "$state"/archives/*.deb; do
        dpkg-deb --extract "$package" "$sysroot"
    done
    find "$sysroot" -type l -lname '/*' | while read -r link; do
        ln --symbolic --relative --force --no-dereference "$sysroot$(readlink "$link")" "$link"
    done
    rm -r "$state"
    echo "$wanted" >"$sysroot/packages.txt"
    rm -f "$build_dir/CMakeCache.txt" # what it found is out of date
}

# write_wrapper PROGRAM: PROGRAM-qemu, which acts as the program does.
write_wrapper() {
    local converters=$build_dir/sysroot/usr/lib/aarch64-linux-gnu/gconv # iconv loads them
    # shellcheck disable=SC2016 # for the wrapper to expand
    printf '#!/bin/sh\nGCONV_PATH=%q exec qemu-aarch64 -0 "$0" %q "$@"\n' "$converters" "$build_dir/$1" \
        >"$build_dir/$1-qemu"
    chmod +x "$build_dir/$1-qemu"
}

# Makes build-arm64/ the build directory, and configures it.
use_arm64() {
    if ! is_debian; then
        echo "The cross build for arm64 needs Debian's packages." >&2
        return 1
    fi
    build_dir=$root/build-arm64
    require_packages "$root/scripts/packages.txt" "$root/scripts/arm64-packages.txt"
    unpack_sysroot
    [[ -e $build_dir/CMakeCache.txt ]] || configure --toolchain "$root/cmake/CrossArm64.cmake"
    write_wrapper kiln
    write_wrapper kiln-server
    write_wrapper embed
}
