# shellcheck shell=sh
# What each test of the command sources. It runs in an empty folder with the command on PATH:
# sh TEST.sh BIN TOOLS
set -eu
here=$(cd "$(dirname "$0")" && pwd)
PATH=$(cd "$1" && pwd):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$here"/data/* .

failed() {
    printf 'FAILED: %s\n--- %s\n' "$1" "$last" >&2
    cat .out .err >&2
    exit 1
}

# run STATUS COMMAND...: keeps what it prints for the checks below.
run() {
    wanted=$1
    shift
    last=$*
    status=0
    "$@" >.out 2>.err || status=$?
    [ "$status" -eq "$wanted" ] || failed "exit status $status, not $wanted"
}

holds() { grep -qF -- "$2" "$1" || failed "no '$2' in $1"; }
lacks() { ! grep -qF -- "$2" "$1" || failed "'$2' in $1"; }
prints() { for words in "$@"; do holds .out "$words"; done; }
warns() { holds .err "$1"; }
quiet() { [ ! -s .err ] || failed 'something on standard error'; }

# draws ROWS: the first picture, with / between its rows.
draws() {
    [ "$(sed '/^$/,$d' .out | tr '\n' /)" = "$1/" ] || failed "the picture is not $1"
}

# refuses WORDS ARGUMENT...: status 2, that message and no output.
refuses() {
    words=$1
    shift
    run 2 gridfit "$@"
    warns "$words"
    [ ! -s .out ] || failed 'partial output'
}
