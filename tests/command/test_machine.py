"""A bug is the program's: a limit of the machine, or a wrong way to start a program, is exit 2 with its cause."""

import contextlib
import json
import os
import signal

from support.base import CONFINED, CORPUS, DUCKCHESS, FLAWED, UNTIMED, CommandTest, needs_fuzzers, needs_mounts, wait_until

CASE = CORPUS / "suite" / "001.in"


class Limits(CommandTest):
    def test_a_limit_on_memory(self):
        self.shell(f"ulimit -v 300000; duckchess replay {CASE} --memory-limit 16 -- {FLAWED}")
        self.shell(f"ulimit -v 300000; duckchess replay {CASE} -- {FLAWED}", expect=2)
        self.assertIn("ulimit -v", self.errors)

    def test_a_limit_on_file_size(self):
        for blocks in (1, 12):
            self.shell(f"ulimit -f {blocks}; duckchess check -- {FLAWED}", expect=2)
            self.assertIn("ulimit -f", self.errors)

    def test_what_a_program_says_about_the_machine_is_its_own_crash(self):
        for words in ("No space left on device", "Cannot fork", "Cannot allocate memory"):
            (bug,) = self.failures("replay", CASE, "--", self.script("crashes", f"right; echo '{words}' >&2; exit 1"))
            self.assertEqual((bug["title"], bug["detail"]), ("crash: exit code 1", words))

    def test_a_missing_temporary_folder(self):
        self.shell(f"TMPDIR=gone duckchess check -- {FLAWED}", expect=2)
        self.assertIn("TMPDIR", self.errors)

    @needs_mounts
    def test_a_temporary_folder_that_cannot_run_programs(self):
        self.write("a.c", "int main() {}")
        self.run_command("-rm", "sh", "-c",
                         f'mount -t tmpfs -o noexec none "$TMPDIR" && {DUCKCHESS} check a.c {" ".join(CONFINED)}',
                         program="unshare", expect=2)
        self.assertIn("noexec", self.errors)

    def test_a_program_that_is_killed_once_is_tried_again(self):
        once = self.folder / "once"
        program = self.script("victim", f'[ -e "{once}" ] || {{ touch "{once}"; kill -KILL $$; }}; right')
        self.assertIn("killed from outside", self.results("replay", CASE, "--", program)[0]["notes"][0])
        self.run_command("replay", CASE, "--", self.script("doomed", "kill -KILL $$"), expect=2)

    @needs_fuzzers
    def test_a_fuzz_target_that_is_killed_or_short_of_memory(self):
        def ends_when_its_target_gets(number):
            for target in self.processes_with("-fuzz-game-fast"):
                with contextlib.suppress(ProcessLookupError):  # Its turn may just have ended.
                    os.kill(target, number)
            return fuzz.poll() is not None

        for number in (signal.SIGKILL, signal.SIGTERM):
            with self.start("fuzz", "--time", "600") as fuzz:
                wait_until(lambda: ends_when_its_target_gets(number))
                self.assertIn("killed from outside", fuzz.communicate()[1])
            self.assertEqual(fuzz.returncode, 2)
        self.shell("ulimit -v 1000000; duckchess fuzz", expect=2)
        self.assertIn("ulimit -v", self.errors)


class Starting(CommandTest):
    def test_a_command_runs_in_the_current_folder_with_the_users_variables(self):
        self.script("solution", 'touch litter; [ "$MINE" = yes ] && right')
        self.write("Main.class", "./solution")
        self.environment["MINE"] = "yes"
        for command in ([self.script("run", "./solution")], [self.script("java", '. "./$1.class"'), "Main"],
                        ["sh", "-c", "./solution | cat"]):
            self.run_command("replay", CASE, "--", *command)
            (self.folder / "litter").unlink()

    def test_a_right_command_that_writes_a_scratch_file_there_passes(self):
        self.run_command("check", *UNTIMED, "--", self.script("run.sh", "cat > scratch.txt; right < scratch.txt"))

    def test_with_named_files_it_runs_in_an_empty_private_folder(self):
        self.script("solution", '[ "$(ls)" = a.in ] && right <a.in >a.out')
        self.run_command("replay", CASE, "--input-file", "a.in", "--output-file", "a.out", "--", "./solution")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["solution"])

    def test_a_program_that_never_started_is_an_error_with_its_own_words_and_no_coverage(self):
        (result,) = self.results("check", "--", self.script("run", "echo 'cannot find Main' >&2; exit 1"), expect=2)
        self.assertRegex(result["reason"], "(?s)never started.*cannot find Main")
        self.assertEqual(result["counts"]["features_covered"], 0)

    def test_a_program_that_reads_but_never_answers_fails_with_no_coverage(self):
        (result,) = self.results("check", "--first", "--", self.script("run", "read q; echo oops >&2; exit 1"), expect=1)
        self.assertEqual(result["failures"][0]["detail"], "oops")
        self.assertEqual(result["counts"]["features_covered"], 0)


class InputAndOutput(CommandTest):
    def test_endless_or_huge_input_is_refused_in_little_memory(self):
        self.write("a.in", "1\n3 0 4 0\n")
        for line, cause in [("duckchess replay /dev/zero", "/dev/zero:1: expected"),
                            ("duckchess replay <(echo 999999999; yes 0 0 0 0)", "limit|10 million"),
                            ("truncate -s 2G big.in; duckchess replay big.in", "limit"),
                            ("truncate -s 2G a.ans; duckchess replay a.in", "limit")]:
            with self.subTest(line):
                self.shell("ulimit -v 1000000; " + line, expect=2)
                self.assertRegex(self.errors, cause)

    def test_json_lists_only_the_end_of_a_very_long_game(self):
        self.write("long.in", "50000\n" + "0 0 0 0\n" * 50_000)
        self.write("long.ans", "Invalid command\n" * 49_999 + "red car;NA;no;no\n")
        game = self.failures("replay", "long.in")[0]["game"]
        self.assertEqual((len(game["commands"]), game["omitted_before"], game["at"]), (10_000, 40_000, 50_000))

    def test_an_unwritable_report_is_found_before_the_run(self):
        spy = self.script("spy", f'touch "{self.folder}/ran"; right')
        for flag in ("--junit", "--html"):
            report = json.loads(self.run_command("check", spy, "--json", flag, "spy/report", expect=2))
            self.assertIn("spy", report["results"][0]["reason"])
        self.assertFalse((self.folder / "ran").exists())

    def test_a_closed_standard_output_loses_no_report(self):
        reader, writer = os.pipe()
        os.close(reader)
        with self.start("replay", CASE, "--junit", "piped.xml", stdout=writer) as replay:
            self.assertIn("standard output", replay.communicate()[1])
        os.close(writer)
        self.shell(f"duckchess replay {CASE} --junit closed.xml >&-", expect=2)
        for name in ("piped.xml", "closed.xml"):
            self.assertIn('tests="1" failures="0" errors="0"', (self.folder / name).read_text())

    def test_many_cases_of_one_name_are_merged(self):
        for number in range(400):
            self.write(f"{number}/1.in", f"1\n0 0 0 {number}\n")
        self.assertIn("400 added", self.run_command("corpus", "merge", "all", *range(400)))
        self.assertIn("0 added, 400 already", self.run_command("corpus", "merge", "all", *range(400)))
