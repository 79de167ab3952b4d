"""A folder of submissions: grading them, and making tests against them."""
import csv
import zipfile

from support.base import CORPUS, FLAWED, UNTIMED, CommandTest


class Teachers(CommandTest):
    def submit(self, faults):
        for name, fault in faults.items():
            self.script(f"class/{name}", f'exec "{FLAWED}" {fault}')

    def rows(self, name):
        self.assertTrue((self.folder / name).read_bytes().startswith(b"\xef\xbb\xbf"))
        with open(self.folder / name, encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def test_saved_cases_say_whose_they_are_and_the_csv_keeps_names_as_text(self):
        self.submit(dict.fromkeys(("s01/duck.sh", "s02/duck.sh", "张三.sh"), "captain-never-checks"))
        self.script('=1+"2"', "true")
        results = self.results("check", "class", "--trust", "--first", expect=1)
        self.assertEqual([result["failures"][0]["file"].partition("-wrong")[0] for result in results],
                         ["duckchess-out/s01-duck", "duckchess-out/s02-duck", "duckchess-out/张三"])
        self.run_command("check", '=1+"2"', "class/张三.sh", "--trust", *UNTIMED, "--csv", "marks.csv", expect=1)
        self.assertEqual([(row["name"], row["verdict"], row["bugs"]) for row in self.rows("marks.csv")],
                         [('\'=1+"2"', "fail", "1"), ("class/张三.sh", "fail", "1")])

    def test_replay_grades_every_submission_as_one_table(self):
        self.submit({"right": "", "wrong": "captain-never-checks"})
        self.script("class/crashes", "kill -SEGV $$")
        self.write("class/broken.c", "no")
        self.write("data/1.in", "1\n3 0 4 0\n")
        self.write("data/2.in", (CORPUS / "field" / "captain-never-checks.in").read_text())
        table = self.run_command("replay", "data", "--csv", "marks.csv", "--trust", "--", "class", expect=2)
        for row in (r"crashes +fail +C +C +0/2", r"right +pass +\. +\. +2/2", r"wrong +fail +\. +W +1/2",
                    r"broken.c +error +- +-"):
            self.assertRegex(table, row)
        self.assertEqual([(row["verdict"], row["tests passed"], row["tests"]) for row in self.rows("marks.csv")],
                         [("error", "0", ""), ("fail", "0", "2"), ("pass", "2", "2"), ("fail", "1", "2")])

    def test_the_page_holds_each_test_once_however_many_programs_fail_it(self):
        self.run_command("suite", "--out", "data", "--files", "11")
        sizes = []
        for programs in (1, 20):
            self.submit({f"s{number}": "guard-kept-in-palace" for number in range(programs)})
            self.run_command("replay", "data", "--trust", "--html", "page.html", "--", "class", expect=1)
            sizes.append((self.folder / "page.html").stat().st_size)
        self.assertLess(sizes[0], 400_000)
        self.assertLess(sizes[1] - sizes[0], 19 * 3000)

    def test_one_file_can_fail_every_wrong_solution(self):
        self.submit({"right": "", "a": "captain-never-checks", "b": "one-horse-move-missing", "c": "one-duck-leg-missing"})
        table = self.run_command("suite", "--trust", "--against", "class", "--files", "1", "--out", "data", *UNTIMED)
        self.assertRegex(table, r"class/b +fail +W +0/1")
        verdicts = [result["verdict"] for result in self.results("replay", "data", "--trust", "--", "class", expect=1)]
        self.assertEqual(verdicts, ["fail", "fail", "fail", "pass"])

    def test_a_wrong_solution_that_does_not_fit_is_named(self):
        for name, length in (("a", 1), ("b", 0)):
            self.script(f"class/{name}", f'cat >in; [ "$(head -1 in)" = {length} ] && exit 3; right <in')
        output = self.run_command("suite", "--trust", "--against", "class", "--files", "1", "--out", "data", expect=1)
        self.assertEqual(output.count("none of the 1 files fails it"), 1)

    def test_the_luogu_layout_is_a_flat_zip_and_old_files_are_pointed_out(self):
        self.run_command("suite", "--out", "data", "--files", "2")
        self.run_command("suite", "--out", "data", "--files", "1", "--layout", "luogu")
        self.assertIn("001.ans 001.in 002.ans 002.in", self.errors)
        self.run_command("suite", "--out", "data", "--files", "1", "--layout", "luogu")  # The same bytes, or it would refuse.
        with zipfile.ZipFile(self.folder / "data" / "data.zip") as archive:
            self.assertEqual({name: archive.read(name) for name in archive.namelist()},
                             {"001.in": (self.folder / "data/001.in").read_bytes(),
                              "001.out": (self.folder / "data/001.ans").read_bytes()})
