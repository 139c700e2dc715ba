# shellcheck shell=bash
# Sourced by every `prepare DIR`. Sets $site (the site's folder), $common and $dir (DIR).
set -euo pipefail

if [[ $# -ne 1 || ! -d $1 || -n $(ls -A "$1") ]]; then
    echo "usage: $0 EMPTY_DIR" >&2
    exit 2
fi
# shellcheck disable=SC2034
{
    site=$(dirname "$(realpath "$0")")
    common=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
    dir=$(realpath "$1")
}

# The reference's command line. These applications predate PHP 8.5, so deprecations are muted.
php() {
    "${PHP_PREFIX:?set it to where PHP 8.5 is installed}/bin/php" -n -d error_reporting=6143 -d memory_limit=1G \
        -d display_errors=stderr -d date.timezone=UTC -d allow_url_fopen=0 -d zend.assertions=-1 \
        -d sendmail_path=/bin/false -d register_argc_argv=1 "$@"
}

# Prints a folder that holds the files of the given Debian packages, downloaded on first use.
# They are not installed, because that would set up a web server.
unpacked() (
    set -e
    cache=${XDG_CACHE_HOME:-$HOME/.cache}/kiln/debian
    if [[ ! -d $cache/$1 ]]; then
        mkdir -p "$cache"
        work=$(mktemp -d "$cache/download.XXXXXX")
        trap 'rm -rf "$work"' EXIT
        cd "$work"
        apt-get -qq download "$@" >&2
        for deb in *.deb; do
            dpkg -x "$deb" files
        done
        mv -T files "$cache/$1" || [[ -d $cache/$1 ]]
    fi
    echo "$cache/$1"
)
