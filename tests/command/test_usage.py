"""A command line that would ignore a flag, pass over a program or overwrite an input is refused before anything happens."""

import shutil

from support.base import FLAWED, CommandTest


class Usage(CommandTest):
    def setUp(self):
        super().setUp()
        for name, text in (("a.in", "1\n0 0 0 0\n"), ("a.ans", "Invalid command\n"), ("a.requests", "position start\n"),
                           ("data/input1.txt", "0\n"), ("data/output1.txt", ""), ("data/2.in", "0\n"), ("class/a.py", "pass"),
                           ("a.cpp", ""), ("a.h", ""), ("raw/game/" + "a" * 40, "\0"), ("marks.csv", "kept")):
            self.write(name, text)
        self.script("class/run", "right")
        for name in ("solution", "a.out"):
            shutil.copy(FLAWED, self.folder / name)

    def assert_refused(self, line, cause):
        def contents():
            return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

        with self.subTest(line):
            before = contents()
            self.assertEqual(self.run_command(*line.split(), expect=2), "")
            self.assertIn(cause, self.errors)
            self.assertTrue(contents() == before)

    def test_a_flag_that_cannot_apply_is_refused(self):
        for line in ("check class --first --csv marks.csv", "replay a.in --sanitize", "replay a.in --O0",
                     "shrink a.in --flags=-O1",
                     "explain a.in --input-file a", "replay a.in --beyond-contest", "replay a.in --trust",
                     "replay a.in --submission",
                     "replay a.in --engine ./solution --valgrind", "replay a.in --engine ./solution --sanitize",
                     "perft 1 --engine ./solution --impl reference", "replay a.in --material any -- ./solution",
                     "replay a.in --engine ./solution -- ./solution", "replay a.in --valgrind -- a.cpp",
                     "check --sanitize -- ./solution",
                     "check --trust -- ./solution", "check class --compiler g++", "check class/a.py --O0",
                     "suite --out new --time 1"):
            self.assert_refused(line, "applies only")

    def test_a_forgotten_pair_of_dashes_passes_no_program(self):
        for line in ("replay a.in ./solution", "replay a.in ./a.out", "replay solution", "replay a.in class/run",
                     "replay data class",
                     "replay a.in python3 class/a.py", "shrink a.in ./solution", "explain a.in a.cpp"):
            self.assert_refused(line, "put -- before it")

    def test_no_report_replaces_or_joins_what_the_run_reads(self):
        (self.folder / "link.xml").symlink_to("a.ans")
        for line in ("replay a.in --junit a.ans", "replay a.requests --junit a.requests", "replay a.in --junit link.xml",
                     "replay a.in gone.in --csv a.ans", "explain a.in --html a.fen", "replay data --summary data/output1.txt",
                     "replay data --junit data/2.out", "check class --html class/run", "check --html a.cpp class",
                     "check a.cpp --csv a.h",
                     "replay a.in --junit solution -- ./solution", "fuzz --engine ./solution --junit solution",
                     f"fuzz --corpus raw --junit raw/game/{'a' * 40}", "replay a.in --junit new --html ./new"):
            self.assert_refused(line, "name another file")

    def test_a_report_may_replace_an_earlier_one_beside_the_cases(self):
        for _ in range(2):
            self.run_command("replay", "data", "--junit", "data/report.xml", "--html", "/dev/null", "--csv", "/dev/null")

    def test_a_word_in_brackets_is_taken_as_it_is(self):
        for name in ("[a,b]", "[]", "++"):
            self.write(f"{name}/1.in", "0\n")
            (result,) = self.results("replay", name, "--junit", "[x]")
            self.assertEqual(result["name"], f"{name}/1.in")
        self.assertTrue((self.folder / "[x]").exists())
        self.run_command("perft", "1", "--engine", "[ -f a.in ] && echo refused || [ 1 ]", expect=2)
        self.assertIn('its reply is "refused"', self.errors)
