"""Every fault of the example of a search is caught, and its case fails again."""

from search_faults import EXPECTED
from support.base import needs_fuzzers
from support.searching import SearchingTest


@needs_fuzzers
class Searching(SearchingTest):
    def test_each_fault(self):
        for fault in EXPECTED:
            with self.subTest(fault):
                self.assert_caught(fault)
