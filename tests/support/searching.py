"""Runs the example of a search with one of its faults."""

from search_faults import EXPECTED
from support.base import UNHURRIED
from support.one_failure import TEAL, OneFailureTest


def commands_in(bug):
    if bug["script"]:
        return sum(request.startswith("play") for game in bug["script"]["games"] for request in game)
    return len(bug["game"]["commands"])


class SearchingTest(OneFailureTest):
    def assert_caught(self, fault, *words):
        title, most, _ = EXPECTED[fault]
        self.environment["PLANTED_FAULT"] = fault
        (bug,) = self.failures("fuzz", *UNHURRIED, "--out", fault, *words, program=TEAL)
        self.assertRegex(bug["title"], title)
        self.assertLessEqual(commands_in(bug), most)
        self.assertIsNone(bug["cause"], "it is no mistake in a rule")
        self.assert_its_lines_show_it(bug)
        return bug
