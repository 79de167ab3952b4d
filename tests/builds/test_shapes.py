"""Each shape of project, with the system's own CMake."""

from support import shapes
from support.base import needs_fuzzers


@needs_fuzzers
class Shapes(shapes.ShapesTest):
    pass
