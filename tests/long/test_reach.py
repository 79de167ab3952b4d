"""From an empty folder, `fuzz` reaches each capacity and each kind of history, and saves a case that replays."""
from support.base import CANARY, CORPUS, UNTIMED, CommandTest

# The kind of failure, and the fewest and the most commands that its case may have.
FAULTS = {
    "many-moves": ("wrong move list", 0, 0),
    "full-board": ("wrong move list", 0, 0),
    "many-attackers": ("undefined behaviour", 0, 5),
    "long-batch": ("wrong answer", 65_536, 65_540),
    "many-plies": ("wrong answer", 65_536, 65_600),
    "invalid-run": ("wrong answer", 1, 65_600),  # The commands that a replay sweeps are part of the run.
    "repetition": ("wrong answer", 20_000, 20_100),
    "after-end": ("wrong answer", 20_000, 20_100),
    "leak": ("memory leak", 1, 20),
}


class Reach(CommandTest):
    def test_each_is_found_shrunk_and_saved(self):
        for fault, (kind, fewest, most) in FAULTS.items():
            with self.subTest(fault):
                self.plant(fault)
                (bug,) = self.failures("fuzz", "--seed", "1", "--time", "120", "--out", fault, program=CANARY)
                self.assertEqual(bug["kind"], kind)
                self.assertIn(int((self.folder / bug["file"]).read_text().split()[0]), range(fewest, most + 1))
                for saved in filter(None, (bug["file"], bug["raw_input"])):
                    self.run_command("replay", saved, program=CANARY, expect=1)

    def test_code_feedback_finds_a_branch_that_the_blind_search_misses(self):
        self.plant("own-branch")
        self.run_command("fuzz", "--seed", "1", "--time", "60", "--engine", f"'{CANARY}' serve")
        (bug,) = self.failures("fuzz", "--seed", "1", "--time", "1200", "--no-seeds", program=CANARY)
        self.assertEqual(bug["field"], "captured")

    def test_valgrind_places_an_uninitialised_read(self):
        self.plant("uninitialised")
        (bug,) = self.failures("replay", "--valgrind", CORPUS / "rules" / "car-lines.in", program=CANARY)
        self.assertEqual(bug["name"], "read of uninitialised memory")
        self.assertRegex(bug["lines"][0], r"^canary_adapter.cpp:\d+$")

    def test_with_the_contests_material_an_engine_that_assumes_it_passes_everything(self):
        self.plant("usual-pieces")
        self.run_command("fuzz", "--seed", "1", "--time", "60", program=CANARY, expect=1)
        for words in (["fuzz", "--seed", "1", *UNTIMED], ["verify"]):
            self.run_command(*words, "--material", "contest", program=CANARY)
        self.environment["DUCKCHESS_MATERIAL"] = "contest"
        self.run_command(program=f"{CANARY}-props")
