"""The bitboard example is right, and a fault in it is narrowed."""

from support.base import CORPUS
from support.bitboard import HERON, NARROWED, BitboardTest


class Bitboard(BitboardTest):
    def test_a_script_does_not_end_in_a_game_that_it_does_not_need(self):
        for seed in range(8):
            bug = self.caught("null-keeps-the-score", "--no-seeds", seed=seed)
            requests = [request for game in bug["script"]["games"] for request in game]
            self.assertEqual(requests[-1], bug["request"])
            self.assertIn("null", bug["script"]["games"][-1])
            self.assertLessEqual(len(requests), 6)

    def test_a_fault_in_each_request_of_an_embedded_engine_is_narrowed_to_a_few_pieces(self):
        for fault in NARROWED:
            with self.subTest(fault):
                self.assert_narrowed(fault)

    def test_the_right_engine_passes_the_corpus_verify_and_the_properties(self):
        self.run_command("replay", CORPUS / "rules", program=HERON)
        self.assertEqual(self.results("verify", program=HERON)[0]["counts"]["hashes"], 1_000_000)
        self.run_command(program=f"{HERON}-props")
