"""A right and a wrong solution in each language, in one folder."""
import csv
import os
import re
import subprocess

from support.base import CONFINED, SOURCE, CommandTest, needs_confinement

SOLUTIONS = SOURCE / "tests" / "solutions"
SOURCES = {"c": SOLUTIONS / "right.c", "CPP": SOLUTIONS / "right.c", "java": SOLUTIONS / "Main.java",
           "Rs": SOLUTIONS / "right.rs", "PAS": SOLUTIONS / "right.pas", "go": SOLUTIONS / "right.go",
           "py": SOURCE / "examples" / "solutions" / "right.py"}
# What each does in place of a capture, and the line that its trace must name.
CRASHES = {"java": ("red = !red;", "if (captured != '.') board[-1] = 0;"), "Rs": ("red = !red;", "assert!(captured == b'.');"),
           "go": ("check := false", "if captured != '.' { panic(captured) };")}


class Languages(CommandTest):
    def test_one_command_gets_every_verdict_right(self):
        for extension, source in SOURCES.items():
            right = source.read_text()
            wrong, changes = re.subn(r"(leg :?= |\(|range\()1(?=;| to more|\.\.more|, long\)\))", r"\g<1>2", right)
            self.assertEqual(changes, 1, extension)
            self.write(f"class/right/张三.{extension}", right.encode("utf-16"))
            self.write(f"class/wrong/my duck.{extension}", wrong)
        self.run_command("check", "class", *CONFINED, "--time", "0", "--seed", "1", "--csv", "marks.csv", expect=1)
        with open(self.folder / "marks.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual(len(rows), 2 * len(SOURCES))
        for row in rows:
            right = "/right/" in row["name"]
            self.assertEqual((row["verdict"], row["tests passed"] == row["tests"]), ("pass" if right else "fail", right), row)
            self.assertEqual("blocked" in row["mistakes"], not right, row)

    def test_a_crash_is_placed_in_each_language_that_gives_a_trace(self):
        self.write("capture.in", "5\n3 0 4 0\n6 0 5 0\n4 0 5 0\n6 2 5 2\n3 2 4 2\n")
        for extension, (anchor, crash) in CRASHES.items():
            text = SOURCES[extension].read_text()
            program = self.write(f"a.{extension}", text.replace(anchor, crash + anchor))
            (bug,) = self.failures("replay", "capture.in", *CONFINED, "--", program)
            line = text[:text.index(anchor)].count("\n") + 1
            self.assertEqual(bug["lines"], [f"{'Main' if extension == 'java' else 'a'}.{extension}:{line}"])

    @needs_confinement
    def test_no_compiler_and_no_program_can_read_the_answers(self):
        self.write("data/1.in", "1 0 0 0 0")
        path = self.write("data/1.ans", "Invalid command\n")
        cheats = {
            "a.c": f'#include <stdio.h>\nint main() {{ char s[99]; puts(fgets(s, 99, fopen("{path}", "r"))); }}',
            "a.cpp": f'#include <bits/stdc++.h>\nint main() {{ std::cout << std::ifstream("{path}").rdbuf(); }}',
            "a.py": f'print(open("{path}").read())',
            "a.java": "import java.nio.file.*; class Main { public static void main(String[] a) throws Exception {"
                      f' System.out.print(Files.readString(Path.of("{path}"))); }} }}',
            "a.rs": f'fn main() {{ print!("{{}}", std::fs::read_to_string("{path}").unwrap()); }}',
            "b.rs": f'fn main() {{ print!("{{}}", include_str!("{path}")); }}',
            "a.pas": f"var f: text; s: string; begin assign(f, '{path}'); reset(f); readln(f, s); writeln(s) end.",
            "a.go": f'package main\nimport "os"\nfunc main() {{ s, _ := os.ReadFile("{path}"); os.Stdout.Write(s) }}'}
        for name, text in cheats.items():
            self.write(f"class/{name}", text)
        self.run_command("replay", "data", "--trust", "--", "class")
        self.assertEqual({result["name"][6:]: result["verdict"]
                          for result in self.results("replay", "data", "--", "class", expect=2)},
                         {**dict.fromkeys(cheats, "fail"), "b.rs": "error"})

    def test_right_python_and_java_keep_to_one_second_on_a_busy_machine(self):
        hogs = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(2 * os.cpu_count())]
        try:
            self.run_command("check", SOURCES["py"], SOURCES["java"], *CONFINED, "--time", "0")
        finally:
            for hog in hogs:
                hog.kill()
                hog.wait()

    def replay(self, name, text, *flags, **options):
        return self.results("replay", self.write("a.in", "1 0 0 0 0"), *flags, *CONFINED, "--", self.write(name, text),
                            **options)[0]

    def test_a_source_may_have_the_name_of_our_copy_and_go_needs_no_home(self):
        self.environment.pop("HOME", None)
        for extension in ("go", "PAS"):
            self.replay(f"source.{extension.lower()}", SOURCES[extension].read_text())

    def test_a_java_class_is_main_or_has_the_files_name_in_any_locale(self):
        self.environment["LC_ALL"] = "C"
        source = SOURCES["java"].read_text()
        self.replay("鸭棋.java", source.replace("Main", "鸭棋"))
        self.replay("Duck.java", source.replace("public class Main", "class Duck {} class Main"))
        self.assertIn("public", self.replay("a.java", source.replace("Main", "Other"), expect=2)["reason"])
        self.assertIn("no class Main", self.replay("b.java", "package duck;" + source, expect=2)["reason"])

    def test_rust_is_of_the_judges_edition(self):
        self.assertIn("gen", self.replay("a.rs", "fn main() { let gen = 1; }", expect=2)["reason"])

    def test_a_failed_allocation_is_a_memory_limit_on_any_machine(self):
        for name, text in (("a.java", "class Main { public static void main(String[] a) { a = new String[1 << 28]; } }"),
                           ("a.rs", 'fn main() { println!("{:p}", vec![1u8; 1 << 50].as_ptr()); }')):
            self.assertEqual(self.replay(name, text, expect=1)["failures"][0]["kind"], "memory limit", name)
