"""What duckchess_add_harness() has written down about a harness, for the tools that measure it."""

import os
from dataclasses import dataclass
from pathlib import Path

SOURCE_SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp"}


@dataclass
class Description:
    facts: list[tuple[str, str]]

    @staticmethod
    def read(path: Path) -> "Description":
        lines = path.read_text(errors="surrogateescape").split("\n")
        return Description([(name, value) for name, _, value in (line.partition(" ") for line in lines)])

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
