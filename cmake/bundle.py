"""Writes one file that holds a program and what it reaches of the library: see `make bundle`.

The linker says which functions those are. A type, macro or inline helper leaves no symbol, so it
stays if what stays names it. Nothing here parses C: the library is formatted so that each top-level
item starts on a new line, and its names all have one prefix. The program is never changed.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from string import ascii_letters, ascii_lowercase, digits

ROOT = Path(__file__).resolve().parent.parent
LITERAL = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
LIBRARY_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*[<"]gridfit[/_][\w/]+\.(h|hpp)[>"]', re.M)
OWN_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"', re.M)
FEATURE_MACRO = re.compile(r"^#[ \t]*define[ \t]+_\w+_SOURCE\b.*\n", re.M)

# Kernels and the macros of their paths get their names by pasting. Each pattern here is one way to
# write such a name, and captures the part that all ways share.
PASTED = re.compile(
    r"(?:GRIDFIT_(?:K|S|CALL|PATH)\(|GRIDFIT_KERNEL\([^,]+, |gridfit_(?:portable|vector)_"
    r"|GRIDFIT_(?:PORTABLE|VECTOR)_)([A-Za-z_]+)\d*"
)
PLAIN = re.compile(r"\b((?:gridfit|GRIDFIT)_\w+)")

# The smallest limit of a large judge. A bundle within it keeps the library's own names.
SMALL_ENOUGH = 65535
# What a compiler's command line may define, and the two halves of a pasted name.
FIXED_NAME = re.compile(r"GRIDFIT_(UNALIGNED_MOVES|CHECKED)|gridfit_(portable|vector)_.*", re.I)


@dataclass(eq=False)
class Item:
    """A directive, declaration or definition at file scope."""

    text: str
    path: Path

    def declares(self) -> set[str]:
        """The names by which other items ask for this one; none if it always stays."""
        text = self.text
        if self.path.suffix == ".hpp" or text.startswith('extern "'):
            return set()
        if text.startswith("#"):
            macro = re.match(r"#define (\w+)", text)
            return names_in(macro[1]) if macro else set()
        if re.match(r"(typedef )?enum", text):
            return names_in(text)
        if re.match(r"(typedef )?(struct|union) \w+ \{", text):
            return names_in(text[: text.index("{")])
        head = re.sub(r"GRIDFIT_PRINTF\(.*?\)", "", text)
        found = re.search(rf"(?:{PASTED.pattern}|{PLAIN.pattern})\)?(?: =|[(\[;,])", head)
        return {found[1] or found[2]} if found else set()

    def has_symbol(self) -> bool:
        """Whether this is a function that the linker can speak for."""
        head = self.text.split("{")[0]
        body = self.text.endswith("}") and not self.text.startswith("#")
        return body and bool(self.declares()) and "inline" not in head.lower()


def names_in(text: str) -> set[str]:
    return {*PASTED.findall(text), *PLAIN.findall(text)}


def read_items(path: Path) -> Iterator[Item]:
    """Cuts a file of the library into items, without its comments, guard and asserts."""
    text = re.sub(r"\s*\\\n\s*", " ", path.read_text(encoding="utf-8"))
    text = re.sub(rf"({LITERAL})|/\*(?s:.*?)\*/|//.*", lambda found: found[1] or "", text)
    text = re.sub(r"#ifndef (\w+_H(?:PP)?)\n#define \1\n(?s:(.*))#endif\s*$", r"\2", text)
    text = re.sub(r"^(GRIDFIT_(BEGIN_C|END_C|API)|GRIDFIT_ASSERT_[^;]*;)", "", text, flags=re.M)
    lines: list[str] = []
    depth = 0
    for line in filter(None, map(str.strip, text.split("\n"))):
        lines.append(line)
        code = "" if line[0] == "#" else re.sub(LITERAL, "", line)
        depth += code.count("{") - code.count("}")
        if depth == 0 and (lines[0][0] == "#" or code.endswith((";", "}"))):
            yield Item("\n".join(lines), path)
            lines = []


class Library:
    """The items of the library's files, each read once."""

    def __init__(self) -> None:
        self.files: dict[Path, list[Item]] = {}
        folders = [ROOT / "src" / name for name in ("core", "solve", "read", "draw")]
        self.sources = [path for folder in folders for path in sorted(folder.rglob("*.c"))]

    def items(self, path: Path) -> list[Item]:
        if path not in self.files:
            self.files[path] = list(read_items(path))
        return self.files[path]

    def expand(self, path: Path, seen: set[Path]) -> Iterator[Item]:
        """A file with its includes written out: a header once, and an .inc file each time."""
        for item in self.items(path):
            include = OWN_INCLUDE.match(item.text)
            if not include:
                yield item
                continue
            inner = ROOT / ("include" if include[1].startswith("gridfit/") else "src") / include[1]
            if inner not in seen or inner.suffix == ".inc":
                seen.add(inner)
                yield from self.expand(inner, seen)

    def reached(self, header: str, linked: set[str]) -> list[Item]:
        """The public header, and each source that has a function which was linked."""
        seen: set[Path] = set()
        items = list(self.expand(ROOT / "include/gridfit" / header, seen))
        for source in self.sources:
            own = [item for item in self.expand(source, set()) if item.has_symbol()]
            if any(item.declares() & linked for item in own):
                items += self.expand(source, seen)
        return items


def prune(items: list[Item], linked: set[str], program: str) -> list[Item]:
    """Keeps the functions that were linked, and whatever they and the program name."""
    by_name = defaultdict(list)
    kept = set()
    for item in items:
        names = item.declares()
        if not names or (item.has_symbol() and names & linked):
            kept.add(item)
        elif not item.has_symbol():
            for name in names:
                by_name[name].append(item)
    texts = [program, *(item.text for item in kept)]
    while texts:
        for name in names_in(texts.pop()):
            kept.update(by_name[name])
            texts += [item.text for item in by_name.pop(name)]
    return [item for item in items if item in kept]


def squeeze(text: str) -> str:
    """Leaves a line for each item or directive, and the spaces that part tokens."""
    lines = []
    for part in re.split(r"^(#.*)$", text, flags=re.M):
        # In a definition, the space after the name tells an object from a function.
        head = re.match(r"#define \w+ |#(?!define).*|", part)
        start = head.end() if head else 0
        needed = rf"({LITERAL}|(?<=\w) (?=\w)|(?<=[-+&|<>/:]) (?=[-+&|<>*:=]))| "
        rest = re.sub(needed, lambda found: found[1] or "", part[start:].replace("\n", " "))
        lines.append(part[:start] + rest)
    return "".join(line + "\n" for line in lines if line)


def write_out(items: list[Item]) -> str:
    """An .inc file is written once, as a macro, for all the paths and widths that use it."""
    text = ""
    macros: dict[Path, str] = {}
    for item in items:
        if item.path.suffix != ".inc" or item.text.startswith("#"):
            text += squeeze(item.text)
            continue
        same = list(dict.fromkeys(other for other in items if other.path == item.path))
        if any(other.text.startswith("#") or "\n#" in other.text for other in same):
            text += squeeze(item.text)
        elif item is same[0]:
            if item.path not in macros:
                macros[item.path] = f"GRIDFIT_{item.path.stem.upper()}_INC"
                body = "".join(squeeze(other.text) for other in same).strip()
                text += f"#define {macros[item.path]} " + body.replace("\n", " \\\n") + "\n"
            text += macros[item.path] + "\n"
    empty_branches = r"^#if.*\n(#el.*\n)*#endif\n"
    while re.search(empty_branches, text, flags=re.M):
        text = re.sub(empty_branches, "", text, flags=re.M)
    return text


def shorten(code: str, program: str) -> str:
    """Renames what the program does not name to gf_a, gf_b and so on, the most used first."""
    own = set(re.findall(r"\w+", program))
    spellings = (letters for size in (1, 2, 3) for letters in product(ascii_letters, repeat=size))
    fresh = (name for letters in spellings if (name := "gf_" + "".join(letters)) not in own)
    short = {
        name: next(fresh)
        for name, _ in Counter(PLAIN.findall(code)).most_common()
        if name not in own and not FIXED_NAME.fullmatch(name)
    }
    return re.sub(rf"{LITERAL}|\w+", lambda found: short.get(found[0], found[0]), code)


def shorten_fields(code: str, foreign: str) -> str:
    """Renames the library's own fields, and any variable of the same name, to a0, a1 and so on.

    Those are the words that follow an arrow. One that is also called, pasted or written in a
    directive or in `foreign` may mean something else too, and stays.
    """
    called = re.findall(r"(?<![.>\w])(\w+)\(", code)
    directives = "".join(re.findall(r"^#(?!define).*\n|^#define", code, flags=re.M))
    fixed = {*re.findall(r"\w+", foreign + directives), *called, *PASTED.findall(code)}
    fields = set(re.findall(r"->([a-z][a-z_]{2,})\b", code)) - fixed
    words = Counter(re.findall(r"\w+", code))
    spellings = (*product(ascii_lowercase, digits), *product(ascii_lowercase, digits, digits))
    fresh = (name for name in map("".join, spellings) if name not in words and name not in fixed)
    short = {word: next(fresh) for word, _ in words.most_common() if word in fields}
    return re.sub(rf"{LITERAL}|\w+", lambda found: short.get(found[0], found[0]), code)


def read_program(path: Path, seen: set[Path]) -> str:
    """A program with its own headers written out. Its bytes pass through, whatever they encode."""

    def expand(include: re.Match[str]) -> str:
        header = (path.parent / include[1]).resolve()
        if LIBRARY_INCLUDE.match(include[0]) or not header.is_file():
            return include[0]
        first = header not in seen
        seen.add(header)
        text = read_program(header, seen) if first else ""
        return re.sub(r"^[ \t]*#[ \t]*pragma once", "", text, flags=re.M) + "\n"

    return OWN_INCLUDE.sub(expand, path.read_text(encoding="utf-8-sig", errors="surrogateescape"))


def compiler(cxx: bool) -> list[str]:
    if cxx:
        return shlex.split(f"{os.getenv('CXX', 'c++')} -std=gnu++2a {os.getenv('CXXFLAGS', '')}")
    return shlex.split(f"{os.getenv('CC', 'cc')} -std=gnu11 {os.getenv('CFLAGS', '')}")


def link(library: Library, program: str, name: Path, cxx: bool) -> set[str]:
    """The library's symbols that a link keeps. Without optimisation, no call is inlined away."""
    flags = ["-O0", "-w", "-ffunction-sections", "-fdata-sections", f"-I{ROOT}/include"]
    discard = "-Wl,-dead_strip" if sys.platform == "darwin" else "-Wl,--gc-sections"
    with tempfile.TemporaryDirectory() as scratch:
        whole, own = Path(scratch, "library.c"), Path(scratch, name.name)
        whole.write_text("".join(f'#include "{path}"\n' for path in library.sources), "utf-8")
        own.write_text(program, "utf-8", "surrogateescape")
        compile_whole = [*compiler(False), *flags, f"-I{ROOT}/src", "-c", str(whole)]
        subprocess.run([*compile_whole, "-o", f"{scratch}/library.o"], check=True)
        link_both = [*compiler(cxx), *flags, str(own), f"{scratch}/library.o", discard]
        subprocess.run([*link_both, "-pthread", "-lm", "-o", f"{scratch}/trial"], check=True)
        symbols = subprocess.check_output(["nm", f"{scratch}/trial"], text=True)
    return names_in(symbols.replace(" _gridfit", " gridfit"))


def bundle(source: Path) -> str:
    program = read_program(source, set())
    header = "gridfit.hpp" if "hpp" in LIBRARY_INCLUDE.findall(program) else "gridfit.h"
    # The library goes first, out of reach of the program's macros, but for feature tests.
    features = "".join(FEATURE_MACRO.findall(program))
    program = LIBRARY_INCLUDE.sub("", program)
    library = Library()
    trial = f'{features}#include <gridfit/{header}>\n#line 1 "{source.name}"\n{program}'
    linked = link(library, trial, source, cxx=source.suffix != ".c")
    items = prune(library.reached(header, linked), linked, program)
    code = write_out(items)
    licence = (ROOT / "LICENSE").read_text(encoding="utf-8")
    head = f"/* The part of libgridfit that the program at the end uses.\n\n{licence}*/\n{features}"
    tail = f"#define GRIDFIT_H\n\n/* The program. */\n\n{program}"
    if len((head + code + tail).encode("utf-8", "surrogateescape")) > SMALL_ENOUGH:
        wrappers = "".join(item.text for item in items if item.path.suffix == ".hpp")
        code = shorten(shorten_fields(code, program + wrappers), program)
    return head + code + tail


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bundle", description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    source, output = arguments.source, arguments.folder / arguments.source.name
    if source.suffix not in (".c", ".cpp", ".cc", ".cxx"):
        sys.exit("bundle: name a C or C++ file, as in: make bundle FILE=solver.c")
    if output.resolve() == source.resolve():
        sys.exit(f"bundle: {source} is where its bundle would be written; move it elsewhere")
    try:
        text = bundle(source)
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(text, "utf-8", "surrogateescape")
    except subprocess.CalledProcessError:
        sys.exit(f"bundle: {source} does not build, so nothing was written")
    except OSError as error:
        sys.exit(f"bundle: {error.filename}: {error.strerror}")
    print(f"{output}: {output.stat().st_size} bytes")


if __name__ == "__main__":
    main()
