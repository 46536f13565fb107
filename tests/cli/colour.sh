#!/bin/sh
# An atlas has the colours that a browser draws for its sprites.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"
PATH=$PATH:$2

gamma() { printf gAMA=%08x "$1"; }
wide=cHRM=$(printf %08x 31270 32900 64000 33000 21000 71000 15000 6000)

# becomes FROM TO TAG...: a sprite of one colour with those tags is packed as one of the other.
becomes() {
    paint plain.png 8 32 "$2"
    run 0 gridfit pack plain.png --boxes -o wanted.png
    from=$1
    shift 2
    paint tagged.png 8 32 "$from" "$@"
    run 0 gridfit pack tagged.png --boxes -o found.png
    cmp -s found.png wanted.png || failed "$from is wrong with $*"
}

# The colours are those that Chromium draws.
becomes 3cac1c80 85d65d80 "$(gamma 100000)"
becomes 3cac1cff 4dba25ff "$(gamma 55556)"
becomes c8e808ff bbe900ff "$(gamma 45455)" "$wide"
becomes c8e80801 bbe90001 adobe
becomes c8e808ff bbe900ff adobe sRGB=00 "$(gamma 100000)"
becomes c8e808ff c0e900ff adobe cICP=0c0d0001
becomes 3cac1cff 85d65dff iCCP=6100001234 "$(gamma 100000)"
for colours in ramp deep grey; do
    for tags in "$(gamma 45455)" "$(gamma 0)" "$wide" "sRGB=00 $(gamma 100000)" cICP=010d0001; do
        # shellcheck disable=SC2086
        becomes $colours $colours $tags
    done
done
becomes ramp ramp srgb
becomes deep deep srgb

# Equal samples under different tags are different frames, and weights are never converted.
mkdir art
paint art/a.png 4 4 3cac1cff
paint art/b.png 4 4 3cac1cff "$(gamma 100000)"
paint art/c.png 4 4 85d65dff
paint art/d.png 4 4 3cac1cff srgb
run 0 gridfit pack art --format pixi --gap 0
prints '4 frames' '32 pixels'
paint weights.png 1 2 404040ff "$(gamma 100000)"
run 0 gridfit scan weights.png '##'
prints 'sum 128'
paint weights.png 1 2 40404000
run 1 gridfit scan weights.png '#'
prints '2 weights missing'

paint hdr.png 4 4 ramp cICP=09100001
refuses 'hdr.png: its colours are HDR' pack hdr.png --boxes -o atlas.png
for exif in 4d4d002a00000008000101120003000000010006 49492a0008000000010012010300010000000300; do
    paint turned.png 4 4 ramp eXIf=${exif}000000000000
    refuses 'turned.png: its Exif data' pack turned.png --boxes -o atlas.png
done
becomes ramp ramp eXIf=4d4d002a00000008000101120003000000010001000000000000
becomes ramp ramp eXIf=4d4d002affffffff

frame=fcTL=$(printf %08x 0 32 8 0 0 1)0000
paint moving.png 8 32 ramp acTL=0000000200000000 "$frame"
refuses 'moving.png: this PNG image is animated' pack moving.png --format phaser
refuses 'is animated' show moving.png
becomes ramp ramp acTL=0000000100000000 "$frame"
[ ! -e atlas.png ] || failed 'a refused atlas is written'
