"""Reads the commands that a page shows, and what it says they print."""

import re


def examples_in(page, fence):
    blocks = re.findall(rf"```{fence}\n(.*?)```", page.read_text(), re.DOTALL)
    return [part.partition("\n")[::2] for block in blocks for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]


def as_pattern(shown):
    """It matches the whole of what was printed. Three dots stand for anything."""
    return re.compile(r"\A" + ".*".join(re.escape(part) for part in shown.strip().split("...")) + r"\Z", re.DOTALL)
