# Compares two readings of each input. The files are misread.txt, then lines of these fields:
# call, filled, text, name, the reading of 1.0.0, name, today's reading.
function clip(text) { return length(text) > 2000 ? substr(text, 1, 2000) " ..." : text }
function object(why) {
    if (++objections > 20) return
    printf "input %s %s\n  call:  %s%s\n  text:  %s\n  1.0.0:%s\n  today:%s\n", $4, why, clip($1),
        $2 == "" ? "" : " filled" $2, clip($3), clip($5), clip($7)
}

BEGIN { FS = "\t" }
NR == FNR {
    if (/^#/ || !NF) next
    if (split($0, words, " ") < 2) { print "misread.txt gives no reason for " $0; objections++ }
    listed[words[1]] = 1
    next
}
$5 ~ /^ refused/ { object("was not captured as 1.0.0 read it") }
$4 in listed { if ($5 == $7) object("is listed as misread, but reads the same"); delete listed[$4]; next }
$5 != $7 { object("reads otherwise") }
END {
    for (name in listed) { print "misread.txt lists " name ", which is no input"; objections++ }
    if (objections) print objections " in all"
    exit objections > 0
}
