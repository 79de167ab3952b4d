"""The example of a search is right."""

from support.base import CORPUS, needs_fuzzers
from support.searching import TEAL, SearchingTest


@needs_fuzzers
class Searching(SearchingTest):
    def test_the_right_engine_passes_the_corpus_and_verify(self):
        self.run_command("replay", CORPUS, program=TEAL)
        self.run_command("verify", program=TEAL)
