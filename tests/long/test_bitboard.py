"""Every fault of the bitboard example is caught, and its case fails again."""

from bitboard_faults import FAULTS
from support.bitboard import HERON, BitboardTest


class Bitboard(BitboardTest):
    def test_each_fault(self):
        for fault in FAULTS:
            with self.subTest(fault):
                self.caught(fault)

    def test_the_right_engine_passes_verify_and_the_properties(self):
        self.assertEqual(self.results("verify", program=HERON)[0]["counts"]["hashes"], 1_000_000)
        self.run_command(program=f"{HERON}-props")
