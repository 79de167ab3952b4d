"""What a search uses: a mistake in the example engine is caught, blamed on the right thing, and fails again."""

import shlex

from support.base import SOURCE, UNTIMED, needs_fuzzers
from support.searching import TEAL, SearchingTest

# One for each request that a search adds to the protocol, and one for a table of counts.
FAULTS = ("undo-keeps-captains-square", "hash-keeps-a-taken-piece", "captures-spare-the-captain", "attacks-leave-out-defence",
          "table-ignores-the-side")


class Searching(SearchingTest):
    @needs_fuzzers
    def test_a_fault_in_each_request_of_an_embedded_engine(self):
        for fault in FAULTS:
            with self.subTest(fault):
                self.assert_caught(fault)

    def test_a_fault_in_each_request_of_a_piped_engine(self):
        for fault in FAULTS:
            with self.subTest(fault):
                self.assert_caught(fault, "--engine", shlex.join([str(TEAL), "serve"]))

    def test_serve_takes_back_no_move_that_was_not_made(self):
        replies = self.run_command("serve", program=TEAL, stdin="undo\nplay 3 0 4 0\nundo\nundo\n")
        self.assertEqual(replies.splitlines(), ["?", "red soldier;NA;no;no", "ok", "?"])

    def test_the_debug_line_fails_in_one_process(self):
        self.environment["PLANTED_FAULT"] = "undo-keeps-the-end"
        (bug,) = self.failures("shrink",
                               SOURCE / "examples" / "search-engine" / "regressions" / "wrong-answer-validity-after-undo.in",
                               program=TEAL)
        words = shlex.split(bug["debug"])
        program, *words = words[words.index("--args") + 1:]
        with self.start(*words, program=program) as process:
            _, errors = process.communicate()
        self.assertNotEqual(process.returncode, 0, errors)
        del self.environment["PLANTED_FAULT"]
        self.run_command(*words, program=program)

    def test_without_a_fault_it_passes_through_a_pipe(self):
        self.run_command("fuzz", "--seed", "1", *UNTIMED, "--engine", shlex.join([str(TEAL), "serve"]))

    def test_without_a_fault_its_regressions_and_the_corpus_pass(self):
        self.run_command("replay", SOURCE / "examples" / "search-engine" / "regressions", SOURCE / "corpus" / "rules",
                         program=TEAL)
