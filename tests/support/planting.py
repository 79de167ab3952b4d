"""Writes a copy of an example engine with many faults in it, of which a variable of the environment chooses some.

Run as a program, it takes the module that lists the faults, and the folder to write to.
"""

import importlib
import sys
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
CHOOSER = """#pragma once
#include <bitset>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>
inline bool is_planted(int fault) {{
  static const auto chosen = [] {{
    const char* const set = std::getenv("PLANTED_FAULT");
    const std::string list = "," + std::string(set != nullptr ? set : "") + ",";
    std::bitset<128> found;
    int number = 0;
    for (const std::string name : {{{names}}}) found[number++] = list.find("," + name + ",") != std::string::npos;
    return found;
  }}();
  return chosen[fault];
}}
"""


def before(old, statement):
    return old, f"if (FAULT) {{ {statement} }}\n{old}"


def after(old, statement):
    return old, f"{old}\nif (FAULT) {{ {statement} }}\n"


def write_faulty_copy(example, faults, folder):
    """Each fault is a text of the example and its replacement, in which FAULT is true when that fault is chosen."""
    texts = {file.name: file.read_text() for file in (EXAMPLES / example).glob("*pp")}
    changes = {}
    for number, (old, new) in enumerate(faults.values()):
        changes.setdefault(old, []).append(new.replace("FAULT", f"is_planted({number})"))
    for old, news in sorted(changes.items(), key=lambda change: -len(change[0])):
        (name,) = [name for name, text in texts.items() if text.count(old) == 1]
        changed = old
        for new in sorted(news, key=lambda new: old not in new):
            changed = changed.replace(old, new)
        texts[name] = texts[name].replace(old, changed)
    texts = {name: '#include "planted.hpp"\n' + text for name, text in texts.items()}
    texts["planted.hpp"] = CHOOSER.format(names=", ".join(f'"{name}"' for name in faults))
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        if not (folder / name).exists() or (folder / name).read_text() != text:
            (folder / name).write_text(text)


if __name__ == "__main__":
    listed = importlib.import_module(sys.argv[1])
    write_faulty_copy(listed.EXAMPLE, listed.FAULTS | listed.FOR_CAMPAIGNS, Path(sys.argv[2]))
