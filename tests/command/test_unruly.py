"""Programs that misbehave. Each test also checks, as it ends, that no process or temporary file is left."""

import json
import os
import signal
import sys

from support.base import CORPUS, CommandTest, wait_until

CASE = CORPUS / "suite" / "001.in"


class Unruly(CommandTest):
    def verdict(self, body, *flags):
        program = self.script("program", body)
        with self.start("replay", CASE, "--json", *flags, "--", program) as replay:
            output = replay.communicate()[0]
        self.assertEqual(self.processes(), [])
        return [bug["title"] for bug in json.loads(output)["results"][0]["failures"]]

    def test_a_hang_is_a_timeout_whether_it_spins_sleeps_or_ignores_sigterm(self):
        for body in ("while :; do :; done", "sleep 100", "trap '' TERM INT HUP; while :; do :; done", "kill -STOP $$"):
            with self.subTest(body):
                self.assertEqual(self.verdict(body, "--time-limit", "0.1"), ["timeout"])

    def test_a_timeout_that_does_not_repeat_is_forgiven(self):
        once = self.folder / "once"
        self.assertEqual(self.verdict(f'[ -e "{once}" ] || {{ touch "{once}"; sleep 100; }}; right', "--time-limit", "0.3"), [])

    def test_a_run_ends_with_the_program_though_its_children_hold_the_output(self):
        self.assertEqual(self.verdict("sleep 100 & (setsid sleep 100 &) ; right"), [])

    def test_a_flood_on_either_stream_is_stopped(self):
        for body in ("yes", "yes >&2"):
            self.assertEqual(self.verdict(body, "--time-limit", "0.2"), ["output flood"])

    def test_debug_output_crlf_and_trailing_space_are_ignored(self):
        self.assertEqual(self.verdict(r"head -c 5000000 /dev/zero >&2; right | sed 's/$/ \r/'"), [])

    def test_a_program_that_never_reads_or_prints_too_much_is_told_apart(self):
        self.assertEqual(self.verdict("exit 0"), ["missing output"])
        self.assertEqual(self.verdict("exec <&- >&-"), ["missing output"])
        self.assertEqual(self.verdict("right; echo done"), ["extra output"])

    def test_a_signal_or_a_non_zero_exit_is_a_crash(self):
        self.assertEqual(self.verdict("kill -SEGV $$"), ["crash: SIGSEGV"])
        self.assertEqual(self.verdict("right; exit 3"), ["crash: exit code 3"])

    def test_too_much_memory(self):
        body = f"exec '{sys.executable}' -c 'x = b\"x\" * 200_000_000'"
        self.assertEqual(self.verdict(body, "--memory-limit", "100"), ["memory limit"])

    def test_a_result_that_does_not_repeat(self):
        self.assertEqual(self.verdict("right | sed \"1s/^/$$/\""), ["unrepeatable result"])

    def test_files_that_it_leaves_are_removed_however_it_locks_them(self):
        self.assertEqual(self.verdict('mkdir -p a/b; touch a/b/c "$TMPDIR/d"; chmod 0 a/b a; right',
                                      "--submission", "--trust"), [])

    def test_a_hang_is_shrunk(self):
        program = self.script("program", "right | tee out; ! grep -q ';yes;' out || sleep 100")
        (bug,) = self.failures("check", "--first", "--seed", "1", "--time", "120", "--time-limit", "0.3", "--trust", program)
        self.assertEqual(bug["kind"], "timeout")
        self.assertLessEqual(len(bug["game"]["commands"]), 4)

    def test_a_hang_that_outlasts_the_run_does_not_pass(self):
        program = self.script("program", "sleep 100")
        self.assertEqual(self.failures("check", "--time", "0.1", "--time-limit", "0.3", "--", program)[0]["kind"], "timeout")

    def test_nothing_is_left_after_ctrl_c_or_even_sigkill(self):
        program = self.script("program", "setsid sleep 100 & sleep 100")
        for number, code in ((signal.SIGINT, 2), (signal.SIGTERM, 2), (signal.SIGKILL, -9)):
            with self.start("check", "--time-limit", "100", "--", program, start_new_session=True) as check:
                wait_until(lambda: "sleep" in self.processes())
                os.killpg(check.pid, number)
                check.communicate()
            self.assertEqual(check.returncode, code)
            self.tearDown()
