# Makes C source smaller without changing its tokens' meaning, since judges cap the size of a
# submission. .ci/single checks that the machine code stays the same.

# Characters that CMake's lists would act on, and white space that must stay, travel as these.
string(ASCII 1 semicolon)
string(ASCII 2 backslash)
string(ASCII 3 open_bracket)
string(ASCII 4 close_bracket)
string(ASCII 5 hard_space)
string(ASCII 6 hard_newline)

set(word "[A-Za-z0-9_]")
set(comment "/\\*[^*]*\\*+([^*/][^*]*\\*+)*/")

# The names that are not the library's to change. So is any unprefixed one that is called, or that
# is not all in lower case.
string(JOIN "|" fixed_names
  # The languages, the preprocessor and attributes.
  "auto|bool|break|case|char|const|continue|default|double|else|enum|extern|false|float|for|goto"
  "inline|int|long|return|short|signed|sizeof|static|struct|true|switch|typedef|union|unsigned"
  "void|volatile|while|define|defined|elif|endif|error|ifdef|ifndef|pragma|undef|always_inline|noinline"
  # The system's types and their fields.
  ".*_t|va_list|timespec|tv_sec|tv_nsec"
  # What the build may define, and what src/kernels pastes together.
  "GRIDFIT_UNALIGNED_MOVES|GRIDFIT_AVX2_.*|GRIDFIT_NEON_.*|vector|portable"
  "gridfit_vector_.*|gridfit_portable_.*")

# Drops the comments of `text`, and turns each literal and <header> into a @variable@ that holds it.
macro(set_literals_aside text)
  string(REPLACE "\\\n" " " ${text} "${${text}}")
  string(REPLACE ";" "${semicolon}" ${text} "${${text}}")
  string(REPLACE "\\" "${backslash}" ${text} "${${text}}")
  string(REPLACE "[" "${open_bracket}" ${text} "${${text}}")
  string(REPLACE "]" "${close_bracket}" ${text} "${${text}}")
  set(literal "\"([^\"${backslash}]|${backslash}.)*\"|'([^'${backslash}]|${backslash}.)*'|#include <[^>]*>")
  string(REGEX MATCHALL "${comment}|//[^\n]*|${literal}|[^\"'/#]+|." pieces "${${text}}")
  set(${text} "")
  set(index 0)
  foreach(piece IN LISTS pieces)
    if(piece MATCHES "^/[*/]")
      set(piece " ")
    elseif(piece MATCHES "^([\"']|#include)")
      math(EXPR index "${index} + 1")
      set(0${index} "${piece}") # a name that is a number is never renamed
      set(piece "@0${index}@")
      if(CMAKE_MATCH_1 STREQUAL "#include")
        set(piece "\n${piece}${hard_newline}")
      endif()
    endif()
    string(APPEND ${text} "${piece}")
  endforeach()
endmacro()

# Leaves a line for each directive and each declaration at file scope, and the spaces that part tokens.
function(squeeze text)
  string(REGEX REPLACE "(\n#define ${word}+) +" "\\1${hard_space}" code "${${text}}")
  string(REGEX REPLACE "\n *(#[^\n]*)" "\n\\1${hard_newline}" code "${code}")
  string(REGEX REPLACE "\n([^ \n}])" "${hard_newline}\\1" code "${code}")
  string(REGEX REPLACE "[ \n]+" " " code "${code}")
  string(REGEX REPLACE "[ ${hard_space}]*${hard_newline}[ ${hard_newline}]*" "${hard_newline}" code "${code}")
  foreach(pair
      "([A-Za-z0-9_@]) ([A-Za-z0-9_@])" "([A-Za-z0-9_@]) ([A-Za-z0-9_@])" # matches overlap in "a b c"
      "([-+&|<>/%:]) ([-+&|<>/%:*=])" "([*=!^]) ([=/])" "(0[xX][0-9A-Fa-f]*[eE]) ([-+])")
    string(REGEX REPLACE "${pair}" "\\1${hard_space}\\2" code "${code}")
  endforeach()
  string(REPLACE " " "" ${text} "${code}")
  set(${text} "${${text}}" PARENT_SCOPE)
endfunction()

# Sets `result` to the code of a number: a to Z, and then two characters.
function(short_code number result)
  set(digits abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ)
  math(EXPR low "${number} % 52")
  math(EXPR high "${number} / 52")
  string(SUBSTRING ${digits} ${low} 1 code)
  if(high GREATER 0)
    string(SUBSTRING ${digits} ${high} 1 second)
    string(APPEND code ${second})
  endif()
  set(${result} ${code} PARENT_SCOPE)
endfunction()

# Sets `result` to the words of `code`, the most frequent first.
function(words_by_use code result)
  string(REGEX MATCHALL "${word}+" uses "${code}")
  foreach(name IN LISTS uses)
    string(APPEND tally_${name} .)
  endforeach()
  list(REMOVE_DUPLICATES uses)
  foreach(name IN LISTS uses)
    string(LENGTH "${tally_${name}}" tally)
    list(APPEND tallies "${tally} ${name}")
  endforeach()
  list(SORT tallies COMPARE NATURAL ORDER DESCENDING)
  list(TRANSFORM tallies REPLACE "^.* " "")
  set(${result} ${tallies} PARENT_SCOPE)
endfunction()

# Shortens the library's own names in `text`: those at file scope to gridfit_a and so on, and those
# of variables and fields to a_. The names and fields of `interface` stay.
function(rename text interface)
  string(REGEX MATCHALL "(gridfit|GRIDFIT)_${word}*|struct ${word}+ {[^}]*}" public "${interface}")
  string(REGEX MATCHALL "GRIDFIT_[KS]\\(${word}+|${word}+(\\(|##)" used "${${text}}")
  list(FILTER used EXCLUDE REGEX "^(gridfit|GRIDFIT)_${word}+\\($")
  string(REGEX MATCHALL "${word}+" kept "${public} ${used}")
  foreach(name IN LISTS kept)
    set(kept_${name} TRUE)
  endforeach()

  words_by_use("${${text}}" names)
  set(globals 0)
  set(locals 0)
  foreach(name IN LISTS names)
    set(new_${name} ${name})
    if(kept_${name} OR name MATCHES "^(${fixed_names})$")
      continue()
    elseif(name MATCHES "^(gridfit|GRIDFIT)_")
      short_code(${globals} short)
      math(EXPR globals "${globals} + 1")
      set(new_${name} gridfit_${short})
    elseif(name MATCHES "^[a-z][a-z0-9_][a-z0-9_]+$")
      short_code(${locals} short)
      math(EXPR locals "${locals} + 1")
      set(new_${name} ${short}_)
    endif()
  endforeach()
  string(REGEX REPLACE "${word}+" "\${new_\\0}" code "${${text}}")
  string(REPLACE "@" "<at>" code "${code}") # or CONFIGURE would put the literals back now
  string(CONFIGURE "${code}" code)
  string(REPLACE "<at>" "@" code "${code}")
  set(${text} "${code}" PARENT_SCOPE)
endfunction()

# Shrinks the source in the variable `source`, which follows `interface` (without comments).
function(shrink source interface)
  set(code "\n${${source}}")
  set_literals_aside(code)
  rename(code "${interface}")
  squeeze(code)
  string(CONFIGURE "${code}" code @ONLY)
  string(REPLACE "${semicolon}" ";" code "${code}")
  string(REPLACE "${backslash}" "\\" code "${code}")
  string(REPLACE "${open_bracket}" "[" code "${code}")
  string(REPLACE "${close_bracket}" "]" code "${code}")
  string(REPLACE "${hard_space}" " " code "${code}")
  string(REPLACE "${hard_newline}" "\n" code "${code}")
  set(${source} "${code}" PARENT_SCOPE)
endfunction()
