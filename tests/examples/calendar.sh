#!/bin/sh
# The calendar example, as a process: calendar.sh PROGRAM
set -eu
calendar=$1

fail() {
    echo "calendar: $*" >&2
    exit 1
}

solves() { # MONTH DAY SOLUTIONS, and the date's two places in the picture, counted from 1
    page=$("$calendar" "$1" "$2" | tr -d '\r')
    [ "$(echo "$page" | tail -n 1)" = "$3 solutions" ] || fail "$1/$2 gave: $page"
    cells=$(echo "$page" | head -n 7 | tr ' ' '\n')
    [ "$(echo "$cells" | grep -n '\*' | tr -d ':*\n')" = "$4$5" ] || fail "$1/$2 shows: $page"
    [ "$(echo "$cells" | grep '[A-Z]' | sort | uniq -c | tr -d ' \n')" = 5L5N6O5P5U5V5Y5Z ] ||
        fail "$1/$2 has other pieces: $page"
}

solves 1 1 64 1 13
solves 1 25 216 1 37
solves 10 6 7 10 18

for date in '' '1' '13 1' '0 1' '1 32' '1 x' '1 1 1'; do
    status=0
    # shellcheck disable=SC2086 # the words are the arguments
    "$calendar" $date >/dev/null 2>&1 || status=$?
    [ "$status" -eq 2 ] || fail "gave status $status for: $date"
done
