"""What duckchess_add_harness() has written down about a harness, for the tools that measure it."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

SOURCE_SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp"}


@dataclass
class Description:
    facts: list[tuple[str, str]]
    was_moved: bool
    """Whether the build folder was copied or moved, so that CMake can no longer build in it."""

    @staticmethod
    def read(path: Path) -> "Description":
        """The file is BUILD/CMakeFiles/duckchess/CONFIGURATION/NAME/description.txt."""
        lines = path.read_text(errors="surrogateescape").split("\n")
        facts = [(name, value) for name, _, value in (line.partition(" ") for line in lines)]
        then, now = Path(dict(facts)["build"]), path.resolve().parents[4]
        if then.resolve() == now:
            return Description(facts, False)
        return Description([(name, str(now / Path(value).relative_to(then)) if Path(value).is_relative_to(then) else value)
                            for name, value in facts], True)

    def all(self, name: str) -> list[str]:
        return [value for each, value in self.facts if each == name]

    def paths(self, name: str) -> list[Path]:
        return [Path(value) for value in self.all(name)]

    def path(self, name: str) -> Path:
        return self.paths(name)[0]

    @property
    def name(self) -> str:
        return self.all("name")[0]

    @property
    def compiler(self) -> list[str]:
        """CXX may have been several words, as in "ccache clang++"."""
        return [*self.all("compiler"), *shlex.split(self.all("compiler-arguments")[0])]

    @property
    def corpora(self) -> list[Path]:
        return [self.path("data") / "corpus", *self.paths("corpus")]

    @property
    def engine_files(self) -> list[Path]:
        files, folder = [], Path()
        for name, value in self.facts:
            if name == "folder":
                folder = Path(value)
            elif name == "file" and value:
                files.append(Path(os.path.normpath(folder / value)))
        return files

    def is_own(self, file: Path) -> bool:
        """Whether the file is the project's, and was neither generated nor fetched."""
        source, build = self.path("source"), self.path("build")
        return file.is_relative_to(source) and (source.is_relative_to(build) or not file.is_relative_to(build))
