"""Checks a right solution into which a test has put a slip."""

import shlex

from support.base import CONFINED, SOURCE, UNTIMED, CommandTest

SOLUTION = (SOURCE / "bench" / "solutions" / "differences.cpp").read_text()
REACH = "  switch (g[x][y] | 32) {"
MOVE = "      g[u][v] = g[x][y];"


class SlipTest(CommandTest):
    def bugs(self, *changes, source=SOLUTION):
        for old, new in zip(changes[::2], changes[1::2]):
            self.assertEqual(source.count(old), 1, old)
            source = source.replace(old, new)
        self.write("a.cpp", source)
        return self.failures("check", "--seed", "1", *UNTIMED, *CONFINED, "a.cpp")

    def assert_reproduces(self, bug):
        program, subcommand, *words = shlex.split(bug["reproduce"])
        self.assertEqual(self.failures(subcommand, *words, program=program)[0]["title"], bug["title"])
