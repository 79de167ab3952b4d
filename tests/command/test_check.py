"""Finding, telling apart, shrinking and reporting the bugs of outside programs."""

import json
import shlex
import signal
from xml.etree import ElementTree

from support.base import CONFINED, CORPUS, FLAWED, SOURCE, UNTIMED, CommandTest, wait_until

PYTHON_SOLUTION = (SOURCE / "examples" / "solutions" / "right.py").read_text()
LONG_GAME = CORPUS / "suite" / "010.in"
QUICK = ("--seed", "1", "--first", "--time", "120")

# Right for as long as no command is valid.
C_PROGRAM = r"""
#include <stdio.h>
int main(void) {
  int count = 0;
  BODY
  if (scanf("%d", &count) != 1) return 0;
  while (count--) puts("Invalid command");
  return 0;
}
"""


def c_program(body=""):
    return C_PROGRAM.replace("BODY", body)


class Finding(CommandTest):
    def test_a_right_program_passes_and_the_pass_says_what_was_tried(self):
        self.assertRegex(self.run_command("check", *CONFINED, *UNTIMED, FLAWED),
                         r"^PASS .*games, .*commands, 100% of the game's rules")
        self.assertFalse((self.folder / "duckchess-out").exists())

    def test_a_bug_is_saved_with_a_command_that_reproduces_it(self):
        (bug,) = self.failures("check", *QUICK, "--", FLAWED, "one-duck-leg-missing")
        self.assertEqual((bug["field"], bug["rule"], bug["expected"]), ("validity", "duck's legs", "Invalid command"))
        self.assertLessEqual(len(bug["game"]["commands"]), 7)
        self.assertEqual((self.folder / bug["file"]).with_suffix(".ans").read_text().splitlines(), bug["game"]["answers"])
        program, *words = shlex.split(bug["reproduce"])
        self.assertIn(bug["game"]["why"], self.run_command(*words, program=program, expect=1))

    def test_the_number_of_jobs_does_not_change_the_result(self):
        games = [self.failures("check", *QUICK, "--jobs", jobs, "--out", jobs,
                               "--", FLAWED, "one-soldier-check-missing")[0]["game"] for jobs in (1, 3)]
        self.assertEqual(games[0], games[1])

    def test_three_separate_bugs_get_three_reports(self):
        bugs = self.failures("check", "--seed", "1", *UNTIMED, "--", FLAWED,
                             "horse-legs-diagonal", "elephant-check-ignores-leg", "captain-never-checks")
        self.assertEqual(sorted(bug["rule"].split("'")[0] for bug in bugs), ["captain", "elephant", "horse"])
        self.assertEqual(len(list((self.folder / "duckchess-out").glob("*.in"))), 3)

    def test_programs_that_ctrl_c_leaves_untested_do_not_pass(self):
        for name in "ab":
            self.script(f"class/{name}", f'touch "{self.folder}/begun"; right')
        with self.start("check", "class", "--trust", "--time", "600") as check:
            wait_until((self.folder / "begun").exists)
            check.send_signal(signal.SIGINT)
            self.assertIn("INCOMPLETE class/b: interrupted", check.communicate()[0])
        self.assertEqual(check.returncode, 2)

    def test_shrink_takes_a_long_game_to_a_few_moves(self):
        (bug,) = self.failures("shrink", LONG_GAME, "--time", "120", "--", FLAWED, "only-the-mover-checks")
        self.assertEqual(bug["game"]["shrunk_from"], 1000)
        self.assertLessEqual(len(bug["game"]["commands"]), 6)

    def test_an_interrupted_shrink_saves_the_best_so_far(self):
        # It confirms the failure, cuts the tail, and then meets a program that has stopped answering.
        program = self.script("stalls", f'echo >> "{self.folder}/runs"; [ $(wc -l < "{self.folder}/runs") -le 7 ] || '
                                        f'sleep 100; "{FLAWED}" only-the-mover-checks')
        with self.start("shrink", LONG_GAME, "--json", "--time", "600", "--", program) as shrink:
            wait_until(lambda: "sleep" in self.processes())
            shrink.send_signal(signal.SIGINT)
            report = json.loads(shrink.communicate()[0])
        self.assertEqual((shrink.returncode, report["interrupted"]), (1, True))
        saved = self.folder / report["results"][0]["failures"][0]["file"]
        self.assertLess(int(saved.read_text().split()[0]), 1000)

    def test_a_folder_gives_a_table_and_one_broken_program_stops_nothing(self):
        self.script("class/ann", "right")
        self.script("class/bob", f'"{FLAWED}" guard-kept-in-palace')
        self.write("class/cat.c", "int main( {")
        self.write("class/notes.txt", "not a program")
        output = self.run_command("check", "class", "--trust", "--first", *UNTIMED, expect=2)
        self.assertRegex(output, r"class/ann +pass +\.\nclass/bob +fail +X\nclass/cat.c +error +-\n")
        self.assertIn("cannot build class/cat.c", self.errors)


class Building(CommandTest):
    def replay(self, *words, **options):
        self.write("invalid.in", "2\n0 0 0 0\n4 4 5 5\n")
        return self.results("replay", "invalid.in", *CONFINED, *words, **options)[0]

    def test_c_is_compiled_as_a_judge_would(self):
        self.write("a.c", c_program('\n#if !defined ONLINE_JUDGE || !defined __OPTIMIZE__\nreturn 1;\n#endif'))
        self.replay("--", "a.c")
        self.replay("--flags=-O1", "--", "a.c")
        self.replay("--flags=-O0", "--", "a.c", expect=1)
        self.assertIn("--O0", self.replay("--O0", "--", "a.c", expect=1)["failures"][0]["reproduce"])

    def test_an_old_program_falls_back_to_its_standard(self):
        self.write("old.cpp", c_program("int constexpr = 0;"))
        self.assertIn("c++98", self.results("check", *QUICK, *CONFINED, "old.cpp", expect=1)[0]["notes"][0])

    def test_undefined_behaviour_is_reported_apart_from_wrong_answers(self):
        self.write("ub.c", c_program("volatile int big = 2147483647; big = big + 1;"))
        self.replay("--", "ub.c")
        (bug,) = self.replay("--sanitize", "--", "ub.c", expect=1)["failures"]
        self.assertEqual((bug["kind"], bug["name"]), ("undefined behaviour", "UBSan at ub.c:5"))

    def test_python_is_run_and_its_syntax_errors_cannot_be_built(self):
        self.write("wrong.py", PYTHON_SOLUTION.replace('"yes" if over', '"no" if over'))
        self.assertEqual(self.failures("check", "--seed", "1", "--first", *UNTIMED, *CONFINED, "wrong.py")[0]["field"], "over")
        self.write("broken.py", "def (")
        self.run_command("check", *CONFINED, "broken.py", expect=2)
        self.assertIn("SyntaxError", self.errors)

    def test_a_silent_program_is_told_about_named_files_and_can_use_them(self):
        self.write("files.c", c_program('freopen("data.in", "r", stdin); freopen("data.out", "w", stdout);'))
        (result,) = self.results("check", *QUICK, *CONFINED, "files.c", expect=1)
        self.assertEqual(result["failures"][0]["kind"], "missing output")
        self.assertIn("--input-file and --output-file", result["notes"][1])
        self.replay("--input-file", "data.in", "--output-file", "data.out", "--", "files.c")
        self.assertFalse((self.folder / "data.out").exists())


class Reports(CommandTest):
    def test_whatever_a_program_prints_stays_text(self):
        nasty = r"\033[2J\033]0;title\007 </script><img src=x onerror=alert(1)> ]]> & \000\377\357\277\276"
        program = self.script("<b>\x1b&.sh", f"printf '{nasty}' >&2; printf '{nasty}\\n'; right | sed 1d")
        words = ("check", *QUICK, "--trust", program, "--junit", "junit.xml", "--html", "page.html")
        self.assertNotRegex(self.run_command(*words, expect=1) + self.errors, "[\x00-\x09\x0b-\x1f]")
        self.assertIn(r"\x1b[2J", self.failures(*words)[0]["actual"])
        self.assertIn("<img src=x", ElementTree.parse(self.folder / "junit.xml").find(".//failure").text)
        page = (self.folder / "page.html").read_text()
        self.assertEqual((page.count("</script>"), page.count("<img")), (2, 0))

    def test_a_run_that_cannot_begin_still_writes_its_reports(self):
        report = json.loads(self.run_command("check", "gone.cpp", "--json", "--junit", "junit.xml", expect=2))
        self.assertEqual((report["version"], report["exit_code"]), (1, 2))
        self.assertEqual(ElementTree.parse(self.folder / "junit.xml").find("testsuite").get("errors"), "1")
