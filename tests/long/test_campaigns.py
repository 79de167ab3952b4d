"""Searches that take longer to meet, or to get past, their faults."""

import shutil

from support.bitboard import HERON
from support.campaigns import A_PASS, CAR, CampaignTest
from support.one_failure import TEAL


class Campaigns(CampaignTest):
    def test_a_hang_a_crash_and_a_wrong_rule_do_not_hide_each_other(self):
        faults = ["taking-an-elephant-hangs", "taking-a-soldier-aborts", "car-cannot-go-three-to-the-left"]
        self.plant_all(*faults)
        self.assert_each_is_told_once(faults, self.failures("fuzz", "--seed", "1", "--time-limit", "0.5", program=self.program))

    def test_the_other_symptoms_of_a_known_bug_fail_no_run(self):
        self.set_aside(CAR)
        for words in (("fuzz", "--seed", "1"), ("verify",)):
            self.assertEqual(len(self.report(*words, "--known", "known")["known"]), 1)
        self.plant_all(CAR, "quiets-take-the-captain")
        self.assertIn("quiets", self.failures("verify", "--known", "known", program=self.program)[0]["title"])

    def test_a_fault_that_looks_like_a_known_one_is_not_excused(self):
        for self.program, known, other in (
                (HERON, "no-check-through-a-ducks-first-leg", "no-check-through-an-elephants-leg"),
                (HERON, "null-keeps-the-score", "search-leaves-its-score-in-the-root"),
                (TEAL, "undo-loses-a-taken-duck", "undo-restores-the-wrong-side"),
                (TEAL, "hash-keeps-a-taken-piece", "hash-key-is-zero"),
                (TEAL, "hash-of-a-set-up-lacks-the-side", "perft-has-five-plies"),
                (TEAL, "perft-forgets-to-unmake-the-end", "perft-has-five-plies")):
            with self.subTest(other):
                shutil.rmtree(self.folder / "known", ignore_errors=True)
                self.assert_is_not_excused(known, other)

    def test_a_count_is_not_put_down_to_a_hash_that_confuses_other_positions_than_its_own(self):
        self.program = TEAL
        self.set_aside("hash-has-no-side")
        self.write("deep.requests", "position 4k4/9/9/9/9/9/9/9/9/4K4 w\nperft 6\n")
        self.plant_all("hash-has-no-side", "perft-has-five-plies")
        self.report("replay", "deep.requests", "--known", "known", expect=1)

    def test_a_count_is_put_down_to_a_hash_that_its_own_moves_leave_stale(self):
        self.program = TEAL
        self.set_aside("hash-keeps-a-taken-piece")
        self.write("stale.requests", "position k8/9/9/9/9/9/9/9/9/1R6K b\nperft 2\n"
                                     "position k8/9/9/9/4a4/9/9/9/9/4R3K w\nplay 0 4 5 4\nundo\nplay 0 4 0 1\nperft 2\n")
        self.report("replay", "stale.requests", expect=1)
        self.report("replay", "stale.requests", "--known", "known")

    def test_a_count_that_only_follows_from_a_known_bug_fails_no_run(self):
        for self.program, known in ((TEAL, "hash-has-no-side"), (TEAL, "undo-keeps-captains-square")):
            with self.subTest(known):
                shutil.rmtree(self.folder / "known", ignore_errors=True)
                self.set_aside(known)
                self.report("fuzz", *A_PASS, "--known", "known")

    def test_killers_that_outlive_a_search_are_found_under_every_seed(self):
        self.plant_all("nodes-depend-on-the-position", "killers-outlive-the-search")
        for seed in (1, 2, 3):
            self.assertEqual(self.failures("fuzz", "--first", "--seed", seed, program=self.program)[0]["name"], "nodes")

    def test_a_generation_that_wraps_is_found(self):
        self.program = TEAL
        self.plant_all("generation-wraps")
        self.assertEqual(self.first_bug()["name"], "perft-counts-moves")
