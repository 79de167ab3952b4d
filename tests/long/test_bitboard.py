"""Every fault of the bitboard example is caught, and its case fails again."""

from bitboard_faults import FAULTS
from support.base import CORPUS
from support.bitboard import HERON, NARROWED, BitboardTest


class Bitboard(BitboardTest):
    def test_each_fault(self):
        for fault in FAULTS:
            with self.subTest(fault):
                self.caught(fault)

    def test_a_fault_in_each_request_of_an_embedded_engine_is_narrowed_to_a_few_pieces(self):
        for fault in NARROWED:
            with self.subTest(fault):
                self.assert_narrowed(fault)

    def test_the_right_engine_passes_the_corpus_verify_and_the_properties(self):
        self.run_command("replay", CORPUS / "rules", program=HERON)
        self.assertEqual(self.results("verify", program=HERON)[0]["counts"]["hashes"], 1_000_000)
        self.run_command(program=f"{HERON}-props")
