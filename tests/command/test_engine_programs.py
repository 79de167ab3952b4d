"""An engine is a program of its own: what it does before main(), with threads, time and memory, is its own affair."""

import signal
import subprocess

from support.base import CANARY, CORPUS, DUCKCHESS, UNHURRIED, UNTIMED, CommandTest, wait_until

CAR_CAPTURES = CORPUS / "rules" / "car-lines.in"


class EnginePrograms(CommandTest):
    def replay(self, fault, *words, **options):
        self.plant(fault)
        game = self.write("a.in", "5\n0 0 1 0\n9 0 8 0\n1 0 1 1\n8 0 8 1\n1 1 8 1\n")
        return self.results("replay", game, *words, program=CANARY, **options)[0]

    def test_its_executable_holds_nothing_of_the_harness_but_the_server(self):
        symbols = subprocess.run(["nm", "-C", f"{CANARY}-engine"], text=True, stdout=subprocess.PIPE, check=True).stdout
        self.assertIn("duckchess::run_server", symbols)
        for name in ("duckchess::Judge", "duckchess::Board", "duckchess::Coprocess", "fmt::"):
            self.assertNotIn(name, symbols)

    def test_a_banner_spoils_neither_a_report_nor_the_line_protocol(self):
        self.assertEqual(self.replay("banner")["verdict"], "pass")
        self.assertEqual(self.run_command("serve", program=CANARY, stdin="position start\n"), "ok\n")
        self.assertIn("canary 1.0", self.errors)

    def test_an_abort_before_main_is_a_crash_with_its_words_and_its_stack(self):
        self.plant("abort-before-main")
        (bug,) = self.failures("fuzz", *UNHURRIED, program=CANARY)
        self.assertEqual((bug["kind"], bug["game"]["commands"]), ("crash", []))
        self.assertRegex(repr(bug["detail"]), "canary 1.0.*a table is too small")
        self.assertRegex(bug["lines"][0], r"^canary_habits.cpp:\d+$")
        script = self.write("a.requests", "position start\ncopy\n")
        self.assertEqual(self.failures("replay", script, program=CANARY)[0]["kind"], "crash")

    def test_a_thread_from_before_main_passes_and_a_race_has_both_stacks(self):
        self.assertEqual(self.replay("thread")["verdict"], "pass")
        self.plant("race")
        (bug,) = self.failures("fuzz", *UNHURRIED, "--no-seeds", program=CANARY)
        self.assertIn("data race", bug["title"])
        self.assertRegex(bug["lines"][0], r"^canary_habits.cpp:\d+$")
        self.assertRegex(repr(bug["detail"]), r"Previous \w+ of size.*canary_habits.cpp:\d+")

    def test_starting_up_has_a_limit_of_its_own(self):
        self.assertEqual(self.replay("slow-first-use", "--time-limit", "0.3")["verdict"], "pass")

    def test_a_hang_behind_a_slow_start_has_its_command_and_its_stack(self):
        (bug,) = self.replay("slow-start-and-hang", "--time-limit", "0.3", expect=1)["failures"]
        self.assertEqual((bug["kind"], bug["game"]["at"]), ("timeout", 5))
        self.assertRegex(bug["lines"][0], r"^canary_adapter.cpp:\d+$")

    def test_memory_over_the_limit_is_a_report_that_names_the_flag(self):
        self.assertEqual(self.replay("large-table", "--memory-limit", "300")["verdict"], "pass")
        for words in ((), ("--engine", f"'{CANARY}' serve")):
            result = self.replay("large-table", "--memory-limit", "100", *words, expect=2 if words else 1)
            self.assertIn("more than 100 MB; --memory-limit", str(result))

    def test_an_uninitialised_read_that_can_change_an_answer_does_not_pass(self):
        self.assertEqual(self.replay("unset-flag", expect=1)["failures"][0]["field"], "captured")

    def test_squares_off_the_board_in_a_move_list_are_its_bug(self):
        self.plant("garbage-move")
        (bug,) = self.failures("fuzz", *UNHURRIED, program=CANARY)
        self.assertIn("has an extra -86 170 31000 -2", repr(bug["detail"]))
        self.run_command("replay", bug["file"], "--html", "page.html", program=CANARY, expect=1)

    def test_fuzz_begins_with_the_harnesss_own_cases_and_scripts(self):
        self.write("regressions/a.requests", "position start\nplay 5 5 2 7\nposition start")
        facts = f"name canary\ncorpus {self.folder}/regressions\n"
        self.plant("one-command-crashes")
        output = self.run_command("--harness", facts, "", CANARY.parent, "fuzz", *UNTIMED, expect=1)
        self.assertRegex(output, "it was found in .*regressions/a.requests")

    def test_no_engine_outlives_the_command_even_behind_a_wrapper(self):
        self.plant("hang")
        wrapper = self.script("wrapper", f'"{CANARY}" serve\nexit')
        with self.start("replay", CAR_CAPTURES, "--engine", wrapper, "--time-limit", "600", program=DUCKCHESS) as command:
            wait_until(lambda: any(int(stat.rpartition(b")")[2].split()[11]) > 20
                                   for stat in self.process_files("stat").values()))
            command.send_signal(signal.SIGKILL)
        wait_until(lambda: not self.processes())
