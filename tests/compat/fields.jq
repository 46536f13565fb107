# Says where today's JSON breaks with that of 1.0.0. Each line of input has tabs between a command,
# its loose fields, and the two texts. New fields pass, and a loose one is held to its type alone.

# Loose in every command: wording, and what a better search may prove otherwise.
def always_loose: ["rule", "proof", "bound"];

# A double would round a count of 64 bits, so long numbers are compared as text.
def parse: try (gsub("(?<=\":)(?<n>-?[0-9]{16,})(?=[,}])"; "\"\(.n)\"") | fromjson) catch "not JSON";

def breaks($new; $loose; $exact; $path):
  . as $old
  | if type != ($new | type) then "\($path) was \(tojson), and is \($new | tojson)"
    elif type == "object" then
      keys[] as $key | $old[$key]
      | breaks($new[$key]; $loose; $exact and ($loose | index($key) | not); "\($path).\($key)")
    elif type == "array" and $exact then
      if length != ($new | length) then "\($path) had \(length) elements, and has \($new | length)"
      else keys[] as $i | $old[$i] | breaks($new[$i]; $loose; true; "\($path)[\($i)]") end
    elif type == "array" and length > 0 and $new == [] then "\($path) is empty"
    elif type == "array" then
      limit(1; .[]) | ($new | keys[]) as $i | breaks($new[$i]; $loose; false; "\($path)[\($i)]")
    elif $exact and . != $new then "\($path) was \(tojson), and is \($new | tojson)"
    else empty end;

split("\t") as [$command, $loose, $old, $new]
| $old | parse
| if type != "object" then "1.0.0 prints no JSON"
  else limit(3; breaks($new | parse; always_loose + ($loose | split(",")); true; "")) end
| "\($command): \(.)"
