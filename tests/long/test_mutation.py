"""scripts/mutate on the project's own engine."""

from support.base import SOURCE, CommandTest


class Mutation(CommandTest):
    def test_the_first_mutant_is_killed_and_a_fuzz_that_had_no_time_catches_nothing(self):
        output = self.run_command("--count", "1", "--fuzz-time", "0.001", "--work", "work", program=SOURCE / "scripts" / "mutate")
        self.assertIn("1 mutants compiled: 1 killed", output)
        self.assertRegex(output, r"\nfuzzer +0 ")
