"""Solutions as people write and save them."""
import shlex

from support.base import CONFINED, FLAWED, SOURCE, UNTIMED, CommandTest

REFUSES = '#include <stdio.h>\n// 鸭棋\nint main() { %s puts("Invalid command"); }\n'


class Solutions(CommandTest):
    def replay(self, *words, **options):
        self.write("invalid.in", "1\n0 0 0 0\n")
        return self.results("replay", "invalid.in", *CONFINED, "--submission", "--", *words, **options)[0]

    def test_sources_may_be_in_utf16_or_gbk_with_crlf(self):
        for encoding in ("utf-16", "gbk", "utf-8-sig"):
            for name, text in (("a.C", REFUSES % '"將";'), ("a.Py", '# 鸭棋\nprint("Invalid command")')):
                with self.subTest(encoding=encoding, name=name):
                    self.replay(self.write(name, text.replace("\n", "\r\n").encode(encoding)))

    def test_bytes_of_gbk_that_would_lie_beyond_unicode_do_no_harm_in_a_comment(self):
        self.replay(self.write("a.py", b'# \xf5\xa1\xb0\xb0\nprint("Invalid command")'))

    def test_a_crash_inside_the_c_library_is_placed_at_the_programs_own_line(self):
        (bug,) = self.replay(self.write("a.c", REFUSES % "FILE* volatile none = 0; getc(none);"), expect=1)["failures"]
        self.assertEqual(bug["lines"], ["a.c:3"])

    def test_a_source_that_no_standard_of_the_judges_compiles_is_an_error_in_the_compilers_words(self):
        for name, code in (("a.c", "typeof(1) x;"), ("a.cpp", 'asm("nop");'), ("b.cpp", "int x = 1")):
            reason = self.replay(self.write(name, REFUSES % code), expect=2)["reason"]
            self.assertRegex(reason, rf"{name}:3:\d+: error")
            self.assertNotIn("confined", reason)

    def test_c_is_built_for_this_machine_as_luogu_does(self):
        compiler = self.script("strict", 'case "$*" in -print*|*-march=native*) exec gcc "$@";; esac; exit 1')
        self.results("replay", self.write("a.in", "1 0 0 0 0"), *CONFINED, "--compiler", f"'{compiler}'", "--",
                     self.write("a.c", REFUSES % ""))

    def test_a_file_named_c_beside_a_c_source_does_no_harm(self):
        self.write("c", "")
        self.replay(self.write("a.c", REFUSES % "").name)

    def test_a_header_beside_a_source_is_found_in_any_encoding(self):
        self.write("class/words.h", '#define NO "Invalid command" // 鸭棋'.encode("utf-16"))
        self.replay(self.write("class/a.cpp", '#include <stdio.h>\n#include "words.h"\nint main() { puts(NO); }'))

    def test_python_may_name_its_own_encoding(self):
        self.replay(self.write("a.py",
                               "#!/usr/bin/python3\r\n# coding: gbk\r\n不行 = 'Invalid command'\r\nprint(不行)".encode("gbk")))

    def test_the_limit_is_one_second_in_every_language(self):
        slow = self.write("a.py", "import time\nwhile time.process_time() < 1.2: pass\nprint('Invalid command')")
        self.assertIn("more than 1 s", self.replay(slow, expect=1)["failures"][0]["detail"])
        self.results("replay", "invalid.in", "--time-limit", "9", *CONFINED, "--", slow)

    def test_the_compiler_is_asked_for_english(self):
        self.environment.update(LC_ALL="zh_CN.UTF-8", LANGUAGE="zh_CN")
        compiler = self.script("local", 'case "$LANGUAGE$LC_ALL" in zh*) exit 1; esac; exec g++ "$@"')
        self.results("replay", self.write("a.in", "1 0 0 0 0"), *CONFINED, "--compiler", f"'{compiler}'", "--",
                     self.write("a.cpp", REFUSES % ""))

    def test_a_file_beside_a_script_can_be_imported_but_shadows_no_standard_module(self):
        self.write("class/copy.py", "raise SystemExit(3)")
        self.write("class/words.py", "NO = 'Invalid command'")
        self.replay(self.write("class/a.py", "import copy, words\nprint(copy.copy(words.NO))"))

    def test_a_nul_at_the_end_of_a_line_is_forgiven_and_an_exit_code_is_the_programs_own(self):
        self.replay(self.script("nul", r"printf 'Invalid command\0 \n\0'"))
        for code in (130, 137):
            (bug,) = self.replay(self.script("exits", f"echo Invalid command; exit {code}"), expect=1)["failures"]
            self.assertEqual(bug["title"], f"crash: exit code {code}")

    def test_an_archive_is_to_be_unpacked(self):
        self.write("class/all.ZIP", "PK")
        self.write("a.in", "0")
        for words in (["check", "class/all.ZIP"], ["check", "class"], ["replay", "a.in", "--", "class/all.ZIP"]):
            self.run_command(*words, expect=2)
            self.assertIn("all.ZIP: it is an archive; unpack it first", self.errors)

    def test_a_script_is_run_as_its_first_line_asks_and_python_as_the_judge_runs_it(self):
        self.write("class/a.txt", "\ufeff#!/usr/bin/env -S sh -e\r\necho Invalid command\r\n")
        self.write("class/b.py", "#!/opt/python9\nprint('Invalid command')")
        self.assertEqual(len(self.results("replay", self.write("a.in", "1 0 0 0 0"), *CONFINED, "--", "class")), 2)

    def test_cpp_is_built_as_cpp14_first_and_a_later_standard_is_noted(self):
        judged = 'static_assert(__cplusplus == 201402, ""); if (*getenv("ONLINE_JUDGE") == \'l\')'
        self.assertEqual(self.replay(self.write("a.cpp", "#include <stdlib.h>\n" + REFUSES % judged))["notes"], [])
        for code, standard in (("consteval int f() { return 1; }", "c++20"), ("static_assert(__cplusplus > 202002);", "++2b")):
            self.assertIn(standard, self.replay(self.write("a.cpp", code + "\n" + REFUSES % ""))["notes"][0])

    def test_a_missing_compiler_is_named_with_its_package(self):
        self.environment["PATH"] = str(self.folder)
        for name, package in (("a.java", "default-jdk"), ("a.RS", "rustc"), ("a.pas", "fp-compiler"), ("a.go", "golang-go")):
            self.run_command("check", *CONFINED, self.write(name, ""), expect=2)
            self.assertIn(f"apt install {package}", self.errors)

    def test_undefined_behaviour_is_a_bug_for_check_and_a_class_is_graded_by_its_answers(self):
        right = (SOURCE / "tests" / "solutions" / "right.c").read_text()
        anchor = "red = !red;"
        line = right[:right.index(anchor)].count("\n") + 1
        self.write("class/a.c",
                   right.replace(anchor, "static int seen[2]; volatile int astray = seen[captured != '.' ? 2 : 0];" + anchor))
        (bug,) = self.failures("check", "class", *CONFINED, *UNTIMED)
        self.assertEqual((bug["kind"], bug["lines"]), ("undefined behaviour", [f"a.c:{line}"]))
        self.assertLessEqual(len(bug["game"]["commands"]), 3)
        self.run_command(*shlex.split(bug["reproduce"])[1:], expect=1)
        self.assertIn(f"still fails: {bug['file']}", self.results("check", "class", *CONFINED, *UNTIMED, expect=1)[0]["notes"])
        self.run_command("replay", bug["file"], *CONFINED, "--", "class")

    def test_a_program_that_the_sanitizers_cannot_build_does_not_pass(self):
        right = SOURCE / "tests" / "solutions" / "right.c"
        self.assertIn("with the sanitizers",
                      self.results("check", right, *CONFINED, "--flags=-static", *UNTIMED, expect=2)[0]["reason"])
        self.run_command("check", right, *CONFINED, "--flags=-static -fno-sanitize=all", *UNTIMED)

    def test_earlier_failures_are_tried_first_and_said_to_be_fixed_once(self):
        self.script("mine", f'exec "{FLAWED}" captain-never-checks')
        (bug,) = self.failures("check", "mine", "--trust", "--first")
        (again,) = self.results("check", "mine", "--trust", "--first", expect=1)
        self.assertEqual((again["notes"][0], again["counts"]["games"]), (f"still fails: {bug['file']}", 1))
        self.assertEqual(again["failures"][0]["file"], bug["file"])
        self.script("mine", "right")
        self.assertIn(f"now fixed: {bug['file']}", self.results("check", "mine", "--trust", *UNTIMED)[0]["notes"])
        self.assertNotIn("fixed", self.run_command("check", "mine", "--trust", *UNTIMED))
