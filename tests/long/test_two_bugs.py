"""With any two crashes or broken invariants together, shrinking a case of one never ends on the other."""

from itertools import combinations

from mishaps import MISHAPS
from support.one_failure import PIPED_TEAL, OneFailureTest


class TwoBugs(OneFailureTest):
    def test_every_pair(self):
        for number, pair in enumerate(combinations(MISHAPS, 2)):
            late, early = pair if number % 2 == 0 else reversed(pair)
            with self.subTest(late=late, early=early):
                self.assert_shrinks_to_the_same(late, early)

    def test_two_of_one_kind_in_a_piped_engine(self):
        for late in ("stray-pointer", "abort", "exception"):
            with self.subTest(late):
                self.assert_shrinks_to_the_same(late, "another-" + late, *PIPED_TEAL)
