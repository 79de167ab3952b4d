"""What a maintainer is told about a fault in an engine."""
import json
import shlex

from support.base import CANARY, CORPUS, UNTIMED, CommandTest, needs_fuzzers

CAR_CAPTURES = CORPUS / "rules" / "car-lines.in"


class EngineReports(CommandTest):
    def bug(self, fault, *words):
        self.plant(fault)
        (bug,) = self.failures(*words, program=CANARY)
        return bug

    def assert_points_at_the_canary(self, bug):
        (own,) = [frame for frame in bug["stack"] if frame["own"]]
        self.assertRegex(own["place"], r"/canary_adapter.cpp:\d+$")
        self.assertEqual(bug["lines"], [own["place"].rpartition("/")[2]])
        self.assertIn(own["place"], (self.folder / bug["log"]).read_text())

    @needs_fuzzers
    def test_a_crash_has_its_signal_its_whole_stack_and_a_log(self):
        bug = self.bug("crash", "shrink", CAR_CAPTURES)
        self.assertEqual((bug["signal"], bug["subject"]), ("SIGSEGV", "canary, built with sanitizers"))
        self.assertIn("canary fails at the same request: crash: SIGSEGV", bug["notes"])
        self.assert_points_at_the_canary(bug)
        self.assertIn("main", [frame["function"] for frame in bug["stack"]])
        text = self.run_command("replay", "duckchess-out", program=CANARY, expect=1)
        self.assertRegex(text, r"stack +.*spoil_capture.*canary_adapter.cpp:\d+\n( +.*canary_adapter.cpp:\d+\n)+  in ")
        self.assertNotIn("ignored", text)

    def test_a_crash_or_a_hang_in_the_sweep_is_shown_as_its_one_command(self):
        self.write("empty.in", "0\n")
        for fault, kind in (("one-command-crashes", "crash"), ("one-command-hangs", "timeout")):
            bug = self.bug(fault, "replay", "empty.in")
            self.assertEqual((bug["kind"], bug["game"]["commands"], bug["game"]["at"]), (kind, [[5, 5, 2, 7]], 1))

    def test_a_wrong_move_list_is_narrowed_to_a_bare_position_and_one_move(self):
        bug = self.bug("extra-move", "shrink", CAR_CAPTURES)
        self.assertEqual((bug["position"], bug["move"]), ("4k4/9/9/9/9/9/9/9/9/1NB1K4 w", [0, 1, 1, 3]))
        self.assertIn("its leg (0,2) is occupied", bug["game"]["why"])
        program, *words = shlex.split(bug["perft"])
        self.assertIn("0 1 1 3: 1\n", self.run_command(*words, program=program))
        self.run_command("replay", bug["file"], program=CANARY, expect=1)

    def test_a_wrong_count_names_a_miscounted_move_and_perft_shows_it(self):
        bug = self.bug("bulk-count", "shrink", self.write("duck.in", "2\n3 0 4 0\n6 4 5 4\n"))
        self.assertRegex(bug["position"], r"^4k4/9/9/9/9/9/9/(D8|8D)/9/4K4 w$")
        self.assertEqual(bug["move"][0], 2)
        program, *words = shlex.split(bug["perft"])
        wrong = int(self.run_command(*words, program=program, expect=1).split()[-1])
        self.assertIn(f"its perft 2 is {wrong}", self.errors)
        self.assertEqual(int(self.run_command("perft", "2", "--fen", bug["position"], program=CANARY)), wrong)
        self.assertGreater(int(self.run_command("perft", "2", "--fen", bug["position"])), wrong)

    @needs_fuzzers
    def test_a_leak_fails_a_saved_case_with_its_stack_or_is_said_to_be_unseen(self):
        self.plant("leak")
        replay = ("replay", CAR_CAPTURES)
        if not self.results(*replay)[0]["notes"]:  # LeakSanitizer can run here.
            (bug,) = self.failures(*replay, program=CANARY)
            self.assertEqual(bug["kind"], "memory leak")
            self.assertIn("main", [frame["function"] for frame in bug["stack"]])
            self.assertRegex(bug["lines"][0], r"^canary_adapter.cpp:\d+$")
        self.environment["ASAN_OPTIONS"] = "detect_leaks=0"
        self.assertIn("leaks were not looked for", self.results(*replay, program=CANARY)[0]["notes"][0])

    @needs_fuzzers
    def test_a_stray_write_that_crashes_a_later_game_is_caught_in_the_act(self):
        bug = self.bug("stray-write", "fuzz", "--first", "--seed", "1", "--no-seeds")
        self.assertEqual(bug["name"], "ASan heap-buffer-overflow")
        self.assert_points_at_the_canary(bug)
        self.run_command("replay", bug["file"], program=CANARY, expect=1)

    @needs_fuzzers
    def test_an_engine_may_assume_the_usual_pieces_if_it_says_so(self):
        self.plant("usual-pieces")
        self.write("cars.in", "0\n")
        self.write("cars.fen", "4k4/9/9/9/9/9/9/9/9/RRR1K4 w")
        self.assertIn("MATERIAL contest", self.run_command("replay", "cars.in", program=CANARY, expect=1))
        results = self.results("replay", "--material", "contest", "cars.in", CAR_CAPTURES, program=CANARY)
        self.assertCountEqual([result["verdict"] for result in results], ["skipped", "pass"])
        self.run_command("-seed=1", "-runs=300", program=f"{CANARY}-fuzz-position-fast", expect=77)
        self.environment["DUCKCHESS_MATERIAL"] = "contest"
        self.run_command("-seed=1", "-runs=300", program=f"{CANARY}-fuzz-position-fast")

    def test_one_bug_is_told_once_however_many_cases_it_fails(self):
        self.plant("wrong")
        summary = self.write("summary.md", "An earlier step.\n")
        for name in ("a", "b```", "c"):
            self.write(f"cases/{name}.in", CAR_CAPTURES.read_text())
        text = self.run_command("replay", "cases", "--summary", summary, program=CANARY, expect=1)
        self.assertEqual((text.count("Before command"), text.count("FAIL")), (1, 3))
        page = summary.read_text()
        self.assertTrue(page.startswith("An earlier step.\n### duckchess replay failed\n"))
        self.assertEqual(page.count("Before command"), 1)
        self.assertIn("0 passed, 3 failed", page)
        self.run_command("replay", "cases/b```.in", "--summary", summary, program=CANARY, expect=1)
        self.assertIn("````text\n", summary.read_text())

    @needs_fuzzers
    def test_a_pass_records_what_it_tested(self):
        report = json.loads(self.run_command("fuzz", "--json", "--seed", "1", *UNTIMED, program=CANARY))
        self.assertIn(report["tested"]["version"], self.run_command("--version"))
        self.assertEqual(report["tested"]["implementations"],
                         [{"name": "canary", "members": ["consistent", "perft", "batch play", "copy"]}])
        (result,) = report["results"]
        self.assertLessEqual({"game", "game-fast", "position", "position-fast", "blind", "blind-sanitized", "blind-zeroed"},
                             {target["name"] for target in result["targets"] if target["new_inputs"] > 0})
        self.assertEqual(sum(target["commands"] for target in result["targets"]), result["counts"]["commands"])
