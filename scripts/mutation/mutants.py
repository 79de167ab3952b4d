"""Makes every small change that a few fixed rules allow, with no regard to what the code means."""

import hashlib
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SWAPS = {
    "==": ["!="], "!=": ["=="], "<": ["<=", ">"], "<=": ["<"], ">": [">="], ">=": [">", "<"],
    "&&": ["||"], "||": ["&&"], "&": ["|"], "|": ["&", "^"], "^": ["|"],
    "&=": ["|="], "|=": ["=", "&="], "^=": ["|="], "+=": ["-="], "-=": ["+="],
    "+": ["-"], "-": ["+"], "*": ["+"], "/": ["%"], "%": ["/"], "<<": [">>"], ">>": ["<<"],
}
WORDS = {
    "true": "false", "false": "true", "red": "blue", "blue": "red", "us": "them", "them": "us",
    "from": "to", "to": "from", "x": "y", "y": "x", "s": "t", "t": "s", "moved": "captured", "captured": "moved",
    "rows": "columns", "columns": "rows", "captain": "guard", "guard": "soldier", "elephant": "guard",
    "horse": "duck", "duck": "horse", "car": "horse", "soldier": "captain",
}
NOT_CODE = re.compile(r'//.*|"[^"]*"')
NOT_MUTATED = re.compile(r"\s*(#|using |namespace |template |extern |(class|struct) )")
OPERATOR = re.compile(r"->|\+\+|--|<=>|<<=?|>>=?|&&|\|\||[-+*/%&|^<>=!]=?")
# What only looks like an operator: a template's brackets, a pointer or a reference, and the sign of an exponent.
NO_OPERATOR = re.compile(r"(?<=\w)<[\w:, *]*(<[\w:, *]*>[\w:, *]*)*>|(?<=[\w>])(\*|&&?)(?= |[,)])|(?<=\w )[*&](?=\w)"
                         r"|(?<=\d[eE])[-+]|(?<=return )[-+*&]")
DECLARATION = re.compile(r"\b(int|auto|Square|Piece|Side|Vector|Offset)&? $")
STATEMENT = re.compile(r"\s+(if ?\(|for ?\(|break;|continue;|[a-z(][\w.:\[\]() ^?]*(\(| ?[-+|&^]?=(?!=))|\+\+).*;\s*$")


@dataclass(frozen=True)
class Mutant:
    path: str
    line: int
    before: str
    after: str
    repeat: int
    """Tells apart identical changes to identical lines of one file."""

    @property
    def key(self) -> str:
        """Survives edits elsewhere in the file."""
        text = f"{self.path}\n{self.before.strip()}\n{self.after.strip()}\n{self.repeat}"
        return hashlib.sha256(text.encode()).hexdigest()[:10]

    def apply(self, text: str) -> str:
        lines = text.split("\n")
        lines[self.line - 1] = self.after
        return "\n".join(lines)


def binary_operators(code: str) -> Iterator[re.Match[str]]:
    """Those that have spaces round them, or that follow an operand."""
    plain = NO_OPERATOR.sub(lambda match: "?" * len(match[0]), code)
    for match in OPERATOR.finditer(code):
        before, after = code[:match.start()], code[match.end():]
        is_spaced = before.endswith(" ") and after[:1] in ("", " ")
        if is_spaced or (plain[match.start()] != "?" and re.search(r"[\w)\]'] *$", before)):
            yield match


def changes(line: str) -> Iterator[str]:
    """Each way to change one line: an operator, a constant or table entry, a name, or dropping it."""
    code = NOT_CODE.sub(lambda match: " " * len(match[0]), line)
    if NOT_MUTATED.match(code):
        return

    def replaced(match: re.Match[str], text: str) -> str:
        return line[:match.start()] + text + line[match.end():]

    for match in binary_operators(code):
        yield from (replaced(match, other) for other in SWAPS.get(match[0], []))
    for match in re.finditer(r"[!~](?=[\w(])|(?<=[{( ])-(?=\w)", code):
        yield replaced(match, "")
    for match in re.finditer(r"(?<![\w.'])(0x[0-9A-F']+|\d+)(?![\w.'])", code):
        value = int(match[0].replace("'", ""), 0)
        yield from (replaced(match, str(other)) for other in (value + 1, value - 1) if other >= 0)
    for match in re.finditer(r"\b[a-z]+\b", code):
        if match[0] in WORDS and not DECLARATION.search(code[:match.start()]):
            yield replaced(match, WORDS[match[0]])
    if STATEMENT.match(code) and code.count("(") == code.count(")") and not code.lstrip().startswith("return"):
        yield "    ;"


def all_mutants(root: Path, files: list[Path]) -> list[Mutant]:
    """In an order that is random but always the same, so that any beginning of it is a fair sample."""
    mutants = []
    for path in sorted(files):
        seen: Counter[tuple[str, str]] = Counter()
        for number, line in enumerate(path.read_text(errors="surrogateescape").split("\n"), 1):
            for after in changes(line):
                change = (line.strip(), after.strip())
                mutants.append(Mutant(str(path.relative_to(root)), number, line, after, seen[change]))
                seen[change] += 1
    return sorted(mutants, key=lambda mutant: mutant.key)


def changed_lines(root: Path, revision: str) -> set[tuple[str, int]]:
    diff = subprocess.run(["git", "diff", "--no-prefix", "--relative", "--unified=0", revision, "--"],
                          cwd=root, check=True, stdout=subprocess.PIPE, text=True, errors="surrogateescape").stdout
    lines: set[tuple[str, int]] = set()
    path = ""
    for text in diff.splitlines():
        if text.startswith("+++ "):
            path = text[4:]
        elif hunk := re.match(r"@@ \S+ \+(\d+)(?:,(\d+))? @@", text):
            first = int(hunk[1])
            lines.update((path, number) for number in range(first, first + int(hunk[2] or 1)))
    return lines
