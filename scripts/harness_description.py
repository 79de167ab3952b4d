"""What duckchess_add_harness() has written down about a harness, for the tools that measure it."""

from dataclasses import dataclass
from pathlib import Path

SOURCE_SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp"}


@dataclass
class Description:
    facts: list[tuple[str, str]]

    @staticmethod
    def read(path: Path) -> "Description":
        return Description([(name, value) for name, _, value in (line.partition(" ") for line in path.read_text().splitlines())])

    def all(self, name: str) -> list[str]:
        return [value for each, value in self.facts if each == name]

    def paths(self, name: str) -> list[Path]:
        return [Path(value) for value in self.all(name)]

    def path(self, name: str) -> Path:
        return self.paths(name)[0]

    @property
    def name(self) -> str:
        return self.all("name")[0]

    def is_own(self, file: Path) -> bool:
        """Whether the file is the project's, and was neither generated nor fetched."""
        source, build = self.path("source"), self.path("build")
        return file.is_relative_to(source) and (source.is_relative_to(build) or not file.is_relative_to(build))
