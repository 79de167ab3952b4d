"""A pass is earned: work that was not finished, and files that were not read, never pass in silence."""

import json
import shutil
import signal
from xml.etree import ElementTree

from support.base import BUILD, CANARY, CONFINED, FLAWED, CommandTest, needs_fuzzers, wait_until

MOVE, RIGHT, WRONG = "1\n3 0 4 0\n", "red soldier;NA;no;no\n", "Invalid command\n"


class Check(CommandTest):
    def test_an_unfinished_suite_is_incomplete_in_every_format(self):
        slow = self.script("slow", "sleep 0.2; right")
        words = ("check", "--time", "0.5", "--jobs", "1", "--junit", "junit.xml", "--html", "page.html", "--", slow)
        self.assertRegex(self.run_command(*words, expect=2), r"^INCOMPLETE .*--time ran out after \d+ of the \d+ games")
        self.assertIn("is incomplete", self.errors)
        (result,) = self.results(*words, expect=2)
        self.assertEqual((result["verdict"], result["incomplete"]), ("error", True))
        self.assertEqual(ElementTree.parse(self.folder / "junit.xml").find(".//error").get("message"), result["reason"])
        self.assertIn(result["reason"], (self.folder / "page.html").read_text())

    def test_a_crowded_folder_gives_no_wrong_program_a_pass(self):
        for number in range(100):
            self.script(f"class/{number}", f'"{FLAWED}" one-car-check-leg-missing')
        with self.start("check", "class", "--trust", "--time", "1", "--json") as check:
            results = json.loads(check.communicate()[0])["results"]
        self.assertIn(check.returncode, (1, 2))
        self.assertEqual(len(results), 100)
        for result in results:
            self.assertTrue(result["verdict"] == "fail" or result["incomplete"], result)

    def test_a_slow_starter_gets_the_broadest_games_first(self):
        slow = self.script("slow", f'sleep 0.2; "{FLAWED}" elephant-check-ignores-leg')
        (result,) = self.results("check", "--first", "--", slow, expect=1)
        self.assertLess(result["counts"]["games"], 10)
        self.assertRegex(result["notes"][0], r"not finished.*after \d+ of the \d+ games")

    def test_without_a_limit_the_suite_is_finished_however_slow_the_program(self):
        (result,) = self.results("check", "--jobs", "2", "--", self.script("slow", "sleep 0.15; right"))
        self.assertEqual(result["work"]["done"], result["work"]["required"])
        self.assertIn("possible lengths", result["notes"][0])
        self.assertRegex(self.errors, r"game \d+ of \d+")

    def test_a_fault_behind_a_long_run_or_total_or_one_length_is_found(self):
        for fault in ("run=900:;yes;no", "total=15:;blue ", "length=677"):
            with self.subTest(fault):
                (bug,) = self.failures("check", "--first", "--time", "600", "--", FLAWED, fault)
                self.assertEqual(bug["kind"], "missing output")

    def test_a_finding_of_ubsan_survives_a_long_standard_error(self):
        self.write("ub.c", r"""#include <stdio.h>
            void chatter(void) { for (int i = 0; i < 9000; ++i) fputs("still thinking\n", stderr); }
            int main(void) { volatile int big = 2147483647; chatter(); big = big + 1; chatter(); }""")
        self.write("none.in", "0\n")
        self.assertEqual(self.failures("replay", "none.in", "--sanitize", *CONFINED, "--", "ub.c")[0]["name"], "UBSan at ub.c:3")

    def test_an_installation_that_lacks_part_of_its_suite_passes_nothing(self):
        shutil.copytree(BUILD / "share", self.folder / "share", symlinks=True)
        shutil.copytree(BUILD / "bin", self.folder / "bin")
        (self.folder / "share/duckchess/suite/050.in").unlink()
        self.run_command("check", "--", FLAWED, program="bin/duckchess", expect=2)
        self.assertIn("incomplete", self.errors)


class Files(CommandTest):
    def test_check_accounts_for_every_file_of_a_folder(self):
        source = "int main() {}"
        for name in ("carol.Cpp", "dave.cpp.txt", "Main.kt", "eve", "all.zip"):
            self.write(f"class/{name}", source)
        self.write("class/FRANK.PY", "input()")
        self.write("class/marks.xlsx", b"\0")
        (self.folder / "class/loop").symlink_to("loop")
        report = json.loads(self.run_command("check", "class", *CONFINED, "--first", "--json", expect=2))
        self.assertEqual({result["name"][6:]: result["verdict"] for result in report["results"]},
                         {"carol.Cpp": "fail", "dave.cpp.txt": "fail", "FRANK.PY": "fail", "Main.kt": "error",
                          "eve": "error", "all.zip": "error", "loop": "error"})
        self.assertIn("class/marks.xlsx", report["notes"][0])

    def test_replay_reads_the_names_that_people_use(self):
        for number, names in enumerate([("1.in", "1.out"), ("1.in", "1.ANS"), ("2.IN", "2.ANS"), ("input1.txt", "output1.txt")]):
            self.write(f"{number}/{names[0]}", MOVE)
            self.write(f"{number}/{names[1]}", WRONG)
            self.run_command("replay", number, expect=1)
            self.write(f"{number}/{names[1]}", RIGHT)
            self.run_command("replay", number)

    def test_replay_names_what_it_does_not_run_and_runs_the_rest(self):
        for name, text in (("a.in", MOVE), ("b.ans", RIGHT), ("game.txt", MOVE), ("config.yml", "a: 1")):
            self.write(f"data/{name}", text)
        (self.folder / "data/up").symlink_to(".")
        output = self.run_command("replay", "data", expect=2)
        for line in ("PASS data/a.in", "SKIPPED data/b.ans", "ERROR data/up", "reads: data/config.yml data/game.txt"):
            self.assertIn(line, output)

    def test_coverage_reads_a_fuzzers_corpus(self):
        self.write("corpus/game/" + "a" * 40, bytes([27, 36]))
        self.write("same.in", MOVE)
        self.assertEqual(self.run_command("coverage", "corpus", "--json"), self.run_command("coverage", "same.in", "--json"))


@needs_fuzzers
class Fuzz(CommandTest):
    def install(self, prefix):
        for part in ("bin", "libexec", "share"):
            shutil.copytree(BUILD / part, self.folder / prefix / part, symlinks=True)
        return self.folder / prefix / "bin" / "duckchess"

    def stopped_by(self, number, ready, **options):
        with self.start("fuzz", "--time", "600", "--jobs", "1", "--no-seeds", "--json", "--out", int(number), **options) as fuzz:
            wait_until(ready)
            fuzz.send_signal(number)
            (result,) = json.loads(fuzz.communicate()[0])["results"]
        return fuzz.returncode, result

    def targets_have_begun(self):
        return self.processes_with("fuzz-game-fast")

    def test_only_ctrl_c_after_every_build_has_run_is_a_pass(self):
        code, result = self.stopped_by(signal.SIGINT, self.targets_have_begun)
        self.assertEqual((code, result["notes"]), (0, ["the suite was not played, because of --no-seeds", "interrupted"]))
        for number in (signal.SIGTERM, signal.SIGHUP):
            code, result = self.stopped_by(number, self.targets_have_begun)
            self.assertEqual((code, result["incomplete"]), (2, True))

    def test_ctrl_c_before_every_build_has_run_is_incomplete(self):
        self.plant("slow")
        code, result = self.stopped_by(signal.SIGINT, self.engine_is_answering, program=CANARY)
        self.assertEqual((code, result["incomplete"]), (2, True))

    def test_a_target_that_is_missing_or_does_nothing_is_an_error(self):
        program = self.install("copy")
        target = self.folder / "copy/libexec/duckchess/duckchess-fuzz-position-fast"
        shutil.copy("/bin/true", target)
        self.run_command("fuzz", "--time", "60", program=program, expect=2)
        self.assertIn("duckchess-fuzz-position-fast could not be started", self.errors)
        target.with_name("duckchess-fuzz-game-fast").unlink()
        self.run_command("fuzz", "--time", "60", program=program, expect=2)
        self.assertIn("duckchess-fuzz-game-fast is missing", self.errors)

    def test_a_crash_is_kept_whatever_it_prints(self):
        self.environment["DUCKCHESS_CANARY"] = "exiting"
        self.assertEqual(self.failures("fuzz", "--first", "--seed", "1", "--time", "120", program=CANARY)[0]["kind"], "crash")

    def test_prune_works_with_spaces_in_every_path(self):
        program = self.install("a prefix")
        self.environment["TMPDIR"] = str(self.folder)
        for number in range(5):
            self.write(f"corpus/game/{number:040}", bytes([27, 36]))
        self.assertRegex(self.run_command("corpus", "prune", "corpus", program=program), "^[34] removed")

    def test_a_sanitized_replay_plays_the_very_same_commands(self):
        self.environment["DUCKCHESS_CANARY"] = "far"
        self.write("far.in", "1\n0 0 257 0\n")
        self.assertEqual(self.failures("replay", "far.in", program=CANARY)[0]["kind"], "undefined behaviour")
