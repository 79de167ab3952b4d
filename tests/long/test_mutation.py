"""scripts/mutate on the project's own engine, and NAME-mutate on another."""

from support.base import SOURCE, CommandTest
from support.projects import ProjectTest, Shape


class Mutation(CommandTest):
    def test_the_first_mutant_is_killed_and_a_fuzz_that_had_no_time_catches_nothing(self):
        output = self.run_command("--count", "1", "--fuzz-time", "0.001", "--work", "work", program=SOURCE / "scripts" / "mutate")
        self.assertIn("1 mutants compiled: 1 killed", output)
        self.assertRegex(output, r"\nfuzzer +0 ")


class Embedded(ProjectTest):
    def test_it_gives_a_score_to_a_source_in_any_encoding_behind_a_compiler_cache(self):
        self.environment["CCACHE_DIR"] = str(self.folder / "cache")
        self.set_up(Shape(environment={"CXX": "ccache clang++-19"}))
        self.build()
        engine = self.project / "pond.cpp"
        engine.write_bytes(engine.read_bytes() + "// 鸭棋\n".encode("gbk"))
        self.assertRegex(self.run_command("--count", "2", program=f"{self.command}-mutate"), r"2 .*killed")
