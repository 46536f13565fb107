"""Cuts the library's files into the items of which a bundle is made.

Nothing here parses C: the library is formatted so that each top-level item starts on a new line,
and its names all have one prefix.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LITERAL = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
OWN_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"', re.M)

# Kernels and the macros of their paths get their names by pasting. Each pattern here is one way to
# write such a name, and captures the part that all ways share.
PASTED = re.compile(
    r"(?:GRIDFIT_(?:K|S|CALL|PATH)\(|GRIDFIT_KERNEL\([^,]+, |gridfit_(?:portable|vector)_"
    r"|GRIDFIT_(?:PORTABLE|VECTOR)_)([A-Za-z_]+)\d*"
)
PLAIN = re.compile(r"\b((?:gridfit|GRIDFIT)_\w+)")
# A name that belongs to one size of bitboard.
SIZED = re.compile(r"GRIDFIT_GF\((\w+)\)")
GUARD = re.compile(r"#ifndef (\w+_H(?:PP)?)\n#define \1\n(?s:(.*))#endif\s*$")
SCOPE = re.compile(r"(?:namespace|(?:template <[^{]*>\s)?(?:class|struct) ([A-Z]\w*)?)[^{(]*\{")
# The functions that C++ or its standard library calls without the program's naming them.
CALLED_UNNAMED = {"begin", "data", "empty", "end", "size", "swap", "what"}

# Whether each of these macros is set on a judge, which has gcc or clang. Its compiler decides the
# other conditions, so one bundle serves any processor, under Linux or Windows.
ON_A_JUDGE = {
    "GRIDFIT_BUNDLED": True,
    "GRIDFIT_AVX512": False,
    "GRIDFIT_BUILDING": False,
    "GRIDFIT_CHECKED": False,
    "GRIDFIT_MSVC": False,
    "_MSC_VER": False,
    "__EMSCRIPTEN__": False,
}


@dataclass(eq=False)
class Item:
    """A directive, declaration or definition; in C++ also the line that opens or closes a scope."""

    text: str
    path: Path
    classes: tuple[str, ...] = ()  # those that it is a part of

    def declares(self) -> set[str]:
        """The names by which other items ask for this one; none if it needs no asking."""
        text = self.text
        if text.startswith("#"):
            macro = re.match(r"#define (\w+)", text)
            return names_in(macro[1]) if macro else set()
        if self.is_cpp():
            return cpp_name(text)
        if re.match(r"(typedef )?enum", text):
            return names_in(text)
        if text.startswith("typedef") and self.is_repeated():
            return set()
        if re.match(r"(typedef )?(struct|union) \w+ \{", text):
            return names_in(text[: text.index("{")])
        if sized := re.search(rf"{SIZED.pattern}\(", text):
            return {"_" + sized[1]}
        head = re.sub(r"GRIDFIT_PRINTF\(.*?\)| __attribute__\(\(vector_size.*\)", "", text)
        found = re.search(rf"(?:{PASTED.pattern}|{PLAIN.pattern})\)?(?: =|[(\[;,])", head)
        return {found[1] or found[2]} if found else set()

    def mentions(self) -> set[str]:
        if self.is_cpp():
            return names_in_program(re.sub(LITERAL, "", self.text))
        return names_in(self.text)

    def has_symbol(self) -> bool:
        """Whether this is a function that the linker can speak for."""
        head = self.text.split("{")[0]
        body = self.text.endswith("}") and not self.text.startswith("#") and not self.is_public()
        return body and bool(self.declares()) and "inline" not in head.lower()

    def is_public(self) -> bool:
        return is_public(self.path)

    def is_cpp(self) -> bool:
        return self.path.suffix == ".hpp" or '"C++"' in self.text[:12]

    def is_repeated(self) -> bool:
        return is_repeated(self.path)


@cache
def is_public(path: Path) -> bool:
    return path.is_relative_to(ROOT / "include")


@cache
def is_repeated(path: Path) -> bool:
    """Whether a file has no guard, and is included for each path, width or size of bitboard."""
    return path.suffix != ".c" and not GUARD.search(path.read_text(encoding="utf-8"))


def names_in(text: str) -> set[str]:
    """The library's names in its own C code."""
    sized = ("_" + name for name in SIZED.findall(text))
    return {*PASTED.findall(text), *PLAIN.findall(text), *sized}


def names_in_program(text: str) -> set[str]:
    """The names that other code may mean. `well_fit_map` may be the `_fit_map` of a bitboard."""
    words = set(re.findall(r"\w+", text))
    endings = {word[at:] for word in words for at in range(len(word)) if word[at] == "_"}
    pasted = {"_" + word for word in words} if "##" in re.sub(LITERAL, "", text) else set()
    return {*PLAIN.findall(text), *("::" + word for word in words), *endings, *pasted}


def cpp_name(text: str) -> set[str]:
    """The name of the C++ type or function that `text` defines, if a user has to write it."""
    if alias := re.match(r"(?:enum class|using) ([A-Z]\w*) [:=]", text):
        return {"::" + alias[1]}
    head = text.split("{")[0]
    while re.search(r"<[^<>]*>", head):
        head = re.sub(r"<[^<>]*>", " ", head)
    name = re.search(r"(\w+)\(", head)
    if not text.endswith("}") or "operator" in head or not name or not name[1].islower():
        return set()
    getter = re.search(r"\{ return \w+_; \}", text)  # without it, clang calls the field unused
    return set() if getter or name[1] in CALLED_UNNAMED else {"::" + name[1]}


def holds_on_a_judge(directive: str) -> bool | None:
    """The value of the condition of an #if, #ifdef, #ifndef or #elif; None if judges differ."""
    condition = re.sub(r"defined\((\w+)\)", r"\1", directive.partition(" ")[2])
    if directive.startswith("#ifndef"):
        condition = "!" + condition
    if "(" in condition:
        return None
    known = {**ON_A_JUDGE, **{"!" + name: not value for name, value in ON_A_JUDGE.items()}}
    terms = [{known.get(atom) for atom in term.split(" && ")} for term in condition.split(" || ")]
    if {True} in terms:
        return True
    return False if all(False in term for term in terms) else None


@dataclass
class Conditional:
    """An #if whose #endif is still to come."""

    live: bool = False  # a judge may take the present branch
    settled: bool = False  # every judge has taken a branch by now
    written: bool = False  # the judge's compiler has a choice, so the directives stay


def lines_for_a_judge(lines: list[str]) -> Iterator[str]:
    """Leaves out the branches that no judge takes, and the directives that leave no choice."""
    nest: list[Conditional] = []
    for line in lines:
        if line.startswith("#if"):
            nest.append(Conditional(settled=not all(outer.live for outer in nest)))
        if line.startswith(("#if", "#el")):
            inner = nest[-1]
            holds = True if line == "#else" else holds_on_a_judge(line)
            inner.live = not inner.settled and holds is not False
            if inner.live and holds is None:
                yield line if inner.written else line.replace("#elif", "#if")
                inner.written = True
            elif inner.live:
                inner.settled = True
                if inner.written:
                    yield "#else"
        elif line == "#endif":
            if nest.pop().written:
                yield line
        elif all(outer.live for outer in nest):
            yield line


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a file of the library, without its comments, guard and asserts."""
    text = re.sub(r"\s*\\\n\s*", " ", path.read_text(encoding="utf-8"))
    text = re.sub(rf"({LITERAL})|/\*(?s:.*?)\*/|//.*", lambda found: found[1] or "", text)
    text = GUARD.sub(r"\2", text)
    text = re.sub(r"^(GRIDFIT_(BEGIN_C|END_C|API)| *GRIDFIT_ASSERT[^;]*;)", "", text, flags=re.M)
    text = re.sub(r"#define GRIDFIT_CALL_WIDEST.*|(GRIDFIT_CALL)_WIDEST", r"\1", text)
    text = re.sub(r"#undef GF.*|#pragma GCC diagnostic.*", "", text)
    text = re.sub(r"\bGF_(AND|OR|XOR|NOT)(?=\()", lambda found: f"GF({found[1].lower()})", text)
    # The bitboard's short macros get the prefix, so that they can stay defined for every size.
    text = re.sub(r"\bGF(?=[_(])", "GRIDFIT_GF", text)
    if is_public(path) and is_repeated(path):  # one size may not call what another does
        text = text.replace("static inline", "static inline __attribute__((unused))")
    return lines_for_a_judge([line.strip() for line in text.split("\n") if line.strip()])


def read_items(path: Path) -> Iterator[Item]:
    lines: list[str] = []
    scopes: list[str] = []  # the class of each that is open, or "" for one that always stays
    depth = 0
    for line in read_lines(path):
        lines.append(line)
        text = "\n".join(lines)
        code = "" if line[0] == "#" else re.sub(LITERAL, "", line)
        depth += code.count("{") - code.count("}")
        opened = depth == 1 and path.suffix == ".hpp" and SCOPE.fullmatch(text)
        if opened:
            scopes.append(opened[1] or "")
        ends = (
            (";",)
            if text.startswith("typedef")
            else (";", "}", "public:", "protected:", "private:")
        )
        if opened or (depth <= 0 and (text[0] == "#" or code.endswith(ends))):
            yield Item(text, path, tuple("::" + name for name in scopes if name))
            if depth < 0:
                scopes.pop()
            lines, depth = [], 0


class Library:
    """The items of the library's files, each read once."""

    def __init__(self) -> None:
        self.files: dict[Path, list[Item]] = {}
        names = ("core", "layout", "pack", "tile", "read", "draw")
        folders = [ROOT / "src" / name for name in names]
        self.sources = [path for folder in folders for path in sorted(folder.rglob("*.c"))]

    def items(self, path: Path) -> list[Item]:
        if path not in self.files:
            self.files[path] = list(read_items(path))
        return self.files[path]

    def expand(self, path: Path, seen: set[Path]) -> Iterator[Item]:
        """A file with its includes written out: a header once, unless it has no guard."""
        for item in self.items(path):
            include = OWN_INCLUDE.match(item.text)
            if not include:
                yield item
                continue
            inner = ROOT / ("include" if include[1].startswith("gridfit/") else "src") / include[1]
            if inner not in seen or is_repeated(inner):
                seen.add(inner)
                yield from self.expand(inner, seen)

    def reached(self, headers: list[str], linked: set[str]) -> list[Item]:
        """The public headers, and each source that has a function which was linked."""
        seen: set[Path] = set()
        items: list[Item] = []
        for header in headers:
            seen.add(ROOT / "include/gridfit" / header)
            items += self.expand(ROOT / "include/gridfit" / header, seen)
        for source in self.sources:
            own = [item for item in self.expand(source, set()) if item.has_symbol()]
            if any(item.declares() & linked for item in own):
                items += self.expand(source, seen)
        return items
