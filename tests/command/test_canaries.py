"""A harness built round a wrong implementation must fail, in every one of its parts."""

import shutil

from support.base import BUILD, CANARY, CORPUS, UNHURRIED, CommandTest, needs_fuzzers

CAR_CAPTURES = CORPUS / "rules" / "car-lines.in"


class Canaries(CommandTest):
    def test_with_no_fault_it_passes(self):
        self.run_command("replay", CORPUS / "field", program=CANARY)

    def test_replay_fails_on_a_wrong_answer_a_crash_and_a_hang(self):
        for fault, kind in (("wrong", "wrong answer"), ("crash", "crash"), ("hang", "timeout")):
            self.plant(fault)
            self.assertEqual(self.failures("replay", CAR_CAPTURES, program=CANARY)[0]["kind"], kind)

    def test_the_properties_fail_with_a_shrunk_and_explained_game(self):
        self.plant("wrong")
        output = self.run_command("--gtest_filter=Equivalence*:*valid_moves*:Model*", program=f"{CANARY}-props", expect=1)
        self.assertRegex(output, r"wrong answer \(captured\): car's captures \([3-5] commands")
        self.assertIn("3 FAILED TESTS", output)

    def test_verify_fails_with_a_game_from_the_start(self):
        self.plant("wrong")
        (bug,) = self.failures("verify", program=CANARY)
        self.assertIsNone(bug["game"]["start"])

    @needs_fuzzers
    def test_fuzz_turns_each_kind_of_fault_into_a_short_case(self):
        kinds = {"wrong": "wrong answer", "crash": "crash", "hang": "timeout", "overflow": "undefined behaviour"}
        for fault, kind in kinds.items():
            with self.subTest(fault):
                self.plant(fault)
                (bug,) = self.failures("fuzz", *UNHURRIED, "--out", fault, program=CANARY)
                self.assertEqual(bug["kind"], kind)
                if fault == "overflow":
                    self.assertRegex(bug["lines"][0], r"^canary_adapter.cpp:\d+$")
                # Only the sanitized target shows an overflow, and how many runs of it fit in the time depends on the machine.
                self.assertLessEqual(len(bug["game"]["commands"]), 20 if fault == "overflow" else 5)
                self.assertEqual(self.failures("replay", bug["file"], program=CANARY)[0]["kind"], kind)

    @needs_fuzzers
    def test_a_failure_goes_into_the_corpus_in_one_step(self):
        self.plant("wrong")
        (bug,) = self.failures("fuzz", *UNHURRIED, "--no-seeds", program=CANARY)
        self.run_command("corpus", "merge", "corpus/regressions", bug["file"])
        self.run_command("replay", "corpus", program=CANARY, expect=1)
        self.run_command("replay", "corpus")

    @needs_fuzzers
    def test_a_target_run_by_hand_shrinks_and_saves_and_its_reproducer_replays(self):
        self.plant("wrong")
        self.run_command("-seed=1", "-runs=100000", program=f"{CANARY}-fuzz-game", expect=77)
        self.assertRegex(self.errors, r"expected +\w+ car;\w+ \w+;.*\n +actual +\w+ car;NA;")
        self.assertIn(f"{CANARY} replay ", self.errors)
        (saved,) = (self.folder / "duckchess-out").glob("*.in")
        self.assertLessEqual(int(saved.read_text().split()[0]), 5)
        (raw,) = self.folder.glob("crash-*")
        self.run_command("replay", raw, program=CANARY, expect=1)
        self.run_command("replay", raw)

    def test_without_its_copies_fuzz_says_what_is_missing(self):
        alone = self.write("bin/duckchess", (BUILD / "bin" / "duckchess").read_bytes())
        alone.chmod(0o755)
        shutil.copy(BUILD / "libexec/duckchess/duckchess-engine", self.write("libexec/duckchess/duckchess-engine", ""))
        self.run_command("fuzz", program=alone, expect=2)
        self.assertIn("build the target duckchess-fuzzers", self.errors)
