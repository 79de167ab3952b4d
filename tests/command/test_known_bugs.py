"""A bug that is set aside fails no run, and excuses no other."""

from support.base import CANARY, needs_fuzzers
from support.bitboard import HERON, PIPED
from support.campaigns import A_PASS, CAR, CampaignTest


class KnownBugs(CampaignTest):
    def test_a_known_bug_is_listed_and_fails_nothing_and_is_said_to_be_mended(self):
        file = self.set_aside(CAR)
        self.write("cases/other.requests", "position 4k4/9/9/9/9/9/9/9/9/R2K5 w\nplay 0 0 9 0\n")
        for words in (("fuzz", *A_PASS), ("replay", "cases"), ("replay", "cases", *PIPED)):
            with self.subTest(words):
                (known,) = self.report(*words, "--known", "known")["known"]
                self.assertEqual(known["file"], file)
                self.assertGreater(known["sightings"], 0)
        self.plant_all()
        self.assertEqual(self.report("replay", "cases", "--known", "known")["mended"], [file])
        self.assertIn(f"mended: the known case {file}", self.run_command("replay", "cases", "--known", file, program=HERON))

    def test_a_second_fault_of_the_same_piece_is_not_excused(self):
        self.assert_is_not_excused(CAR, "car-cannot-go-three-to-the-left")

    def test_a_second_fault_is_not_shrunk_to_a_known_one_that_takes_fewer_moves(self):
        self.assert_is_not_excused("car-cannot-go-three-to-the-left", CAR)

    def test_a_second_assertion_with_the_same_helper_and_words_is_not_excused(self):
        self.assert_is_not_excused("taking-a-horse-aborts", "taking-a-guard-aborts")

    def test_a_fault_that_breaks_the_same_invariant_is_not_excused_and_nor_is_its_saved_case(self):
        self.assert_is_not_excused("quiets-take-the-captain", "quiets-miss-the-last-square")
        (saved,) = (self.folder / "duckchess-out").glob("*.requests")
        self.assertIn("# told apart by: ", saved.read_text())
        self.report("replay", saved, "--known", "known", expect=1)

    def test_a_list_that_lacks_a_move_is_not_excused_by_one_that_has_a_move_too_many(self):
        self.plant_all("quiets-miss-the-last-square")
        regression = self.first_bug("--out", "regressions")["requests"]
        self.set_aside("quiets-take-the-captain")
        self.plant_all("quiets-take-the-captain", "quiets-miss-the-last-square")
        self.report("replay", regression, "--known", "known", expect=1)

    def test_a_known_case_that_fails_in_a_new_way_is_a_new_bug(self):
        file = self.set_aside("taking-a-horse-aborts")
        script = self.folder / file
        script.write_text(script.read_text().replace("bad state", "some other state"))
        (result,) = self.report("fuzz", "--first", "--known", "known", expect=1)["results"]
        self.assertEqual(result["known"], [])
        self.assertIn(f"the known case {file} now fails in another way than it says", "".join(result["failures"][0]["notes"]))

    def test_a_game_stands_only_for_a_failure_of_its_own_commands(self):
        self.write("known/old.in", "1\n3 0 4 0\n")
        self.plant_all("null-keeps-the-key")
        self.assertIn("does not fail by its commands", "".join(self.first_bug("--known", "known")["notes"]))

    @needs_fuzzers
    def test_the_sanitized_copy_still_searches_beside_a_known_overflow(self):
        self.set_aside("taking-a-car-overflows")
        self.environment["UBSAN_OPTIONS"] = "suppressions=/dev/null"
        (result,) = self.report("fuzz", *A_PASS, "--known", "known")["results"]
        self.assertGreater({row["name"]: row["commands"] for row in result["targets"]}["blind-sanitized"], 0)
        self.assertRegex("\n".join(result["notes"]),
                         r"(?s)suppressions in UBSAN_OPTIONS have no effect.*cut short: \d+, which is")

    def test_an_engine_that_cannot_start_is_not_excused_by_any_known_case(self):
        self.write("known/a.requests", "# failure: wrong answer (validity), at request 2\nposition start\nplay 3 0 4 0\n")
        self.plant("abort-before-main")
        self.assertEqual(self.failures("replay", "known", "--known", "known", program=CANARY)[0]["kind"], "crash")

    def test_a_path_that_is_missing_is_an_error(self):
        self.run_command("fuzz", "--known", "nowhere", program=HERON, expect=2)
        self.assertIn("nowhere", self.errors)
