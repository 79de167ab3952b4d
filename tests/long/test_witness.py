"""Engines that take too long for every change: `serve` under `verify`, and one that nobody here wrote."""
import os

from support.base import CANARY, DUCKCHESS, SOURCE, CommandTest


class Witness(CommandTest):
    def test_fairy_stockfish_agrees_on_the_moves_of_a_hundred_thousand_positions(self):
        first_seed = 1000 * int(os.environ.get("DUCKCHESS_PROPERTY_SEED", "0"))
        compared = 0
        for seed in range(first_seed, first_seed + 100):
            (result,) = self.results("fuzz", "--seed", seed, "--time", "15", "--no-seeds",
                                     "--engine", SOURCE / "examples" / "fairy-stockfish" / "adapter.py")
            compared += result["counts"]["move_lists"]
            if compared >= 100_000:
                break
        print(f"Fairy-Stockfish agrees on {compared} move lists, from seed {first_seed}")
        self.assertGreaterEqual(compared, 100_000)

    def test_serve_passes_verify_and_a_wrong_engine_does_not(self):
        (piped,), (linked,) = self.results("verify", "--engine", f"'{DUCKCHESS}' serve"), self.results("verify")
        self.assertEqual(piped["counts"], linked["counts"])
        self.plant("wrong")
        self.assertEqual(self.failures("verify", "--engine", f"'{CANARY}' serve")[0]["field"], "captured")
