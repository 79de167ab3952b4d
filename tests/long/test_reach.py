"""From an empty folder, `fuzz` reaches each capacity and each kind of history, and saves a case that replays."""
import json

from support.base import CANARY, CORPUS, UNHURRIED, UNTIMED, CommandTest

# The kind of failure, and the fewest and the most commands that its case may have.
FAULTS = {
    "many-moves": ("wrong move list", 0, 0),
    "full-board": ("wrong move list", 0, 0),
    "many-attackers": ("undefined behaviour", 0, 5),
    "long-batch": ("wrong answer", 65_536, 65_540),
    "many-plies": ("wrong answer", 65_536, 65_600),
    "invalid-run": ("wrong answer", 65_536, 65_600),
    "repetition": ("wrong answer", 20_000, 20_100),
    "after-end": ("wrong answer", 20_000, 20_100),
    "leak": ("memory leak", 1, 20),
}


class Reach(CommandTest):
    def test_each_is_found_shrunk_and_saved(self):
        for fault, (kind, fewest, most) in FAULTS.items():
            with self.subTest(fault):
                self.plant(fault)
                (bug,) = self.failures("fuzz", "--first", "--seed", "1", "--time", "120", "--out", fault, program=CANARY)
                self.assertEqual(bug["kind"], kind)
                saved_requests = (self.folder / bug["requests"]).read_text().splitlines()
                self.assertIn(sum(line.startswith(("play ", "queue ")) for line in saved_requests), range(fewest, most + 1))
                for saved in filter(None, (bug["file"], bug["raw_input"])):
                    self.run_command("replay", saved, program=CANARY, expect=1)

    def test_code_feedback_finds_a_branch_that_one_game_in_five_million_takes(self):
        """The time only ends a search that has lost its feedback."""
        self.plant("own-branch")
        # The control searches blindly for a minute. Only a machine that plays far more games in that time may meet the branch.
        with self.start("fuzz", "--seed", "1", "--json", "--engine", f"'{CANARY}' serve") as control:
            (blind,) = json.loads(control.communicate()[0])["results"]
        self.assertTrue(blind["verdict"] == "pass" or blind["counts"]["games"] > 1_000_000, blind)
        (bug,) = self.failures("fuzz", "--first", "--seed", "1", "--time", "2400", "--no-seeds", program=CANARY)
        self.assertEqual(bug["field"], "captured")
        self.assertIsNotNone(bug["raw_input"], "it was not a fuzz target that found it")

    def test_a_hang_that_spins_on_a_cars_capture_is_found_and_shrunk(self):
        self.plant("hang")
        (bug,) = self.failures("fuzz", *UNHURRIED, program=CANARY)
        self.assertEqual(bug["kind"], "timeout")
        self.assertLessEqual(len(bug["game"]["commands"]), 5)
        self.assertEqual(self.failures("replay", bug["file"], program=CANARY)[0]["kind"], "timeout")

    def test_a_hang_behind_a_slow_start_is_shrunk_and_has_its_stack(self):
        self.plant("slow-start-and-hang")
        (bug,) = self.failures("shrink", self.write("a.in", "6\n0 0 0 0\n0 0 1 0\n9 0 8 0\n1 0 1 1\n8 0 8 1\n1 1 8 1\n"),
                               "--time-limit", "0.3", "--time", "600", program=CANARY)
        self.assertEqual(bug["kind"], "timeout")
        self.assertLessEqual(len(bug["game"]["commands"]), 5)
        self.assertRegex(bug["lines"][0], r"^canary_adapter.cpp:\d+$")

    def test_a_race_has_its_line_every_time(self):
        self.plant("race")
        for seed in range(20):
            (bug,) = self.failures("fuzz", "--first", "--seed", seed, "--time", "120", "--no-seeds", "--out", seed,
                                   program=CANARY)
            self.assertRegex(bug["lines"][0], r"^canary_habits.cpp:\d+$")

    def test_a_hang_deep_in_a_search_that_does_not_repeat_still_fails_and_all_that_was_asked_is_saved(self):
        self.plant("stall")
        (bug,) = self.failures("fuzz", "--first", "--seed", "1", "--time-limit", "0.5", program=CANARY)
        self.assertEqual(bug["kind"], "timeout")
        self.assertRegex(bug["notes"][0], r"seen once, and in none of the \d+ new processes")
        (self.folder.parent / "stalled").unlink()
        self.assertEqual(self.failures("replay", bug["file"], "--time-limit", "0.5", program=CANARY)[0]["kind"], "timeout")

    def test_valgrind_places_an_uninitialised_read(self):
        self.plant("uninitialised")
        (bug,) = self.failures("replay", "--valgrind", CORPUS / "rules" / "car-lines.in", program=CANARY)
        self.assertEqual(bug["name"], "read of uninitialised memory")
        self.assertRegex(bug["lines"][0], r"^canary_adapter.cpp:\d+$")

    def test_with_the_contests_material_an_engine_that_assumes_it_passes_everything(self):
        self.plant("usual-pieces")
        self.run_command("fuzz", "--first", "--seed", "1", "--time", "60", program=CANARY, expect=1)
        for words in (["fuzz", "--seed", "1", *UNTIMED], ["verify"]):
            self.run_command(*words, "--material", "contest", program=CANARY)
        self.environment["DUCKCHESS_MATERIAL"] = "contest"
        self.run_command(program=f"{CANARY}-props")
