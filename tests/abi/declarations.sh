#!/usr/bin/env bash
# Prints what the public headers in a folder promise, one fact a line: declarations.sh INCLUDE
# A compatible release may add lines, but never changes or drops one.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
echo '#include <gridfit/gridfit.h>' >"$scratch/all.c"
echo 'typedef struct FILE FILE;' >"$scratch/stdio.h" # the other targets have no C library here
parse=(clang -std=c11 -ffreestanding -fno-color-diagnostics -I"$1" -I"$scratch" "$scratch/all.c")

# Every field's type, and offsets and sizes for x86-64, i686 and wasm32, which between them have each
# width of pointers and alignment of 64-bit fields. A struct that may grow has no line for its size.
for target in x86_64-linux i686-linux wasm32; do
    "${parse[@]}" --target=$target -fsyntax-only -Xclang -fdump-record-layouts-complete
done | awk -F ' [|] ' '
    function add(fact, number) { numbers[fact] = numbers[fact] " " number + 0 }
    $2 ~ /^(struct|union) / { name = $2; sub(/^[a-z]+ /, "", name); fields = 0; grows = name == "gridfit_progress" }
    name !~ /^gridfit_/ { next }
    $2 ~ /^  [^ ]/ {
        type = substr($2, 3); field = type
        sub(/ [^ ]+$/, "", type); sub(/.* /, "", field)
        add("field " name "." field " is " type " at", $1)
        if (++fields == 1 && field == "size") grows = 1
    }
    $2 ~ /^.sizeof=/ && !grows { split($2, size, /[=,]/); add("struct " name " has " fields " fields and size", size[2]) }
    END { for (fact in numbers) print fact numbers[fact] }
'

"${parse[@]}" -fsyntax-only -Xclang -ast-dump >"$scratch/tree"
sed -nE "s/^.-(Typedef|Function)Decl .* (gridfit_\w+) '([^']*)'.*/\L\1\E \2 is \3/p" "$scratch/tree"

# Macros with arguments are recorded by their text, and other constants by their value.
"${parse[@]}" -E -dM >"$scratch/macros"
sed -nE 's/^#define (GRIDFIT_\w+\(.*)/macro \1/p' "$scratch/macros"
{
    printf '#include <gridfit/gridfit.h>\n#include <stdio.h>\nint main(void) {\n'
    {
        sed -nE 's/.*-EnumConstantDecl .* (GRIDFIT_\w+) .*/\1/p' "$scratch/tree"
        sed -nE 's/^#define (GRIDFIT_\w+) \S.*/\1/p' "$scratch/macros"
    } | grep -vE '^GRIDFIT_VERSION_(MINOR|PATCH|STRING)$' |
        sed 's/.*/printf("constant & is %.17g\\n", (double)(&));/'
    echo '}'
} | clang -xc -I"$1" - -o "$scratch/constants"
"$scratch/constants"
