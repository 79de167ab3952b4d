"""Every fault of the example of a search is caught, and its case fails again."""

from search_faults import EXPECTED
from support.base import CORPUS, needs_fuzzers
from support.searching import TEAL, SearchingTest


@needs_fuzzers
class Searching(SearchingTest):
    def test_each_fault(self):
        for fault in EXPECTED:
            with self.subTest(fault):
                self.assert_caught(fault)

    def test_the_right_engine_passes_the_corpus_and_verify(self):
        self.run_command("replay", CORPUS, program=TEAL)
        self.run_command("verify", program=TEAL)
