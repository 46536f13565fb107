#!/bin/sh
# Prints the API reference, made from the public headers. `make reference` writes it to docs/api.md.
set -eu
cd "$(dirname "$0")/../include/gridfit"
topics='base budget pose view shape set board find map window layout sort box result pack tile read reader write bitboard'

for header in *.h; do
    case " gridfit $topics " in
    *" ${header%.h} "*) ;;
    *) echo "reference.sh: $header is not among the topics" >&2 && exit 1 ;;
    esac
done

# A comment that starts a paragraph of a header becomes prose, and the rest of it a block of code.
page() {
    awk '
        function end_code() { if (code) print "```"; code = 0 }
        /^#if(def| defined)/ { hidden = 1 }
        /^#ifdef GRIDFIT_BITBOARD/ { hidden = 0; next }
        hidden { hidden = !/^#endif/; next }
        /^(#include|#ifndef|#endif|#define GRIDFIT_([A-Z]+_)?H$|GRIDFIT_(BEGIN|END)_C)/ { next }
        !NF && !depth { end_code(); next }
        /^\/\*/ && !depth { end_code(); print ""; prose = 1 }
        prose {
            prose = !sub(/ ?\*\/$/, ""); sub(/^(\/\*| \*) ?/, "")
            if (/^  +[^ ]/ && !indented && !listed && previous != "") print ""
            listed = /^- / || (listed && /^  /)
            indented = /^  / && !listed
            if (indented) sub(/^  +/, "    ")
            if (NF || prose) print
            previous = $0
            next
        }
        !code { print "\n```h"; code = 1 }
        { depth += gsub(/{/, "{") - gsub(/}/, "}") }
        sub(/^GRIDFIT_API /, "") { unindent = 1 }
        unindent { sub(/^            /, ""); unindent = !/;/ }
        { print }
        END { end_code() }
    ' "$1.h"
}

# The bitboard's names are shown as they are for a type called well.
name_well() {
    sed -E 's/^(GF_CONSTEXPR|GF_INLINE|static inline) //; s/GF\(([a-z_]+)\)/well_\1/g
        s/GF_BOARD/well/g; s/GF_SHAPE_LIST/well_shape_list/g; s/GF_SHAPE/well_shape/g
        s/GF_AND/well_and/; s/GF_OR/well_or/; s/GF_XOR/well_xor/; s/GF_NOT/well_not/
        s/GF_FIT/well_fit/g; s/GF_ROOM/well_room_table/g; s/^ {20,}([a-z])/    \1/'
}

printf '# API reference\n\n<!-- Made from include/gridfit/ by make reference. Edit the headers. -->\n\n'
for topic in $topics; do printf '[%s.h](#%sh)\n' "$topic" "$topic"; done
page gridfit
for topic in $topics; do
    printf '\n## %s.h\n' "$topic"
    if [ "$topic" = bitboard ]; then page "$topic" | name_well; else page "$topic"; fi
done
