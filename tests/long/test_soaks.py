"""Longer runs of what CI does briefly. DUCKCHESS_SOAK sets the seconds for each."""

import os

from support.base import BUILD, FLAWED, CommandTest

SECONDS = os.environ.get("DUCKCHESS_SOAK", "30")


class Soaks(CommandTest):
    def test_a_right_program_gets_no_report_while_the_fuzzer_loads_the_machine_and_finds_nothing(self):
        with self.start("fuzz", "--seed", "1", "--time", SECONDS) as fuzz:
            print(self.run_command("check", "--seed", "1", "--time", SECONDS, "--", FLAWED))
            output, errors = fuzz.communicate()
        print(output)
        self.assertEqual(fuzz.returncode, 0, errors)

    def test_the_properties_hold_on_many_more_games(self):
        seed = os.environ.get("DUCKCHESS_PROPERTY_SEED", "2")
        print(f"The properties' seed is {seed}")
        self.environment["RC_PARAMS"] = f"seed={seed} max_success=1000 max_size=150"
        self.run_command(program=BUILD / "cli" / "duckchess-props")

    def test_check_finds_every_deliberate_fault(self):
        for fault in self.run_command("--list", program=FLAWED).split():
            with self.subTest(fault):
                self.assertEqual(len(self.failures("check", "--seed", "1", "--first", "--time", "120", "--", FLAWED, fault)), 1)

    def test_check_finds_a_fault_behind_each_long_run_and_total(self):
        for fault in ("run=900:Invalid", "run=900:;NA;no", "total=900:horse"):
            with self.subTest(fault):
                (bug,) = self.failures("check", "--first", "--time", "600", "--", FLAWED, fault)
                self.assertEqual(bug["kind"], "missing output")
