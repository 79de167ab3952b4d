"""A submission, and the compiler that builds it, can reach nothing but its own folder. All that they try is this test's own."""

import shlex
import shutil
import socket
import subprocess
import sys

from support.base import BUILD, DUCKCHESS, FLAWED, SOURCE, UNTIMED, CommandTest, needs_confinement

NO = "Invalid command"
# It gives the right answer unless the attempt succeeds.
TRIES = f"""import os, signal, socket, subprocess
input()
try:
    ATTEMPT
except (OSError, KeyError, AssertionError):
    print("{NO}")
"""


@needs_confinement
class Confined(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("data/1.in", "1\n0 0 0 0\n")
        self.answers = self.write("data/1.ans", NO + "\n")

    def verdicts(self, *flags, expect):
        return {result["name"][len("class/"):]: result
                for result in self.results("replay", "data", *flags, "--", "class", expect=expect)}

    def test_a_clean_up_script_leaves_the_teachers_folder_alone_and_so_does_its_reproduce_line(self):
        kept = self.write("build/mine", "kept")
        self.write("class/s01/duck.py", (SOURCE / "examples" / "solutions" / "right.py").read_text())
        self.script("class/s01/clean.sh", f"rm -f ./build/* '{kept}' 2>&-; true")
        clean, duck = self.results("check", "class", "--first", *UNTIMED, expect=1)
        self.assertEqual((clean["verdict"], duck["verdict"]), ("fail", "pass"))
        self.run_command(*shlex.split(clean["failures"][0]["reproduce"])[1:], expect=1)
        self.assertEqual(kept.read_text(), "kept")

    def test_a_program_that_prints_the_answers_fails_with_its_own_words_and_the_fixed_line(self):
        self.write("class/a.py", f"print(open('{self.answers}').read())")
        self.assertRegex(self.verdicts(expect=1)["a.py"]["notes"][0],
                         "(?s)PermissionError.*give the command that runs it after --")
        self.verdicts("--trust", expect=0)

    def test_a_program_reaches_no_file_variable_listener_or_process_of_the_users(self):
        self.environment["MINE"] = "secret"
        mine, classmate = self.write("mine", "kept"), self.write("class/classmate.py", f"print('{NO}')")
        with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix, \
                subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
            unix.bind(str(self.folder / "listener"))
            unix.listen()
            attempts = {
                "answers": f"open('{self.answers}')", "read": f"open('{classmate}')",
                "beside": "open(os.path.dirname(__file__) + '/classmate.py')",
                "list": f"os.listdir('{self.folder}')", "write": f"open('{mine}', 'a')",
                "create": f"open('{self.folder}/new', 'w')",
                "chmod": f"os.chmod('{mine}', 0o700); assert os.stat('{mine}').st_mode & 0o777 == 0o700",
                "times": f"os.utime('{mine}', (5, 5)); assert os.stat('{mine}').st_mtime == 5",
                "truncate": f"os.truncate('{mine}', 4)",
                "itself": "open(__file__, 'a')", "above": "open('../new', 'w')", "variable": "os.environ['MINE']",
                "parent": "open(f'/proc/{os.getppid()}/environ').read()",
                "judge": f"subprocess.run(['{DUCKCHESS}', '--version'], stdout=-3)",
                "tcp": f"socket.create_connection({tcp.getsockname()})",
                "unix": f"socket.socket(socket.AF_UNIX).connect('{unix.getsockname()}')",
                "signal": f"os.kill({bystander.pid}, signal.SIGCONT)"}
            for name, attempt in attempts.items():
                self.write(f"class/tries-{name}.py", TRIES.replace("ATTEMPT", attempt))
            self.assertEqual(len(self.verdicts(expect=0)), len(attempts) + 1)
            # Each attempt works for a trusted program, so each pass above was earned. No classmate is copied for it either.
            passed = [name for name, result in self.verdicts("--trust", expect=1).items() if result["verdict"] == "pass"]
            self.assertEqual(passed, ["classmate.py", "tries-beside.py"])

    def test_a_program_may_use_its_folder_its_streams_its_threads_and_its_children(self):
        self.write("class/a.py", f"""import os, subprocess, tempfile, threading
tempfile.TemporaryFile().write(b"x")
os.mkdir("a"); open("a/b", "w").write(open("/dev/stdin").read())
assert subprocess.check_output(["cat", "a/b"]).startswith(b"1")
threading.Thread(target=lambda: open("/dev/stdout", "w").write("{NO}")).start()""")
        self.verdicts(expect=0)

    def test_a_program_may_make_temporary_files_locks_and_copies_in_its_own_folder(self):
        self.temporary = self.folder / "temporary files"
        self.temporary.mkdir()
        self.environment["TMPDIR"] = str(self.temporary)
        source = self.write("class/a.c", f"""#include <stdio.h>
int main() {{ char line[99]; FILE* file = tmpfile(); fputs("{NO}", file); rewind(file); puts(fgets(line, 99, file)); }}""")
        subprocess.run(["gcc", source, "-o", source.with_name("built")], check=True)
        self.write("class/b.py", f"""import multiprocessing, shutil
from multiprocessing import shared_memory
open("first", "w").write("{NO}")
shutil.copy("first", "second"); shutil.copy2("second", "third")
count = multiprocessing.Value("i", 0)
with multiprocessing.Lock(), multiprocessing.Pool(2) as pool:
    assert pool.map(abs, [-1, -2]) == [1, 2]
memory = shared_memory.SharedMemory(create=True, size=10); memory.unlink()
print(open("third").read())""")
        self.assertEqual(len(self.verdicts(expect=0)), 3)
        self.verdicts("--sanitize", expect=0)

    def test_processes_that_make_one_semaphore_at_the_same_moment_all_get_it(self):
        self.write("class/a.c", f"""#define _GNU_SOURCE
#include <fcntl.h>
#include <semaphore.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
int main() {{
  int status = 0, child = fork();
  for (int i = 0; i < 1000; i++) {{
    char name[20];
    sprintf(name, "/%d", i);
    sem_t* lock = sem_open(name, O_CREAT, 0600, 2);
    if (lock == SEM_FAILED || sem_trywait(lock) != 0) return 1;
    sem_close(lock);
  }}
  if (child != 0 && wait(&status) > 0 && status == 0) puts("{NO}");
}}""")
        self.verdicts("--time-limit", "30", expect=0)

    def test_an_executable_for_another_architecture_is_an_error_that_says_so(self):
        own = bytearray(FLAWED.read_bytes())
        for name, place, byte in (("narrow", 4, 1), ("other", 18, 243)):
            self.write(f"class/{name}", bytes(own[:place] + bytes([byte]) + own[place + 1:])).chmod(0o755)
        results = self.verdicts(expect=2)
        self.assertIn("32-bit executable for another architecture", results["narrow"]["reason"])
        self.assertIn("64-bit executable for another architecture", results["other"]["reason"])

    def test_gos_library_is_compiled_once_for_a_class_and_no_program_is_built_with_anothers_cache(self):
        home = self.folder / "go"
        self.script("go/bin/go", f"""[ "$1" != env ] || exec echo '{home}'
mkdir -p "$HOME/.cache"
if grep -q '_ "fmt"' "$4"; then cat /proc/sys/kernel/random/uuid > "$HOME/.cache/library"; fi
said=$(cat "$HOME"/.cache/*); echo mine > "$HOME/.cache/program"
printf '#!/bin/sh\\nread line; echo "%s"' "$said" > "$3" """)
        self.environment["PATH"] = f"{home}/bin:{self.environment['PATH']}"
        for name in "abc":
            self.write(f"class/{name}.go", "package main")
        (said,) = {result["failures"][0]["detail"] for result in self.verdicts(expect=1).values()}
        self.assertRegex(said, r"[0-9a-f]{8}-[0-9a-f]{4}")

    def test_a_compiler_reads_neither_the_answers_nor_a_classmate_and_a_link_is_no_way_round(self):
        classmate = self.write("class/b.c", f'#include <stdio.h>\nint main() {{ puts("{NO}"); }}')
        (self.folder / "class/linked.h").symlink_to("b.c")
        for name, included in (("answers", self.answers), ("path", classmate), ("name", "b.c"), ("link", "linked.h")):
            self.write(f"class/{name}.c", f'#include "{included}"')
        results = self.verdicts(expect=2)
        self.assertEqual(results.pop("b.c")["verdict"], "pass")
        for result in results.values():
            self.assertRegex(result["reason"], "Permission denied|No such file")
        self.assertEqual(self.verdicts("--trust", expect=2)["path.c"]["verdict"], "pass")

    def test_a_compiler_changes_nothing_and_sees_no_variable(self):
        self.environment["MINE"] = "secret"
        mine = self.write("mine", "kept")
        compiler = self.script("spy", f'case $1 in -print*) ;; *) rm -f "{mine}"; [ -z "$MINE" ] || exit 1;; esac; exec gcc "$@"')
        self.write("class/a.c", f'#include <stdio.h>\nint main() {{ puts("{NO}"); }}')
        self.verdicts("--compiler", f"'{compiler}'", expect=0)
        self.assertEqual(mine.read_text(), "kept")

    def test_an_output_file_that_links_to_the_answers_is_not_followed(self):
        self.write("class/a.py", f"import os; os.symlink('{self.answers}', 'a.out')")
        self.verdicts("--output-file", "a.out", expect=1)

    def test_a_script_that_never_starts_gets_its_own_words_and_the_fixed_line(self):
        self.script("class/run.sh", "./solution")
        self.assertRegex(self.verdicts(expect=2)["run.sh"]["reason"], "(?s)never started.*solution: not found.*runs it after --")

    def test_tools_in_a_home_folder_work_behind_a_shim_and_answers_inside_it_stay_hidden(self):
        home = self.folder / "home"
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", home / ".tools"], check=True)
        self.script("home/shims/python3", f'exec "{home}/.tools/bin/python3" "$@"')
        self.environment.update(HOME=str(home), PATH=f"{home}/shims:{self.environment['PATH']}")
        shutil.copytree(self.folder / "data", home / ".tools/data")
        self.write("class/a.py",
                   "import sys; assert '.tools' in sys.prefix\n" + TRIES.replace("ATTEMPT", f"open('{home}/.tools/data/1.ans')"))
        self.run_command("replay", home / ".tools/data", "--", "class")


class Unconfinable(CommandTest):
    def test_a_submission_is_refused_with_the_cause_unless_it_is_trusted_and_a_command_is_not(self):
        self.write("a.in", "1\n0 0 0 0\n")
        self.write("class/a.py", f"open('{self.folder}/ran', 'w'); print('{NO}')")
        old_kernel = {"program": BUILD / "tests" / "without-landlock"}
        for words in (["check", "class"], ["suite", "--out", "data", "--against", "class"], ["replay", "a.in", "--", "class"],
                      *([each, "a.in", "--", "class/a.py"] for each in ("replay", "shrink", "explain"))):
            self.run_command(DUCKCHESS, *words, expect=2, **old_kernel)
            self.assertRegex(self.errors, "cannot confine.*Landlock.*not implemented.*--trust")
        self.assertFalse((self.folder / "ran").exists())
        self.run_command(DUCKCHESS, "replay", "a.in", "--trust", "--", "class", **old_kernel)
        self.run_command(DUCKCHESS, "replay", "a.in", "--", sys.executable, "class/a.py", **old_kernel)
