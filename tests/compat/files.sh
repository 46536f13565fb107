#!/bin/sh
# Makes the files that commands.txt and shown.txt name, in this folder: files.sh TREE-OF-1.0.0
set -eu
cp "$1"/tests/cli/data/*.png "$1"/examples/samples/* .
mkdir art kit empty
"$1/tests/cli/tools/draw_sprites" art 6
cp alpha.png colour.png clear.png kit
echo 'Notes' >kit/notes.md
printf 'plot;a;b;c\nnorth;0,1;0,2;-7\nsouth;5;NA;0,25\n' >plots.csv
printf '2 2\n1 2\n3 4\n' >sized.txt
printf '2147483647 2147483647 2147483647\n' >large.txt
printf ' #\n###\n' >region.txt
printf '# #\n###\n' >spaced.txt
printf '##\n#O\n' >mixed.txt
printf '[[1,1],[0,1]]\n' >nested.json
printf 'P2 3 1 255 0 100 200\n' >grey.pgm
printf 'long sword x2:\n#\n#\n#\n\n\303\251p\303\251e:\n.#\n##\n\n7:\n#..#\n' >named.txt
