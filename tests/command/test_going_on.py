"""A search goes on after a bug, and tells each one once."""

import re
import shlex

from support.base import UNHURRIED, UNTIMED
from support.bitboard import BASELINE, HERON
from support.campaigns import A_PASS, CAR, CampaignTest


class GoingOn(CampaignTest):
    def test_a_wrong_rule_two_assertions_and_a_broken_invariant_do_not_hide_each_other(self):
        faults = [CAR, "duck-takes-duck-aborts", "taking-a-guard-aborts", "quiets-take-the-captain"]
        self.plant_all(*faults)
        self.assert_each_is_told_once(faults, self.failures("fuzz", *A_PASS, program=HERON))

    def test_a_bug_is_printed_while_the_search_goes_on(self):
        self.plant_all("null-keeps-the-key")
        with self.start("fuzz", "--time", "600", program=HERON) as fuzz:
            first = next(line for line in fuzz.stdout if line.startswith("fuzz: bug"))
            self.assertIsNone(fuzz.poll())
            fuzz.terminate()
            rest = fuzz.stdout.read()
        self.assertRegex(first, "^fuzz: bug 1: broken invariant: hash.* after null")
        self.assertIn("FAIL fuzz: 1 bug in", rest)

    def test_replay_tells_each_bug_once_with_the_cases_that_show_it(self):
        for number in range(3):
            y = 2 * number
            self.write(f"cases/soldier-{number}.in", f"3\n3 {y} 4 {y}\n6 {y} 5 {y}\n4 {y} 5 {y}\n")
        self.write("cases/car.requests", "position 4k4/9/9/9/9/9/9/9/9/R2K5 w\nplay 0 0 9 0\n")
        self.plant_all(CAR, "taking-a-soldier-aborts")
        output = self.run_command("replay", "cases", program=HERON, expect=1)
        self.assertEqual(len(re.findall("^  reproduce", output, re.MULTILINE)), 2)
        self.assertRegex(output, r"bug 2 +crash.*negative\)\n +cases/soldier-0.in\n +cases/soldier-1.in\n +cases/soldier-2.in\n")

    def test_a_report_says_whether_the_baseline_fails_too_and_whether_it_is_the_same_build(self):
        self.plant_all(CAR)
        self.assertIn("the baseline passes this case", self.first_bug(*BASELINE)["notes"])
        (result,) = self.results("fuzz", *UNHURRIED, "--baseline", shlex.join([str(HERON), "serve"]), program=HERON, expect=1)
        self.assertIn("the baseline fails this case too: wrong answer (validity)", result["failures"][0]["notes"])
        self.assertIn("the baseline is this very build, so it can show no change", result["notes"])

    def test_only_asks_one_thing_and_says_so(self):
        self.plant_all("quiets-take-the-captain")
        for name, asked in (("search", "act search"), ("gives_check", "gives-check"), ("undo-restores", "undo")):
            (result,) = self.report("fuzz", "--only", name, "--seed", "1", *UNTIMED)["results"]
            self.assertEqual((result["only"], [each["name"] for each in result["asked"]]), (name, [asked]))
        self.assertIn("PASS fuzz: `search` alone", self.run_command("fuzz", "--only", "search", *UNTIMED, program=HERON))
        self.assertIn("quiets-take-nothing", self.first_bug("--only", "quiets")["title"])
        self.run_command("fuzz", "--only", "ponder", program=HERON, expect=2)
        self.assertIn('no action, request or invariant "ponder"; it has search, pick,', self.errors)

    def test_what_a_search_relies_on(self):
        for faults, title in ((["is-valid-ignores-a-ducks-legs"], "is-valid-agrees-with-moves"),
                              (["clock-is-stated", "undo-keeps-a-clock"], "clock after undo"),
                              (["nodes-depend-on-the-position", "killers-outlive-the-search"], "nodes")):
            with self.subTest(title):
                self.plant_all(*faults)
                bug = self.first_bug("--no-seeds")
                self.assertEqual(bug["title"], "broken invariant: " + title)
                self.assertFalse(self.fails_with_only(",".join(faults[:-1]), bug))
