"""The product as people get it: installed, from a package, and inside their own projects."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.base import CONFINED, SOURCE, UNTIMED, CommandTest

NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
JOBS = ("-j", os.cpu_count())


def run(*words, cwd=None):
    done = subprocess.run([str(word) for word in words], cwd=cwd, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, f"{words}\n{done.stdout[-4000:]}"
    return done.stdout


class Shipping(CommandTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="duckchess-test-")
        cls.addClassCleanup(scratch.cleanup)
        top = cls.top = Path(scratch.name)
        top.chmod(0o755)
        shutil.copytree(SOURCE, top / "origin", ignore=shutil.ignore_patterns(".git", "build", "duckchess-out"))
        for words in ("init -b main", "add .", "-c user.name=test -c user.email=test commit -m test"):
            run("git", *words.split(), cwd=top / "origin")
        cls.url = (top / "origin").as_uri()

        run("git", "clone", cls.url, top / "source")
        run("cmake", "-S", top / "source", "-B", top / "build", "-DBUILD_TESTING=OFF")
        run("cmake", "--build", top / "build", *JOBS)
        run("cmake", "--install", top / "build", "--prefix", top / "first place")
        run("cpack", "-B", top / "packages", cwd=top / "build")
        shutil.rmtree(top / "source")
        shutil.rmtree(top / "build")
        cls.prefix = (top / "first place").rename(top / "moved here")

    def assert_works(self, prefix):
        for folder in (self.folder.parent, self.folder, self.temporary):
            folder.chmod(0o777)
        wrong = shutil.copy(SOURCE / "examples" / "solutions" / "buggy.cpp", self.folder)
        options = {"program": prefix / "bin" / "duckchess", **NOBODY}
        self.assertEqual(self.results("fuzz", *UNTIMED, **options)[0]["notes"], [])
        self.assertEqual(self.failures("check", "--first", "--time", "60", *CONFINED, wrong, **options)[0]["field"], "check")
        self.run_command("verify", **options)

    def test_an_installation_can_be_moved(self):
        self.assert_works(self.prefix)

    def test_the_deb_and_the_tarball_hold_all_that_is_needed(self):
        (deb,) = (self.top / "packages").glob("*.deb")
        self.assertIn("libfmt", run("dpkg-deb", "--field", deb, "Depends"))
        run("dpkg-deb", "--extract", deb, self.top / "deb")
        self.assert_works(self.top / "deb" / "usr")
        (tarball,) = (self.top / "packages").glob("*.tar.gz")
        self.assertLessEqual({str(path.relative_to(self.prefix)) for path in self.prefix.glob("[bs]*/**/*") if path.is_file()},
                             {name.partition("/")[2] for name in run("tar", "tf", tarball).splitlines()})

    def test_the_build_needs_no_test_library(self):
        hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("GTest", "rapidcheck", "benchmark", "Python3")]
        output = run("cmake", "-S", self.top / "origin", "-B", self.folder / "build", "-DBUILD_TESTING=OFF", *hidden)
        self.assertIn("no properties", output)

    def assert_embeds(self, kind, *options):
        project, build = self.folder / "pond", self.folder / "build"
        shutil.copytree(SOURCE / "examples" / "own-engine", project)
        lists = project / "CMakeLists.txt"
        lists.write_text(lists.read_text().replace("pond STATIC", f"pond {kind}"))
        run("cmake", "-S", project, "-B", build, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
            "-DCMAKE_CXX_COMPILER=clang++-19", *options)
        run("cmake", "--build", build, *JOBS)
        output = run("ctest", "--test-dir", build, "--output-on-failure", *JOBS)
        for test in ("corpus.field/captain-never-checks", "verify", "props", "fuzz.position"):
            self.assertIn(f"pond-check.{test} ", output)

        engine = project / "pond.cpp"
        engine.write_text(engine.read_text().replace("leg < most;", "leg < std::min(most, 4);"))
        run("cmake", "--build", build, *JOBS)
        for command in (["fuzz", "--no-seeds"], ["verify"]):
            (bug,) = self.failures(*command, program=build / "pond-check")
            self.assertRegex(bug["rule"], "^car's (legs|(blocked )?check)$")  # "blocked" is said only with a cause.
            self.assertLessEqual(len(bug["game"]["commands"]), 6)
        self.assertIn("is in the way", self.run_command(program=build / "pond-check-props", expect=1))

    def test_an_outside_project_finds_the_package_and_may_give_an_object_library(self):
        self.assert_embeds("OBJECT", f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def configure(self, example):
        """Copies an example to `project`, for the installed package. It is built by self.build()."""
        shutil.copytree(SOURCE / "examples" / example, self.folder / "project")
        run("cmake", "-S", "project", "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
            "-DCMAKE_CXX_COMPILER=clang++-19",
            f"-DCMAKE_PREFIX_PATH={self.prefix}", cwd=self.folder)

    def build(self, *changes):
        for name, old, new in changes:
            file = self.folder / "project" / name
            self.assertIn(old, file.read_text())
            file.write_text(file.read_text().replace(old, new))
        return run("cmake", "--build", self.folder / "build", *JOBS)

    def test_the_example_engine_goes_from_a_red_run_to_a_regression(self):
        self.configure("search-engine")
        self.build()
        run("ctest", "--test-dir", self.folder / "build", "--output-on-failure", *JOBS)
        self.build(("teal.cpp", "  over_ = false;\n", ""))
        (bug,) = self.failures("fuzz", "--seed", "1", program=self.folder / "build" / "teal-check")
        self.assertEqual(bug["title"], "wrong answer (validity) after undo")
        debugger, *words = shlex.split(bug["debug"].replace(
            "--args", "-batch -ex 'frame function ask_each' -ex 'set print object on' -ex 'print *player' --args"))
        self.assertIn("over_ = true", self.run_command(*words, program=debugger))
        self.assertIn("1 tests failed out of 1",
                      self.run_command("--test-dir", "build", "-R", "after-undo", program="ctest", expect=8))

    def test_coverage_lists_a_line_that_is_never_reached_and_mutation_gives_a_score(self):
        self.configure("own-engine")
        self.build(("pond.cpp", '#include "pond.hpp"\n', '#include "pond.hpp"\nint never_called() { return 0; }\n'))
        engine = self.folder / "project" / "pond.cpp"
        self.assertIn("never_called", self.run_command("--time", "5", program=self.folder / "build" / "pond-check-coverage"))
        engine.write_bytes(engine.read_bytes().replace(b"int never_called() { return 0; }", "// 鸭棋".encode("gbk")))
        self.assertRegex(self.run_command("--count", "2", program=self.folder / "build" / "pond-check-mutate"), r"2 .*killed")

    def test_each_library_keeps_its_own_definitions_and_one_that_is_only_linked_is_instrumented(self):
        self.configure("own-engine")
        self.write("project/deep.cpp", "int deep(int i) { static int table[WIDTH]; return table[i]++; }\n")
        self.write("project/middle.cpp", "static_assert(WIDTH == 100);\nint deep(int);\nint middle(int i) { return deep(i); }\n")
        self.build(("CMakeLists.txt", "enable_testing()", """
                    add_library(deep STATIC deep.cpp)
                    target_compile_definitions(deep PRIVATE WIDTH=9)
                    add_library(middle STATIC middle.cpp)
                    target_compile_definitions(middle PRIVATE WIDTH=100)
                    target_link_libraries(middle PRIVATE deep)
                    target_link_libraries(pond PUBLIC middle)
                    enable_testing()"""),
                   ("adapter.cpp", "namespace {", "int middle(int);\nnamespace {"),
                   ("adapter.cpp", "Answer play(Command command) {",
                    "Answer play(Command command) { middle(command.on_board() ? command.to.x : 0);"))
        (bug,) = self.failures("fuzz", "--seed", "1", program=self.folder / "build" / "pond-check")
        self.assertEqual(bug["lines"][0], "deep.cpp:1")

    def test_the_material_is_said_once(self):
        self.configure("own-engine")
        self.build(("CMakeLists.txt", "ENGINE pond", "ENGINE pond MATERIAL contest"),
                   ("adapter.cpp", "Answer play(Command command) {", """Answer play(Command command) {
                      int pieces = 0;
                      for (const Piece piece : position().board) pieces += piece ? 1 : 0;
                      if (pieces > 32) return {};"""))
        check = self.folder / "build" / "pond-check"
        self.run_command("fuzz", *UNTIMED, program=check)
        self.run_command(program=f"{check}-props")
        self.run_command("-seed=1", "-runs=300", program=f"{check}-fuzz-position-fast")
        self.run_command("fuzz", "--material", "any", program=check, expect=1)

    def test_the_example_workflow_fuzzes_a_clean_checkout_of_the_example(self):
        shutil.copytree(SOURCE / "examples" / "search-engine", self.folder, dirs_exist_ok=True)
        workflow = (self.folder / ".github" / "workflows" / "fuzz.yml").read_text()
        for words in ("init -b main", "add .", "-c user.name=test -c user.email=test commit -m test", "remote add origin ."):
            run("git", *words.split(), cwd=self.folder)
        self.environment.update(BASE="main", DUCKCHESS_REPOSITORY=self.url, RUNNER_TEMP=str(self.top / "runner"),
                                FUZZ_SECONDS="20", GITHUB_STEP_SUMMARY="summary.md")
        # The first step installs Debian's packages, which are here already.
        for step in re.findall(r"run: (?:\|\n)?(.*\n(?: {10}.*\n)*)", workflow.partition("steps:")[2])[1:]:
            self.run_command("-eo", "pipefail", "-c", step, program="bash")
        self.assertRegex((self.folder / "summary.md").read_text(), r"(?s)PASS.*PASS.*baseline [1-9]")

    def test_an_outside_project_fetches_the_source(self):
        self.assert_embeds("STATIC", f"-DDUCKCHESS_REPOSITORY={self.url}", "-DCMAKE_UNITY_BUILD=ON")
        run("cmake", "--install", self.folder / "build", "--prefix", self.folder / "installed")
        self.assertFalse((self.folder / "installed").exists())
