"""What is shown is what was run: one failure in a report, in its file and in its lines."""

import re
import shlex

from support.base import CANARY, CORPUS
from support.one_failure import PIPED_TEAL, TEAL, OneFailureTest

CAR_CAPTURES = CORPUS / "rules" / "car-lines.in"
STALE_CAPTAIN = "8\n0 4 1 4\n9 2 7 4\n1 4 1 3\n9 1 7 2\n3 8 4 8\n7 2 5 3\n4 8 5 8\n5 3 3 2\n"
DUCK_TAKEN_FIRST = "position 4k4/9/9/9/9/9/9/d8/9/R3K4 w\nplay 0 0 2 0\n"


class TwoBugs(OneFailureTest):
    def test_a_crash_is_not_shrunk_into_another(self):
        self.assert_shrinks_to_the_same("stray-pointer", "another-stray-pointer")

    def test_two_aborts_through_one_helper_are_both_told(self):
        self.plant_mishaps("abort", "another-abort")
        self.case_of_a_late_mishap()
        self.write("early.requests", "position rnbakabnr/9/8d/p1p1p1p1p/9/9/P1P1P1P1P/D7D/d8/RNBAKABNR w\nplay 0 0 1 0\n")
        for engine in ((), PIPED_TEAL):
            summary = self.write("summary.md", "")
            self.run_command("replay", "late.requests", "early.requests", "--summary", summary, *engine, program=TEAL, expect=1)
            self.assertEqual(re.findall(r"^ {13}teal: (.*)", summary.read_text(), re.MULTILINE),
                             ["the duck list is out of step", "the soldier count is negative"])

    def test_an_overflow_that_comes_before_a_crash_is_the_whole_report(self):
        self.plant_mishaps("stray-pointer", "overflow")
        early = "position rnbakabnr/9/8d/p1p1p1p1p/9/9/P1P1P1P1P/D7D/d8/RNBAKABNR w\nplay 0 0 1 0\n"
        (bug,) = self.failures("replay", self.write("both.requests", early + DUCK_TAKEN_FIRST), program=TEAL)
        self.assertEqual((bug["name"], bug["request"], bug["signal"]), ("ASan heap-buffer-overflow", "play 0 0 1 0", None))
        self.assertTrue(bug["title"].endswith(bug["lines"][0]))
        self.assertIn("it was first noticed later, in teal, as this: crash: SIGSEGV", bug["notes"])
        self.assertIsNone(bug["game"]["why"], "no rule of the game has to do with it")

    def test_a_bisect_skips_a_case_that_fails_in_another_way_than_it_says(self):
        self.plant_mishaps(late="abort")
        (bug,) = self.failures("shrink", self.write("a.requests", DUCK_TAKEN_FIRST), program=TEAL)
        self.assertTrue(bug["file"].endswith(".in"))
        for late, code in (("abort", 1), ("another-abort", 125), ("overflow", 125), ("", 0), ("score", 0)):
            self.plant_mishaps(late)
            self.run_command("replay", "--bisect", bug["requests"], program=TEAL, expect=code)
            self.run_command("replay", "--bisect", bug["file"], program=TEAL, expect=code)
        self.run_command("replay", "--bisect", "missing.requests", program=TEAL, expect=125)


class OneBug(OneFailureTest):
    def test_the_cause_comes_before_the_symptom_in_each_subcommand(self):
        self.environment["PLANTED_FAULT"] = "captains-square-goes-stale"
        case = self.write("stale.in", STALE_CAPTAIN)
        (bug,) = self.failures("replay", case, program=TEAL)
        self.assertEqual((bug["name"], len(bug["game"]["commands"])), ("captains-are-tracked", 3))
        self.assertEqual(self.failures("shrink", case, program=TEAL)[0]["name"], "captains-are-tracked")
        self.assertIn("captains-are-tracked", self.run_command("explain", case, program=TEAL, expect=1).splitlines()[0])

    def test_a_fault_in_undo_is_saved_with_the_requests_of_its_report(self):
        self.environment["PLANTED_FAULT"] = "undo-loses-a-taken-duck"
        case = self.write("a.requests", DUCK_TAKEN_FIRST + "moves\nundo\nhash\nplay 0 0 1 0\nfen\n")
        (bug,) = self.failures("shrink", case, program=TEAL)
        self.assertEqual((bug["title"], bug["file"]), ("wrong position after undo", bug["requests"]))
        heading, *requests = (self.folder / bug["file"]).read_text().splitlines()
        self.assertEqual(heading, f"# failure: wrong position, at request {len(requests)}")
        self.assertEqual([requests], bug["script"]["games"])
        self.assertEqual(requests[-2:], ["undo", "fen"])
        self.assert_its_lines_show_it(bug)

        text = self.run_command("replay", case, program=TEAL, expect=1)
        self.assertIn("~d~", text)
        self.assertRegex(text, r"\n  actual     4k4/9/9/9/9/9/9/9/9/R3K4 w\n {29}\^\n")
        self.assertNotIn("why", text)

    def test_the_summary_of_a_script_counts_its_requests_though_none_is_a_command(self):
        (self.folder / "asks.requests").write_text("position start\nmoves\nperft 1\n")
        self.assertIn("PASS asks.requests: 3 requests\n", self.run_command("replay", "asks.requests"))

    def test_the_debugger_refuses_to_stop_before_a_request_that_a_game_does_not_have(self):
        (self.folder / "one.in").write_text("1\n3 0 4 0\n")
        self.run_command("one.in", "1000000", program=f"{TEAL}-debug", expect=2)
        self.assertIn("there is no request 1,000,000", self.errors)

    def test_the_reproduce_line_works_when_the_folder_begins_with_a_dash(self):
        self.plant("wrong")
        (bug,) = self.failures("shrink", CAR_CAPTURES, "--out=-o", program=CANARY)
        self.assertTrue(shlex.split(bug["reproduce"])[2].startswith("./-o/"), bug["reproduce"])
        self.assert_its_lines_show_it(bug)

    def test_an_engine_that_cannot_be_started_is_an_error_with_the_cause(self):
        engine = self.write("engine", "#!/no/such/interpreter\n")
        engine.chmod(0o755)
        self.run_command("replay", CAR_CAPTURES, "--engine", engine, expect=2)
        self.assertIn("No such file or directory", self.errors)
        self.assertNotIn("127", self.errors)
