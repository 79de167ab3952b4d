"""A harness built round a wrong implementation must fail, in every one of its parts."""

import shutil

from support.base import BUILD, CANARY, CORPUS, UNHURRIED, CommandTest, limit_for, needs_fuzzers

CAR_CAPTURES = CORPUS / "rules" / "car-lines.in"


class Canaries(CommandTest):
    def test_with_no_fault_it_passes(self):
        self.run_command("replay", CORPUS / "field", program=CANARY)

    def test_replay_fails_on_a_wrong_answer_a_crash_and_a_hang(self):
        for fault, kind in (("wrong", "wrong answer"), ("crash", "crash"), ("hang", "timeout")):
            self.plant(fault)
            self.assertEqual(self.failures("replay", CAR_CAPTURES, *limit_for(fault), program=CANARY)[0]["kind"], kind)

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
        kinds = {"wrong": "wrong answer", "crash": "crash", "late:hang:0": "timeout", "overflow": "undefined behaviour"}
        for fault, kind in kinds.items():
            with self.subTest(fault):
                self.plant(fault)
                (bug,) = self.failures("fuzz", *UNHURRIED, "--out", kind, *limit_for(fault), program=CANARY)
                self.assertEqual(bug["kind"], kind)
                if fault == "overflow":
                    self.assertRegex(bug["lines"][0], r"^canary_adapter.cpp:\d+$")
                # Only the sanitized target shows an overflow, and how many runs of it fit in the time depends on the machine.
                self.assertLessEqual(len(bug["game"]["commands"]), 20 if fault == "overflow" else 5)
                self.assertEqual(self.failures("replay", bug["file"], *limit_for(fault), program=CANARY)[0]["kind"], kind)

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

    def test_no_subcommand_gives_a_verdict_without_a_copy_or_beside_a_stale_one(self):
        for part in ("bin", "libexec", "share"):
            shutil.copytree(BUILD / part, self.folder / part, symlinks=True)
        parts = self.folder / "libexec" / "duckchess"
        sanitized = parts / "duckchess-copies" / "duckchess" / "duckchess-engine-sanitized"
        self.write("corpus/game/" + "a" * 40, bytes([27, 36]))

        def assert_refused(cause):
            for words in (["fuzz"], ["verify"], ["corpus", "prune", "corpus"],
                          *([each, CAR_CAPTURES] for each in ("replay", "shrink", "explain"))):
                self.run_command(*words, program="bin/duckchess", expect=2)
                self.assertRegex(self.errors, f"{cause}.*: build the target duckchess again")

        sanitized.rename(self.folder / "aside")
        assert_refused("duckchess-engine-sanitized is missing")
        (self.folder / "aside").rename(sanitized)
        self.run_command("replay", CAR_CAPTURES, program="bin/duckchess")
        with (parts / "duckchess-engine").open("ab") as engine:
            engine.write(b"newer")
        assert_refused("duckchess-engine has changed")
