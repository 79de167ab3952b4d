"""Every planted fault is caught, and its report, its `reproduce` line and its `debug` line show one failure."""

import bitboard_faults
import search_faults
from mishaps import MISHAPS
from support.base import CANARY, UNHURRIED, limit_for, needs_fuzzers
from support.bitboard import BitboardTest
from support.one_failure import TEAL
from support.searching import SearchingTest

CANARY_FAULTS = ("wrong", "crash", "hang", "overflow", "stray-write", "shared-flag", "extra-move", "bulk-count", "many-moves",
                 "full-board", "garbage-move", "many-attackers", "count-crashes", "inconsistent", "one-command-crashes",
                 "usual-pieces", "late:wrong:3", "late:crash:3", "late:no-piece:3")


@needs_fuzzers
class PlantedFaults(SearchingTest, BitboardTest):
    def test_in_the_example_of_a_search(self):
        for fault in search_faults.EXPECTED:
            with self.subTest(fault):
                self.assert_caught(fault)

    def test_in_the_bitboard_example(self):
        for fault in bitboard_faults.FAULTS:
            with self.subTest(fault):
                self.caught(fault)

    def test_each_mishap(self):
        for mishap in MISHAPS:
            with self.subTest(mishap):
                self.plant_mishaps(mishap, mishap)
                self.assert_its_lines_show_it(self.failures("fuzz", *UNHURRIED, "--out", mishap, program=TEAL)[0])

    def test_in_the_canary(self):
        for fault in CANARY_FAULTS:
            with self.subTest(fault):
                self.plant(fault)
                (bug,) = self.failures("fuzz", *UNHURRIED, "--out", fault, *limit_for(fault), program=CANARY)
                self.assert_its_lines_show_it(bug)
