"""Each shape of project, with the versions of CMake that `scripts/test --long` has fetched."""

from support import shapes
from support.base import SOURCE, needs_fuzzers


@needs_fuzzers
class CMake3(shapes.ShapesTest):
    cmake = SOURCE / "build" / "tools" / "cmake-3.31" / "bin" / "cmake"


@needs_fuzzers
class CMake4(shapes.ShapesTest):
    cmake = SOURCE / "build" / "tools" / "cmake-4" / "bin" / "cmake"
