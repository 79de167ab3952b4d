"""What is under test remembers. However late a fault comes, it is not passed, and its case shows it again."""

import signal
import subprocess

from support.base import BUILD, CANARY, CORPUS, HAS_FUZZERS, SOURCE, UNHURRIED, CommandTest, needs_fuzzers, wait_until
from support.late_faults import PIPED, SUBCOMMANDS, LateFaultTest, faults_for

EXAMPLE = SOURCE / "examples" / "piped-engine" / "engine.py"


class Remembering(LateFaultTest):
    def test_every_subcommand_catches_a_late_fault(self):
        for engine in ((), PIPED):
            for subcommand in SUBCOMMANDS:
                self.assert_caught(subcommand, engine, "wrong", 50)

    def test_every_kind_of_late_fault_is_shrunk(self):
        for engine in ((), PIPED):
            for fault in faults_for(engine):
                self.assert_caught("shrink", engine, fault, 1)

    @needs_fuzzers
    def test_a_fault_that_only_a_fuzz_target_lives_long_enough_for_is_repeated(self):
        self.plant("late:crash:300")
        (bug,) = self.failures("fuzz", *UNHURRIED, "--no-seeds", program=CANARY)
        self.assertEqual(len(bug["script"]["games"]), 301)
        self.assertTrue(list(self.folder.glob("duckchess-out/corpus/*/*")), "what it found before it failed is kept")
        self.assertRegex(bug["lines"][0], r"^canary_adapter.cpp:\d+$")

    @needs_fuzzers
    def test_a_flag_that_all_games_share_is_two_short_games(self):
        self.plant("shared-flag")
        (bug,) = self.failures("fuzz", *UNHURRIED, program=CANARY)
        first, second = bug["script"]["games"]
        self.assertLessEqual(len(first) + len(second), 20)
        self.assertEqual(bug["detail"], "it is blue's turn, but should be red's")
        self.assertEqual((bug["request"], bug["game"]["before"]), ("fen", bug["expected"]))
        self.assert_fails_again(bug)
        replies = self.run_command("serve", stdin=(self.folder / bug["file"]).read_text(), program=CANARY)
        self.assertTrue(replies.startswith("ok\n") and replies.endswith(" b\n"), replies)

        self.run_command("corpus", "merge", "kept/regressions", bug["file"])
        self.assertIn("it was found in kept/regressions/",
                      self.run_command("fuzz", "--first", "--corpus", "kept", program=CANARY, expect=1))
        self.run_command("replay", "kept/regressions")

    @needs_fuzzers
    def test_a_target_run_by_hand_and_a_property_have_a_late_fault_shrunk_too(self):
        self.plant("late:wrong:20")
        self.run_command("-seed=1", program=f"{CANARY}-fuzz-game-fast", expect=77)
        self.assertIn("Games 1 to 20, each", self.errors)
        self.assertIn("Games 1 to 20, each", self.run_command("--gtest_filter=Equivalence*", program=f"{CANARY}-props", expect=1))

    def test_a_failure_that_comes_one_time_in_five_is_shrunk_and_says_how_often(self):
        self.plant("flaky:crash")
        for engine in ((), PIPED):
            (bug,) = self.failures("shrink", CORPUS / "rules" / "car-lines.in", "--time", "120", *engine, program=CANARY)
            self.assertLessEqual(sum(map(len, self.games_in(bug))), 3)
            self.assertIn("it does not always fail: it did in 4 of 20 new processes", bug["notes"])
            for _ in range(5):
                self.assert_fails_again(bug)

    def test_a_malformed_script_is_an_error_with_its_line(self):
        self.run_command("replay", self.write("a.requests", "position start\nplay 1 2\n"), expect=2)
        self.assertIn("a.requests:2: a number is missing", self.errors)
        captains = "position 4k4/9/9/9/9/9/9/9/9/4K4"
        for script, cause in ((f"{captains} w moves 0414", ':1: .*"moves" is left over'),
                              (f"{captains} w - - 0 1 e0e1", ':1: "e0e1" is left'),
                              ("position start moves 0414", ':1: "moves" is left over'),
                              ("position start\ndrop", ":2: there is no `copy`"),
                              ("position start\nqueue 3 0 4 0\nqueue 6 0 5 0\nposition start\nbatch", ":2: no `batch`"),
                              ("position start\n\nqueue 3 0 4 0", ":3: no `batch`")):
            self.run_command("replay", self.write("a.requests", script), expect=2)
            self.assertRegex(self.errors, cause)
        self.run_command("perft", "1", "--fen", "4k4/9/9/9/9/9/9/9/9/4K4 w MOVES 0414", expect=2)

    def test_the_side_to_move_may_be_in_any_case_and_fens_own_counters_are_ignored(self):
        script = "POSITION 4k4/9/9/9/9/9/9/9/9/4K4 B - - 0 1\nplay 9 4 8 4\nundo\n"
        self.run_command("replay", self.write("a.requests", script), program=BUILD / "tests" / "faulty-teal")

    def test_a_program_is_given_a_script_only_if_it_is_one_game(self):
        self.write("cases/one.requests", "position start\nplay 3 0 4 0\n")
        self.write("cases/two.requests", "position start\nposition start\n")
        results = self.results("replay", "cases", "--", self.script("solution", "right"))
        self.assertEqual([result["verdict"] for result in results], ["pass", "skipped"])


class OneDeadline(CommandTest):
    def test_a_slow_engine_is_incomplete_when_its_time_is_up(self):
        self.plant("slow")
        for engine in (PIPED, ()) if HAS_FUZZERS else (PIPED,):
            (result,) = self.results("fuzz", "--time", "1", "--jobs", "1", *engine, program=CANARY, expect=2)
            self.assertTrue(result["incomplete"])
            self.assertLess(result["work"]["done"], result["work"]["required"] - 100)

    def test_a_count_that_is_too_deep_for_the_reference_keeps_to_the_time_and_blames_nobody(self):
        case = self.write("deep.requests", "position start\nperft 12\n")
        for engine in ((), PIPED):
            self.assertTrue(self.results("shrink", case, "--time", "1", *engine, expect=2)[0]["incomplete"])
        with self.start("replay", case) as replay:
            wait_until(self.engine_is_answering)
            replay.terminate()
            self.assertIn("INCOMPLETE", replay.communicate()[0])

    def test_perft_and_verify_report_a_hang_and_a_crash_in_a_count(self):
        for engine in ((), PIPED):
            for fault, title in (("count-hangs", "timeout"), ("count-crashes", "crash: SIGFPE")):
                self.plant(fault)
                output = self.run_command("perft", "3", "--time-limit", "0.3", *engine, program=CANARY, expect=1)
                self.assertRegex(output, f'(?s)^{title} .*no reply to "perft 3"')
        self.plant("count-hangs")
        (bug,) = self.failures("verify", "--time-limit", "0.3", program=CANARY)
        self.assertEqual(bug["kind"], "timeout")

    def test_verify_reports_and_writes_its_files_after_a_signal(self):
        self.plant("slow")
        for number in (signal.SIGINT, signal.SIGTERM):
            with self.start("verify", "--jobs", "2", "--junit", f"{number.name}.xml", program=CANARY) as verify:
                wait_until(self.engine_is_answering)
                verify.send_signal(number)
                self.assertRegex(verify.communicate()[0], "^INCOMPLETE verify: .* after 0 of the 4 stages")
            self.assertIn("<error", (self.folder / f"{number.name}.xml").read_text())

    def test_a_right_engine_that_is_slow_and_buffers_its_replies_passes_on_a_busy_machine(self):
        text = EXAMPLE.read_text().replace("import sys\n", "import select, sys, time\n").replace(
            "for line in sys.stdin:", "for line in open(0, 'rb', 0):\n        line = line.decode(); time.sleep(0.002)").replace(
            "flush=True", "flush=not select.select([0], [], [], 0)[0]")
        self.write("case.requests", "position start\n" + "play 0 0 0 0\n" * 1000 + "perft 2\n")
        hogs = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(4)]
        try:
            self.run_command("replay", "case.requests", "--time-limit", "1", "--engine", self.write("engine.py", text))
        finally:
            for hog in hogs:
                hog.kill()
                hog.wait()


class Advice(CommandTest):
    def test_shrink_does_not_send_an_engine_elsewhere(self):
        self.run_command("shrink", self.write("a.requests", "position start\n"), *PIPED, expect=2)
        self.assertTrue(self.errors.endswith("does not fail, in 50 runs\n"), self.errors)

    def test_a_raw_input_over_the_limit_is_refused(self):
        self.run_command("replay", self.write("crash-1", bytes(2 << 20)), expect=2)
        self.assertIn("over the limit of 1 MB", self.errors)
