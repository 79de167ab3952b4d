"""All of a submission's processes are held to the limits together. Every loop here is bounded."""

from support.base import CONFINED, CommandTest

BEGINNING = """import os, subprocess, tempfile, threading, time
def fork(work):
    if os.fork() == 0:
        work(); time.sleep(1); os._exit(0)
def hold(megabytes):
    global held
    held = b"x" * (megabytes << 20)
def fill(file):
    os.posix_fallocate(file.fileno(), 0, 100 << 20)
    return file
"""


class Bounds(CommandTest):
    def kinds(self, *programs, expect):
        """Gives the kind of each program's failure, or None."""
        self.write("data/1.in", "1\n0 0 0 0\n")
        for number, code in enumerate(programs):
            self.write(f"class/{number}.py", f"{BEGINNING}{code}\nprint('Invalid command')")
        results = self.results("replay", "data", "--memory-limit", "100", "--time-limit", "30", *CONFINED, "--", "class",
                               expect=expect)
        return [result["tests"][0]["kind"] for result in results]

    def test_children_that_are_each_within_the_memory_limit_are_over_it_together(self):
        self.assertEqual(self.kinds("for _ in range(4): fork(lambda: (hold(40), time.sleep(50)))\nos.wait()", expect=1),
                         ["memory limit"])

    def test_memory_that_children_share_counts_once(self):
        self.kinds("hold(50)\nfor _ in range(4): fork(int)\nos.wait()",
                   "hold(60)\nfor _ in range(200): subprocess.run('true')", expect=0)

    def test_too_many_processes_or_threads_have_a_verdict_of_their_own(self):
        self.assertEqual(self.kinds("for _ in range(510): threading.Thread(target=time.sleep, args=[50]).start()",
                                    "for _ in range(510): fork(lambda: os._exit(0))\ntime.sleep(50)", expect=1),
                         ["process limit"] * 2)

    def test_a_compiler_that_is_stopped_is_told_by_its_limit(self):
        self.environment["PATH"] = f"{self.folder}/bin:{self.environment['PATH']}"
        self.script("bin/filling-cc", "touch 0; exec python3 -c \"import os; [os.link('0', str(n)) for n in range(1, 10_010)]\"")
        (result,) = self.results("check", "--trust", "--compiler", "filling-cc", self.write("a.c", ""), expect=2)
        self.assertIn("more than 10,000 files", result["reason"])

    def test_too_much_in_files_has_a_verdict_of_its_own_whether_or_not_they_have_names(self):
        self.assertEqual(self.kinds("for name in 'abc': fill(open(name, 'w'))",
                                    "files = [fill(tempfile.TemporaryFile()) for _ in range(3)]\ntime.sleep(50)",
                                    "open('0', 'w')\nfor number in range(1, 10_010): os.link('0', str(number))",
                                    "fill(open('a', 'w'))", expect=1), ["disk limit"] * 3 + [None])
