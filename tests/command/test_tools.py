"""judge, gen, perft, suite, coverage, explain, replay, and the command line itself."""

import json
import os
import pty
import resource
import subprocess

from support.base import CORPUS, DUCKCHESS, FLAWED, CommandTest

ELEPHANT = CORPUS / "field" / "elephant-check-ignores-leg.in"
COMMANDS = "judge fuzz replay check shrink explain gen suite coverage verify perft corpus".split()


class Help(CommandTest):
    def test_every_command_has_help_with_examples(self):
        for command in COMMANDS:
            self.assertIn(f"Examples:\n  duckchess {command}", self.run_command(command, "--help"))

    def test_the_version_names_the_path_in_use(self):
        self.assertRegex(self.run_command("--version"), r"^duckchess \d+\.\d+\.\d+\n.*engine/(avx2|portable)\n$")

    def test_bad_usage_exits_2_and_names_the_cause(self):
        (self.folder / "empty").mkdir()
        for words, cause in [([], "Usage"), (["dance"], "dance"), (["fuzz", "--time", "nan"], "--time"),
                             (["gen", "--seed", "-1"], "--seed"), (["fuzz", "--jobs", "0"], "--jobs"),
                             (["perft", "x"], "DEPTH"), (["perft", "1", "--fen", "9 w"], "malformed FEN"),
                             (["judge", "--impl", "x"], "engine/portable"), (["judge", "gone.in"], "gone.in"),
                             (["judge", "empty"], "directory"), (["replay", "empty"], "nothing to test"),
                             (["check"], "nothing to test"), (["check", "empty"], "nothing to test"),
                             (["check", "--", "no-such-thing"], "no such command"), (["gen", "--", "x"], "no command"),
                             (["shrink", self.write("one.in", "1 3 0 4 0"), "--time", "600"], "does not fail"),
                             (["explain", ELEPHANT, "--at", "8"], "no command 8")]:
            with self.subTest(words):
                self.run_command(*words, expect=2)
                self.assertIn(cause, self.errors)

    def test_only_a_terminal_gets_colour_and_not_under_no_color(self):
        def on_terminal(no_color):
            self.environment.update(TERM="xterm", NO_COLOR=no_color)
            master, slave = pty.openpty()
            with self.start("replay", ELEPHANT, stdout=slave, stderr=slave):
                pass
            text = os.read(master, 4096)
            os.close(master)
            os.close(slave)
            return text

        self.assertIn(b"\x1b[", on_terminal(""))
        self.assertNotIn("\x1b", self.run_command("replay", ELEPHANT))
        self.assertNotIn(b"\x1b", on_terminal("1"))


class Judge(CommandTest):
    def test_every_implementation_answers_as_an_independent_solution_does(self):
        game = self.run_command("gen", "--seed", "3", "--commands", "20000")
        expected = self.run_command(program=FLAWED, stdin=game)
        for name in ("engine", "engine/portable", "reference"):
            self.assertEqual(self.run_command("judge", "--impl", name, stdin=game), expected)

    def test_it_answers_each_line_before_the_next_is_written(self):
        with self.start("judge", stdin=subprocess.PIPE) as judge:
            for lines, answer in [("2\n3 0 4 0\n", "red soldier;NA;no;no\n"), ("3 2 4 2\r\n", "Invalid command\n")]:
                judge.stdin.write(lines)
                judge.stdin.flush()
                self.assertEqual(judge.stdout.readline(), answer)
        self.assertEqual(judge.returncode, 0)

    def test_it_streams_a_game_that_is_larger_than_its_address_space(self):
        def confine():
            resource.setrlimit(resource.RLIMIT_AS, (40 << 20, 40 << 20))

        game = self.write("long.in", "12000000\n" + "0 0 0 0\n" * 12_000_000)
        with self.start("judge", game, stdout=subprocess.DEVNULL, preexec_fn=confine) as judge:
            self.assertEqual(judge.communicate()[1], "")
        self.assertEqual(judge.returncode, 0)

    def test_it_starts_from_a_position(self):
        output = self.run_command("judge", "--fen", "9/9/9/9/9/9/9/9/k8/K8 b", stdin="1\n1 0 0 0\n")
        self.assertEqual(output, "blue captain;red captain;no;yes\n")

    def test_output_that_cannot_be_written_is_an_error(self):
        with open("/dev/full", "w") as full, self.start("judge", ELEPHANT, stdout=full) as judge:
            self.assertIn("No space left", judge.communicate()[1])
        self.assertEqual(judge.returncode, 2)


class Tools(CommandTest):
    def test_gen_prints_a_seed_that_gives_the_same_game(self):
        game = self.run_command("gen")
        self.assertEqual(self.run_command("gen", "--seed", self.errors.split()[1]), game)

    def test_gen_makes_a_game_of_the_shape_asked_for(self):
        answers = self.run_command("judge", stdin=self.run_command("gen", "--seed", "1", "--shape", "horse-check"))
        self.assertGreaterEqual(answers.count(";yes;"), 950)
        self.run_command("gen", "--shape", "round", expect=2)
        self.assertIn("after-end", self.errors)

    def test_perft_ends_with_the_bare_number(self):
        self.assertEqual(self.run_command("perft", "0"), "1\n")
        self.assertEqual(self.run_command("perft", "3", "--impl", "reference", "--jobs", "2"), "80066\n")
        self.assertEqual(self.run_command("perft", "2", "--divide", "--fen", "8k/9/9/9/9/9/9/9/9/K8 w"),
                         "0 0 0 1: 2\n0 0 1 0: 2\n4\n")

    def test_suite_writes_the_files_asked_for_and_overwrites_nothing(self):
        self.run_command("suite", "--out", "tests", "--files", "2")
        for name in ("001.in", "001.ans", "002.in", "002.ans"):
            self.assertEqual((self.folder / "tests" / name).read_text(), (CORPUS / "suite" / name).read_text())
        mine = self.write("tests/001.in", "0\n")
        self.run_command("suite", "--out", "tests", "--files", "2", expect=2)
        self.assertEqual(mine.read_text(), "0\n")

    def test_coverage_names_what_is_missing(self):
        self.assertIn("end-piece: captain", self.run_command("coverage", ELEPHANT))
        families = {family["name"]: family for family in json.loads(self.run_command("coverage", "--json", ELEPHANT))["families"]}
        self.assertEqual(families["move"]["covered"], 7)
        self.assertEqual(len(families["move"]["missing"]), families["move"]["reachable"] - 7)

    def test_explain_shows_the_last_command_or_the_one_asked_for(self):
        self.assertIn("its leg (2,3) is occupied", self.run_command("explain", ELEPHANT))
        self.assertIn("Before command 2", self.run_command("explain", ELEPHANT, "--at", "2"))
        always_checks = self.script("always", "right | sed s/no/yes/")
        self.assertIn("actual", self.run_command("explain", ELEPHANT, "--at", "7", "--", always_checks, expect=1))
        self.assertIn("^^^ check", self.run_command("explain", ELEPHANT, "--", FLAWED, ELEPHANT.stem, expect=1))


class Replay(CommandTest):
    def test_a_wrong_saved_answer_fails_and_a_case_without_answers_passes(self):
        self.write("cases/deep/a.in", "1\n3 0 4 0\n")
        self.run_command("replay", "cases")
        self.write("cases/deep/a.ans", "Invalid command\n")
        self.assertIn(".ans file", self.failures("replay", "cases")[0]["detail"])

    def test_each_file_of_a_case_reads_the_same_in_every_form_that_people_save(self):
        files = {"a.fen": "9/9/9/9/9/9/9/9/k8/K8\u00a0b", "a.in": "1\n1\u30000\t0 0\n",
                 "a.ans": "blue captain;red captain;no;yes\n",
                 "b.requests": "position start\nplay 3 0 4 0\n"}
        for encoding, mark in (("utf-8", ""), ("utf-8", "\ufeff"), ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff")):
            for end in ("\n", "\r\n", "\r"):
                for name, text in files.items():
                    self.write(f"cases/{name}", (mark + text.replace("\n", end)).encode(encoding))
                self.assertEqual([result["counts"]["commands"] for result in self.results("replay", "cases")], [1, 1])
                self.assertEqual(self.run_command("judge", "--fen", files["a.fen"], "cases/a.in"), files["a.ans"])

    def test_text_in_another_encoding_is_refused_with_its_line(self):
        for text in ("1\n3 0 4 0\n".encode("utf-16-le"), "1\n3\u00a00 4 0\n".encode("latin-1")):
            self.run_command("replay", self.write("a.in", text), expect=2)
            self.assertRegex(self.errors, r"a\.in:[12]: expected")

    def test_a_fuzzers_corpus_is_replayed_when_named_but_not_beside_saved_cases(self):
        self.write("out/a.in", "0\n")
        self.write("out/corpus/game/" + "a" * 40, bytes([27, 36]))
        self.assertEqual([result["name"] for result in self.results("replay", "out")], ["out/a.in"])
        self.assertEqual([result["name"][-3:] for result in self.results("replay", "out/corpus")], ["aaa"])

    def test_one_unreadable_case_does_not_stop_the_rest(self):
        self.write("a.in", "1\n3 0 x 0\n")
        self.write("b.in", "1\n3 0 4 0\n")
        self.assertEqual([result["verdict"] for result in self.results("replay", ".", expect=2)], ["error", "pass"])
        self.assertIn("a.in:2:", self.errors)

    def test_a_program_gets_only_canonical_contest_legal_input(self):
        spy = self.script("spy", f'tee -a "{self.folder}/heard" | right')
        self.write("cases/a.in", "\ufeff1\r\n3 0\t4 0 \r\n")
        self.write("cases/b.in", "1\n3 0 4 -7\n")
        self.assertEqual([result["verdict"] for result in self.results("replay", "cases", "--", spy)], ["pass", "skipped"])
        self.assertEqual((self.folder / "heard").read_bytes(), b"1\n3 0 4 0\n")
        self.run_command("replay", "cases/b.in", "--", spy, expect=2)
        self.run_command("replay", "cases/b.in", "--beyond-contest", "--", DUCKCHESS, "judge")
